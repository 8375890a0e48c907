"""What all of our widgets share."""

from itertools import zip_longest
from typing import Protocol, cast

from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from goterm.tui.style.look import Look


class HasLook(Protocol):
    look: Look


class LineWidget(Widget):
    """A widget that draws its own lines in the app's look."""

    ALLOW_SELECT = False
    paper = Style()

    @property
    def look(self) -> Look:
        return cast(HasLook, self.app).look

    def render_lines(self, crop: Region) -> list[Strip]:
        self.paper = self.rich_style  # slow to work out, so it is not asked for each line
        return super().render_lines(crop)

    def strip(self, text: Text, width: int | None = None) -> Strip:
        """One line of text, cut or padded to the width."""
        text = text.copy()
        text.plain = text.plain.replace("\n", " ")
        text.truncate(self.size.width if width is None else width, overflow="ellipsis", pad=True)
        return Strip(text.render(self.app.console)).apply_style(self.paper)


class Lines(LineWidget):
    """A few lines of text, each cut at the edge. Showing the same text again costs nothing."""

    _lines: tuple[Text, ...] = ()

    def show(self, *lines: Text) -> None:
        before, self._lines = self._lines, lines
        for y, (old, new) in enumerate(zip_longest(before, lines)):
            if old != new:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        return self.strip(self._lines[y] if y < len(self._lines) else Text())
