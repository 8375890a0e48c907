"""The `:` line, with completion and history."""

from functools import partial
from os.path import commonprefix
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from goterm.commands.completion import completions
from goterm.commands.registry import all_commands
from goterm.tui.controls.commands import run_typed
from goterm.tui.screens.dialog import text_box
from goterm.tui.state.app_state import AppState
from goterm.tui.widgets.base import Lines

HISTORY = "history"
MOST_OFFERED = 40
INVITATION = "A command, or a vertex to play. Tab completes, and ↑ recalls."


class CommandLine(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+c", "close", "close", priority=True),
        Binding("tab", "complete(1)", "complete", priority=True),
        Binding("shift+tab", "complete(-1)", "complete", priority=True),
        Binding("up", "recall(-1)", "earlier", priority=True),
        Binding("down", "recall(1)", "later", priority=True),
    ]

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self.box, self.offers = state, text_box(), Lines()
        self.box.select_on_focus = self.display = False
        self._history: list[str] = []  # with the line being typed last
        self._place = 0
        self._cycle: list[str] = []  # the whole lines that Tab goes round

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(":", id="colon"), self.box)
        yield self.offers

    def open(self) -> None:
        self._history = [*self.state.remembered.recall(HISTORY), ""]
        self._place, self._cycle, self.display = len(self._history) - 1, [], True
        self._type("")
        self.on_input_changed()
        self.screen.set_focus(self.box, scroll_visible=False)

    def action_close(self) -> None:
        self.display = False
        self.state.host.redraw()

    def on_input_submitted(self) -> None:
        self.action_close()
        if line := self.box.value.strip():
            self.state.remembered.note(HISTORY, line)
            self.state.attempt(partial(run_typed, self.state, line))

    def on_input_changed(self) -> None:
        line, look = self.box.value, self.state.host.look
        command = all_commands().get(line.strip().partition(" ")[0].lower())
        if line in self._cycle and len(self._cycle) > 1:
            start = self._cycle.index(line)
            words = [each.split()[-1] for each in self._cycle[start : start + MOST_OFFERED]]
            text = look.text(" ", (words[0], " reverse"), ("  " + "  ".join(words[1:]), "faint"))
        elif command:
            text = look.text(f" {command.usage}  ", (command.summary, "faint"))
        else:
            words = completions(self.state.session, line)[:MOST_OFFERED] if line else [INVITATION]
            text = look.text((" " + "  ".join(words), "faint"))
        self.offers.show(text)

    def action_complete(self, step: int) -> None:
        line = self.box.value
        if line in self._cycle:
            self._type(self._cycle[(self._cycle.index(line) + step) % len(self._cycle)])
            return
        head, words = line[: line.rfind(" ") + 1], completions(self.state.session, line)
        words.sort(key=lambda word: word != str(self.state.cursor))
        lines = [head + word for word in words]
        if len(lines) == 1:
            self._type(lines[0] + " " * (not lines[0].endswith("/")))
        elif len(shared := commonprefix(lines)) > len(line):  # noqa: RUF071
            self._type(shared)
        elif lines:
            self._cycle = lines
            self._type(lines[0])

    def action_recall(self, step: int) -> None:
        self._history[self._place] = self.box.value
        self._place = max(0, min(self._place + step, len(self._history) - 1))
        self._type(self._history[self._place])

    def _type(self, line: str) -> None:
        self.box.value = line
        self.box.cursor_position = len(line)
