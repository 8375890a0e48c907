"""The base of the tabbed panes, and the line of tabs above them."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.containers import Vertical
from textual.widget import Widget

from goterm.tui.controls import general
from goterm.tui.state.app_state import AppState
from goterm.tui.style.look import Look, Span
from goterm.tui.widgets.base import Lines

WIDE = 62  # cells from which a pane spells more out


class Tabs(Lines):
    """The names of the panes that share a place."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state
        self.names: Sequence[str] = ()
        self._ends: dict[str, int] = {}  # the column after each name

    def sync(self, showing: str, with_keys: bool) -> None:
        spans: list[Span] = []
        self._ends, end = {}, 0
        for name in self.names:
            role = "faint"
            if name == showing:
                role = "highlight bold reverse" if self.state.focus == name else "highlight bold"
            key = f" {self.state.host.key(f'pane.{name}')} " if with_keys else " "
            spans += [(key, "faint"), (name.capitalize(), role), " " * with_keys]
            self._ends[name] = end = end + len(key + name) + with_keys
        self.show(self.look.text(*spans, (" " + "─" * self.size.width, "rule"))[: self.size.width])

    def on_click(self, event: events.Click) -> None:
        event.stop()
        for name, end in self._ends.items():
            if event.x < end:
                general.focus(name, self.state)
                return


class Pane(Vertical):
    NAME: ClassVar[str]
    HINTS: ClassVar[tuple[str, ...]] = ()  # the actions that the footer offers while it has focus

    def __init__(self, state: AppState) -> None:
        self.state, self.tabs = state, Tabs(state)
        super().__init__(self.tabs, id=self.NAME)

    @property
    def look(self) -> Look:
        return self.state.host.look

    @property
    def wide(self) -> bool:
        return self.size.width >= WIDE

    @property
    def keyed(self) -> Widget:
        """The widget that takes the keys."""
        raise NotImplementedError

    def sync(self) -> None:
        """Show the state as it is now. It is called often, so it must be quick."""
        raise NotImplementedError

    def on_resize(self) -> None:
        self.state.host.redraw()

    def on_mouse_down(self) -> None:
        self.state.focus = self.NAME
        self.state.host.redraw()
