"""What the app remembers between runs. Losing it does no harm, so failures are silent."""

import json
from contextlib import suppress

from goterm.basics.errors import GotermError
from goterm.game.files import read_bytes, write_atomically
from goterm.session.config import state_directory

VERSION = 1
MOST_KEPT = 200  # entries of each list


class RememberedLists:
    """Named lists of words, each with its latest entry last."""

    def __init__(self) -> None:
        self._path = state_directory() / "app.json"
        self._lists = self._read()

    def recall(self, name: str) -> list[str]:
        return self._lists.get(name, [])

    def note(self, name: str, entry: str) -> None:
        self._lists |= self._read()  # another copy may have written since
        others = [earlier for earlier in self.recall(name) if earlier != entry]
        self._lists[name] = [*others, entry][-MOST_KEPT:]
        with suppress(GotermError, OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps({"version": VERSION, "lists": self._lists}))

    def _read(self) -> dict[str, list[str]]:
        with suppress(GotermError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(read_bytes(self._path))
            if stored["version"] == VERSION:
                return {name: list(map(str, words)) for name, words in stored["lists"].items()}
        return {}
