"""A dialog for several lines of text."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from goterm.basics.text import printable
from goterm.tui.screens.dialog import Dialog


class TextEditor(Dialog):
    """Closing it keeps the text, since an edit can be undone and lost typing cannot."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "close", "keep", priority=True)]
    HINT = "esc keep and close"

    def __init__(self, title: str, text: str, keep: Callable[[str], object]) -> None:
        super().__init__(title)
        self._text, self._keep = printable(text), keep

    def body(self) -> ComposeResult:
        self._area = TextArea(self._text, compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False
        yield self._area

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def action_close(self) -> None:
        text = self._area.text
        self.close_and(lambda: text == self._text or self._keep(text))
