"""A dialog that asks for a few values, and stays open until they are good."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.strip import Strip
from textual.widgets import Input, Static

from goterm.basics.errors import GotermError
from goterm.basics.text import one_line
from goterm.tui.screens.dialog import Dialog, text_box
from goterm.tui.widgets.base import LineWidget

Answers = dict[str, str]


@dataclass(frozen=True)
class Field:
    name: str
    value: str = ""
    help: str = ""
    choices: Sequence[str] = ()  # if there are none, the value is typed

    @property
    def as_typed(self) -> str:
        """The answer that comes back if the user leaves the field alone."""
        return one_line(self.value).strip()


class Chooser(LineWidget, can_focus=True):
    """One of a few words, changed with the arrows, the space bar or its first letter."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "previous"),
        Binding("right,space", "turn(1)", "next"),
    ]

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__()
        self.choices = list(choices)
        self.value = value if value in choices else choices[0]

    def action_turn(self, step: int) -> None:
        self.value = self.choices[(self.choices.index(self.value) + step) % len(self.choices)]
        self.refresh()

    def on_click(self) -> None:
        self.action_turn(1)

    def on_key(self, event: events.Key) -> None:
        after = self.choices.index(self.value) + 1
        for choice in self.choices[after:] + self.choices[:after]:
            if choice[:1].lower() == event.key:
                self.value = choice
                self.refresh()
                break

    def render_line(self, y: int) -> Strip:
        role = "highlight bold" if self.has_focus else " bold"
        spans = [
            (f"[{choice}]", role) if choice == self.value else (f" {choice} ", "faint")
            for choice in self.choices
        ]
        if sum(len(words) for words, _ in spans) > self.size.width:
            spans = [("◂ ", "faint"), (self.value, role), (" ▸", "faint")]
        return self.strip(self.look.text(*spans))


class Form(Dialog):
    """`read` checks the answers, raising GotermError, and returns what to do with them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "done", priority=True),
        Binding("down", "app.focus_next", "next", priority=True),
        Binding("up", "app.focus_previous", "previous", priority=True),
    ]
    HINT = "enter done · ↑↓ field · esc cancel"

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        read: Callable[[Answers], Callable[[], object]],
        introduction: str = "",
    ) -> None:
        super().__init__(title, introduction)
        self.fields, self._read = fields, read
        self._boxes: list[Input | Chooser] = []
        self._note = Static(id="note")

    def body(self) -> ComposeResult:
        width = max(len(field.name) for field in self.fields) + 3
        with VerticalScroll(id="fields", can_focus=False):
            for field in self.fields:
                label = Static(self.look.text(field.name.capitalize()), classes="name")
                label.styles.width = width
                choices, value = field.choices, field.value
                self._boxes.append(Chooser(choices, value) if choices else text_box(value))
                yield Horizontal(label, self._boxes[-1], classes="field")
        done = Static(self.look.text((" Done ", "highlight bold reverse")), id="done")
        yield Horizontal(self._note, done, id="foot")

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id == "done":
            self.action_submit()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for field, box in zip(self.fields, self._boxes, strict=True):
            if box is event.widget:
                self._note.update(self.look.text((field.help, "faint")))

    def action_submit(self) -> None:
        pairs = zip(self.fields, self._boxes, strict=True)
        try:
            self.close_and(self._read({field.name: box.value.strip() for field, box in pairs}))
        except GotermError as error:
            self._note.update(self.look.text((f"! {error}", "bad bold")))
