"""A match's folder: its plan, its results so far, and a record of each game."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from filelock import FileLock, Timeout

from goterm.basics.errors import GotermError
from goterm.game.files import read_bytes, write_atomically
from goterm.match.plan import Outcome, Plan
from goterm.match.referee import PlayedGame

VERSION = 1
INDEX = "match.json"


class MatchFolder:
    def __init__(self, folder: Path, plan: Plan) -> None:
        """Raises GotermError if the folder holds another match."""
        self.folder, self.plan = folder, plan
        self.outcomes = self._read() if (folder / INDEX).exists() else {}

    def add(self, played: PlayedGame) -> None:
        """The record comes first, so that no result is ever without its game."""
        number = played.outcome.number
        write_atomically(self.folder / f"game-{number:04}.sgf", played.sgf)
        self.outcomes[number] = played.outcome
        games = [asdict(self.outcomes[number]) for number in sorted(self.outcomes)]
        index = {"version": VERSION, "plan": asdict(self.plan), "games": games}
        write_atomically(self.folder / INDEX, json.dumps(index, indent=1))

    def _read(self) -> dict[int, Outcome]:
        path = self.folder / INDEX
        try:
            index = json.loads(read_bytes(path))
            if index["version"] != VERSION:
                raise GotermError(f"cannot resume: {path} is of another version of goterm")
            earlier = replace(Plan(**index["plan"]), timeout=self.plan.timeout)
            games = [
                Outcome(**game | {"seconds": tuple(game["seconds"])}) for game in index["games"]
            ]
        except (ValueError, TypeError, KeyError):
            raise GotermError(f"cannot resume: {path} is damaged") from None
        for name, value in asdict(earlier).items():
            if value != getattr(self.plan, name):
                raise GotermError(
                    f"cannot resume: the match in {self.folder} has {name} {value!r}; "
                    "name another folder for a new match"
                )
        return {game.number: game for game in games}


@contextmanager
def open_match_folder(folder: Path, plan: Plan) -> Iterator[MatchFolder]:
    """Start a match there or resume it, keeping out any other run. Raises GotermError."""
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise GotermError(f"cannot resume: the match in {folder} is still running") from None
    except OSError as error:
        raise GotermError(f"cannot write file: {folder}: {error.strerror}") from None
    try:
        yield MatchFolder(folder, plan)
    finally:
        lock.release()
