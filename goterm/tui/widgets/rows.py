"""Scrolling lists whose rows are made only when they are on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBarRender
from textual.strip import Strip

from goterm.tui.widgets.base import LineWidget

LIST_BINDINGS = ("list.up", "list.down", "list.page_up", "list.page_down", "list.choose")


class ThinScrollBar(ScrollBarRender):
    """Draws the thumb as a line. Textual's is a coloured blank, which needs colour to be seen."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        height, top, style = options.height or 0, int(self.position), console.get_style(self.style)
        first, last = (row * height // max(1, self.virtual_size) for row in (top, top + height - 1))
        for y in range(height):
            action = "scroll_up" if y < first else "scroll_down" if y > last else "grab"
            glyph = "┃" if action == "grab" and self.window_size else " "
            yield Segment(glyph, style + Style(meta={"@mouse.down": action}))
            yield Segment.line()


class Scroller(LineWidget, ScrollView, can_focus=False, inherit_bindings=False):
    """Shows `total` rows, which `row` makes. Textual's own keys would take Home and End from us."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(-1)", "up", show=False, id="list.up"),
        Binding("down,j", "step(1)", "down", show=False, id="list.down"),
        Binding("pageup", "page(-1)", "a page up", show=False, id="list.page_up"),
        Binding("pagedown", "page(1)", "a page down", show=False, id="list.page_down"),
    ]

    total = 0  # call `slide` after changing it

    @property
    def top(self) -> int:
        return self.scroll_offset.y

    def on_mount(self) -> None:
        self.vertical_scrollbar.renderer = ThinScrollBar  # type: ignore[misc]

    def row(self, index: int, width: int) -> Strip:
        raise NotImplementedError

    def action_step(self, rows: int) -> None:
        self.slide(self.top + rows)

    def action_page(self, pages: int) -> None:
        self.action_step(pages * max(1, self.size.height - 1))

    def slide(self, top: int) -> None:
        # A new virtual size lays out the whole screen again, so rows that fit do not change it.
        self.virtual_size = Size(0, self.total if self.total > self.size.height else 0)
        self.scroll_to(y=top, animate=False, force=True)

    def render_line(self, y: int) -> Strip:
        index, width = self.top + y, max(0, self.size.width - 1)
        return self.row(index, width) if index < self.total else self.strip(Text(), width)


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
                    self.refresh_line(row)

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
