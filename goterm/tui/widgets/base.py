"""What all of our widgets share."""

from typing import Protocol, cast

from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from goterm.tui.look import Look


class HasLook(Protocol):
    look: Look


class Drawn(Widget):
    """A widget that draws its own lines in the app's look."""

    ALLOW_SELECT = False

    @property
    def look(self) -> Look:
        return cast(HasLook, self.app).look

    def strip(self, text: Text, width: int | None = None) -> Strip:
        """One line of text, cut or padded to the width."""
        text = text.copy()
        text.plain = text.plain.replace("\n", " ")
        text.truncate(self.size.width if width is None else width, overflow="ellipsis", pad=True)
        return Strip(text.render(self.app.console)).apply_style(self.rich_style)


class Lines(Drawn):
    """A few lines of text, each cut at the edge. Showing the same text again costs nothing."""

    _lines: tuple[Text, ...] = ()

    def show(self, *lines: Text) -> None:
        if lines != self._lines:
            self._lines = lines
            self.refresh()

    @property
    def plain(self) -> str:
        return "\n".join(line.plain for line in self._lines)

    def render_line(self, y: int) -> Strip:
        return self.strip(self._lines[y] if y < len(self._lines) else Text())
