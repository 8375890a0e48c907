"""The palette: every action of the app, and every command of the registry."""

from collections.abc import Sequence
from functools import partial

from textual.fuzzy import FuzzySearch

from goterm.commands.registry import all_commands
from goterm.tui.controls.commands import ask_arguments
from goterm.tui.controls.keymap import Keymap
from goterm.tui.screens.dialog import Item
from goterm.tui.screens.finder import Finder
from goterm.tui.state.app_state import Desk

RECENT = "recent"
LONGEST_QUERY = 60


class Palette(Finder):
    HINT = "enter run · esc close"

    def __init__(self, desk: Desk, keymap: Keymap) -> None:
        super().__init__("Commands", "Type a few letters")
        self._memory, self._fuzzy = desk.memory, FuzzySearch()
        items = [
            Item(
                each.label.capitalize(),
                partial(each.run, desk),
                "".join(each.shown_keys[:1]),
                each.help,
            )
            for each in keymap.actions.values()
            if each.pane != "board" and each.applies(desk)
        ]
        items += [
            Item(name, partial(ask_arguments, desk, command), detail=command.summary)
            for name, command in all_commands().items()
        ]
        recent = {name: age for age, name in enumerate(reversed(self._memory.recall(RECENT)))}
        self._items = sorted(items, key=lambda item: recent.get(item.label, len(recent)))

    def find(self, typed: str) -> Sequence[Item]:
        query = typed.strip().lower()[:LONGEST_QUERY].replace("_", " ")
        ranked = [(rank, item) for item in self._items if (rank := self._rank(query, item))]
        return [item for _, item in sorted(ranked, key=lambda pair: pair[0], reverse=True)]

    def choose(self, item: Item) -> None:
        self._memory.note(RECENT, item.label)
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
