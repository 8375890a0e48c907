"""Scrolling lists whose rows are made only when they are on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip

from goterm.tui.widgets.base import LineWidget

WHEEL_ROWS = 3
LIST_BINDINGS = ("list.up", "list.down", "list.page_up", "list.page_down", "list.choose")


class Scroller(LineWidget):
    """Shows `total` rows through a window that starts at row `top`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(-1)", "up", show=False, id="list.up"),
        Binding("down,j", "step(1)", "down", show=False, id="list.down"),
        Binding("pageup", "page(-1)", "a page up", show=False, id="list.page_up"),
        Binding("pagedown", "page(1)", "a page down", show=False, id="list.page_down"),
    ]

    total = 0
    top = 0

    def row(self, index: int, width: int) -> Strip:
        raise NotImplementedError

    def action_step(self, rows: int) -> None:
        self.slide(self.top + rows)

    def action_page(self, pages: int) -> None:
        self.action_step(pages * max(1, self.size.height - 1))

    def slide(self, top: int) -> None:
        before, self.top = self.top, max(0, min(top, self.total - self.size.height))
        if self.top != before:
            self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.slide(self.top + WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.slide(self.top - WHEEL_ROWS)

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self.top + y >= self.total:
            return self.strip(Text())
        first, last = (row * height // self.total for row in (self.top, self.top + height - 1))
        thumb = self.total > height and first <= y <= last
        edge = Segment("┃" if thumb else " ", self.paper + self.look.style("rule"))
        return Strip([*self.row(self.top + y, max(0, width - 1)), edge])


class Rows(Scroller, can_focus=True):
    """A list with one row selected."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", show=False, id="list.choose"),
    ]

    @dataclass
    class Moved(Message):
        """The user selected another row."""

        index: int

    @dataclass
    class Chosen(Message):
        index: int

    index: int | None = None
    _make_row: Callable[[int], Text]

    def show(self, total: int, make_row: Callable[[int], Text], index: int | None) -> None:
        self.total, self._make_row = total, make_row
        moved = index != self.index
        self.index = None if index is None or not total else min(index, total - 1)
        if moved:
            self._reveal()
        self.slide(self.top)
        self.refresh()

    def point_at(self, index: int | None) -> None:
        """Like `show` with the same rows, but it redraws only two of them if it can."""
        before, self.index = self.index, index
        if index != before:
            self._reveal()
            for row in {before, index}:
                if row is not None:
                    self.refresh_line(row - self.top)

    def row(self, index: int, width: int) -> Strip:
        text = self._make_row(index)
        if index != self.index:
            return self.strip(Text.assemble(" ", text), width)
        text = Text.assemble(self.look.text(("›", "highlight bold")), text)
        text.truncate(width, overflow="ellipsis", pad=True)
        text.stylize_before(self.look.selection(self.has_focus or not self.can_focus))
        return self.strip(text, width)

    def action_step(self, rows: int) -> None:
        self.select(0 if self.index is None else self.index + rows)

    def action_choose(self) -> None:
        if self.index is not None:
            self.post_message(self.Chosen(self.index))

    def select(self, index: int) -> None:
        if self.total:
            index = max(0, min(index, self.total - 1))
            self.point_at(index)
            self.post_message(self.Moved(index))

    def on_click(self, event: events.Click) -> None:
        index = self.top + event.y
        if index < self.total:
            again = index == self.index
            self.select(index)
            if again or self.has_class("one-click"):
                self.action_choose()

    def on_resize(self) -> None:
        self.slide(0)
        self._reveal()

    def _reveal(self) -> None:
        if self.index is not None and self.size.height:
            margin = int(self.size.height > 4)
            lowest = self.index + margin - self.size.height + 1
            self.slide(min(max(self.top, lowest), self.index - margin))


class Prose(Scroller):
    """Paragraphs, wrapped to the width."""

    _paragraphs: tuple[Text, ...] = ()
    _wrapped: tuple[Text, ...] = ()

    def show(self, *paragraphs: Text) -> None:
        if paragraphs != self._paragraphs:
            self._paragraphs = paragraphs
            self.on_resize()

    def on_resize(self) -> None:
        if self.size.width > 2:
            console, width = self.app.console, self.size.width - 2
            wrapped = (paragraph.wrap(console, width) for paragraph in self._paragraphs)
            self._wrapped = tuple(line for lines in wrapped for line in lines)
            self.total = len(self._wrapped)
            self.slide(0)
            self.refresh()

    def row(self, index: int, width: int) -> Strip:
        line = Text.assemble(" ", self._wrapped[index])
        line.rstrip()
        return self.strip(line, width)


class Page(Prose, can_focus=True):
    """Prose that the keys can scroll."""
