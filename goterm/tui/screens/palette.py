"""Textual's command palette, offering every action of the app and every command of the registry."""

import heapq
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.command import Command, CommandList, CommandPalette, Hit, Hits, Provider
from textual.fuzzy import FuzzySearch
from textual.screen import Screen
from textual.style import Style
from textual.widgets import Input
from textual.worker import WorkerCancelled

from goterm.commands.registry import all_commands
from goterm.tui.controls.commands import ask_arguments
from goterm.tui.screens.dialog import Item
from goterm.tui.screens.main import MainScreen
from goterm.tui.style.look import Look
from goterm.tui.widgets.rows import Prose, ThinScrollBar

RECENT = "recent"
LONGEST_QUERY = 60
MOST_MATCHES = 50  # Textual lays out every row, and one letter matches most of the commands
LABEL_WIDTH, KEY_WIDTH = 23, 7


@dataclass(eq=False)
class Entry(Hit):
    about: str = ""  # shown under the list; a Hit's own `help` would halve the rows that fit


class Commands(Provider):
    """Among equally good matches, the one that was used last comes first."""

    def __init__(self, screen: Screen[Any], match_style: Style | None = None) -> None:
        super().__init__(screen, match_style)
        assert isinstance(screen, MainScreen)
        self._state, self._keymap, self._fuzzy = screen.state, screen.keymap, FuzzySearch()
        recent = self._state.remembered.recall(RECENT)
        ages = {label: age for age, label in enumerate(reversed(recent))}
        self._items = sorted(self._all_items(), key=lambda item: ages.get(item.label, len(ages)))

    async def discover(self) -> Hits:
        for item in self._items:
            yield self._hit(item, 1)

    async def search(self, query: str) -> Hits:
        query = query.lower()[:LONGEST_QUERY].replace("_", " ")
        scored = ((self._score(query, item), item) for item in self._items)
        for score, item in heapq.nlargest(MOST_MATCHES, scored, key=lambda pair: pair[0]):
            if score:
                yield self._hit(item, score)

    def _all_items(self) -> Iterator[Item]:
        state = self._state
        for action in self._keymap.actions.values():
            if action.pane != "board" and action.applies(state):
                key = "".join(action.shown_keys[:1])
                yield Item(action.label.capitalize(), partial(action.run, state), key, action.help)
        for name, command in all_commands().items():
            yield Item(name, partial(ask_arguments, state, command), detail=command.summary)

    def _score(self, query: str, item: Item) -> float:
        """Exact names first, then names with those words, loose matches, and help that has them."""
        name, words = item.label.lower().replace("_", " "), query.split()
        if name == query:
            return 1
        if all(word in name for word in words):
            return 0.8 if name.startswith(query) else 0.6
        if closeness := self._fuzzy.match(query.replace(" ", ""), name)[0]:
            return 0.2 + 0.2 * closeness / (closeness + 1)
        return 0.1 * all(word in item.detail.lower() for word in words)

    def _hit(self, item: Item, score: float) -> Hit:
        label, key = f"{item.label} ".ljust(LABEL_WIDTH), f"{item.key} ".ljust(KEY_WIDTH)
        row = self._state.host.look.text(label, (key, "highlight"), (item.detail, "faint"))
        return Entry(score, row, partial(self._run, item), item.label, about=item.detail)

    def _run(self, item: Item) -> None:
        self._state.remembered.note(RECENT, item.label)
        self._state.attempt(item.act)


class Palette(CommandPalette):
    """Over a slow link keys come in bursts, so each waits for the results of the one before."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_list('cursor_up')", "up"),
        Binding("ctrl+n", "cursor_down", "down"),
    ]

    def __init__(self, look: Look) -> None:
        super().__init__([Commands], placeholder="Type a few letters")
        self._look, self._about = look, Prose(id="about")
        self.set_class(look.sixteen, "plain")  # no colour marks the selection

    def on_mount(self) -> None:
        frame = self.query_one("#--container")
        frame.border_title, frame.border_subtitle = "Commands", "enter run · esc close"
        frame.mount(self._about)
        self.query_one(Input).cursor_blink = False  # an idle app sends nothing
        self.query_one(CommandList).vertical_scrollbar.renderer = ThinScrollBar  # type: ignore[misc]
        self.call_later(self._wait_for_results)

    def on_input_changed(self) -> None:
        self.call_later(self._wait_for_results)

    def on_option_list_option_highlighted(self) -> None:
        entry = self._highlighted()
        self._about.show(self._look.text((entry.about if entry else "", "faint")))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Close at once. Textual takes a few messages to, and the next key could overtake them."""
        event.prevent_default().stop()
        if (entry := self._highlighted()) and self.is_active:
            self.dismiss()
            self.app.call_later(entry.command)

    def _highlighted(self) -> Entry | None:
        option = self.query_one(CommandList).highlighted_option
        return option.hit if isinstance(option, Command) and isinstance(option.hit, Entry) else None

    async def _wait_for_results(self) -> None:
        for search in [worker for worker in self.workers if worker.node is self]:
            with suppress(WorkerCancelled):
                await search.wait()
        self.on_option_list_option_highlighted()  # an empty list highlights nothing, and is silent
