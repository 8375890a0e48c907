"""The frame that every dialog shares, and the menu, which is the simplest of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from goterm.basics.text import one_line
from goterm.tui.style.look import Look
from goterm.tui.widgets.base import HasLook
from goterm.tui.widgets.rows import Rows


def text_box(value: str = "", placeholder: str = "") -> Input:
    """An input whose cursor does not blink, so that an idle app sends nothing."""
    box = Input(one_line(value), placeholder, compact=True)
    box.cursor_blink = False
    return box


class Dialog(ModalScreen[None]):
    """Dialogs hand on their results by calling functions that they were given."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close")]
    HINT = "enter choose · esc close"

    @dataclass
    class Answered(Message):
        """The app is to do this, now that the dialog has closed."""

        act: Callable[[], object]

    def __init__(self, title: str, introduction: str = "") -> None:
        super().__init__()
        self.heading, self._introduction = one_line(title), introduction

    @property
    def look(self) -> Look:
        return cast(HasLook, self.app).look

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Content(self.heading)
            frame.border_subtitle = Content(self.HINT)
            if self._introduction:
                yield Static(self.look.text(self._introduction), id="introduction")
            yield from self.body()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def close_and(self, then: Callable[[], object]) -> None:
        """Close, then act. Keys typed ahead cannot make a dialog act twice."""
        if self.is_active:
            self.dismiss()
            self.app.post_message(self.Answered(then))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


@dataclass(frozen=True)
class Item:
    label: str
    act: Callable[[], object]
    key: str = ""
    detail: str = ""


class Menu(Dialog):
    """A short list of things to do, each with its own key if it has one."""

    def __init__(self, title: str, items: Sequence[Item], introduction: str = "") -> None:
        super().__init__(title, introduction)
        self.items = items
        self._label_width = max((len(item.label) for item in items if item.detail), default=0)

    def body(self) -> ComposeResult:
        rows = Rows(classes="one-click")
        rows.styles.height = len(self.items)
        yield rows

    def on_mount(self) -> None:
        self.query_one(Rows).show(len(self.items), self._row, 0)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self.close_and(self.items[event.index].act)

    def on_key(self, event: events.Key) -> None:
        for item in self.items:
            if item.key == event.key:
                event.stop()
                self.close_and(item.act)

    def _row(self, index: int) -> Text:
        item = self.items[index]
        key = f" {item.key}  " if item.key else " "
        label = item.label.ljust(self._label_width)
        return self.look.text((key, "highlight bold"), label, ("  " + item.detail, "faint"))


def confirmation(title: str, question: str, yes: str, act: Callable[[], object]) -> Menu:
    """A question whose first answer, and so the one that Enter gives, is no."""
    return Menu(title, [Item("No, go back", lambda: None, "n"), Item(yes, act, "y")], question)
