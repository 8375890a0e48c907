"""The palette: every action of the app, and every command of the registry."""

from collections.abc import Sequence
from functools import partial

from textual.fuzzy import FuzzySearch

from goterm.commands.registry import all_commands
from goterm.tui.controls.commands import ask_arguments
from goterm.tui.controls.keymap import Keymap
from goterm.tui.screens.dialog import Item
from goterm.tui.screens.finder import Finder
from goterm.tui.state.app_state import AppState

RECENT = "recent"
LONGEST_QUERY = 60


class Palette(Finder):
    HINT = "enter run · esc close"

    def __init__(self, state: AppState, keymap: Keymap) -> None:
        super().__init__("Commands", "Type a few letters")
        self._remembered, self._fuzzy = state.remembered, FuzzySearch()
        items = [
            Item(
                each.label.capitalize(),
                partial(each.run, state),
                "".join(each.shown_keys[:1]),
                each.help,
            )
            for each in keymap.actions.values()
            if each.pane != "board" and each.applies(state)
        ]
        items += [
            Item(name, partial(ask_arguments, state, command), detail=command.summary)
            for name, command in all_commands().items()
        ]
        recent = {name: age for age, name in enumerate(reversed(self._remembered.recall(RECENT)))}
        self._items = sorted(items, key=lambda item: recent.get(item.label, len(recent)))

    def find(self, typed: str) -> Sequence[Item]:
        query = typed.strip().lower()[:LONGEST_QUERY].replace("_", " ")
        ranked = [(rank, item) for item in self._items if (rank := self._rank(query, item))]
        return [item for _, item in sorted(ranked, key=lambda pair: pair[0], reverse=True)]

    def choose(self, item: Item) -> None:
        self._remembered.note(RECENT, item.label)
        super().choose(item)

    def _rank(self, query: str, item: Item) -> float:
        """Exact names first, then names with those words, loose matches, and help that has them."""
        name, words = item.label.lower().replace("_", " "), query.split()
        if not query or name == query:
            return 5
        if all(word in name for word in words):
            return 4 if name.startswith(query) else 3
        score = self._fuzzy.match(query.replace(" ", ""), name)[0]
        if score:
            return 1 + score / (score + 1)
        return all(word in item.detail.lower() for word in words)
