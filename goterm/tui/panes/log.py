"""The commands that were run, their replies, and every warning."""

from rich.text import Text
from textual.app import ComposeResult
from textual.strip import Strip
from textual.widget import Widget

from goterm.tui.panes.pane import Pane
from goterm.tui.state.app_state import AppState
from goterm.tui.widgets.rows import Scroller

LONGEST_LINE = 5000


class LogView(Scroller, can_focus=True):
    """Wraps each line once, when it arrives, and keeps the end in view."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self._wrapped: dict[tuple[str, str], list[Text]] = {}
        self._lines: list[Text] = []
        self._drawn: tuple[object, ...] = ()

    def sync(self) -> None:
        drawn = (self.size, self.look, list(self.state.log))
        if drawn == self._drawn or self.size.width < 3:
            return
        known = self._wrapped if drawn[:2] == self._drawn[:2] else {}
        self._drawn = drawn
        self._wrapped = {line: known.get(line) or self._wrap(*line) for line in self.state.log}
        self._lines = [text for line in self.state.log for text in self._wrapped[line]]
        self.total = len(self._lines)
        self.slide(self.total)
        self.refresh()

    def row(self, index: int, width: int) -> Strip:
        return self.strip(Text.assemble(" ", self._lines[index]), width)

    def _wrap(self, words: str, role: str) -> list[Text]:
        text = self.look.text((words[:LONGEST_LINE], role))
        lines = list(text.wrap(self.app.console, self.size.width - 2))
        for line in lines:
            line.rstrip()
        return lines


class LogPane(Pane):
    NAME = "log"
    HINTS = ("app.palette", "app.escape")

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.view = LogView(state)

    @property
    def keyed(self) -> Widget:
        return self.view

    def compose(self) -> ComposeResult:
        yield self.view

    def sync(self) -> None:
        self.view.sync()
