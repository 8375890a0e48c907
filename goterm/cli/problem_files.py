"""The positions in a record, a collection or a folder of records."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from goterm.basics.errors import GotermError
from goterm.game.formats.sgf import load_game, parse_game
from goterm.game.game import Game


@dataclass(frozen=True, slots=True)
class Record:
    path: Path
    number: int | None  # in its collection, from 1
    game: Game

    @property
    def name(self) -> str:
        return self.path.name + (f":{self.number}" if self.number else "")


def records_in(path: Path, complain: Callable[[str], None]) -> Iterator[Record]:
    """Every game of a file, or of each `.sgf` file in or below a folder.

    One that cannot be read is complained of and left out. Raises GotermError if there is no other.
    """
    if not path.is_dir():
        yield from _games_of(path, complain)
        return
    files = sorted(file for file in path.rglob("*.[sS][gG][fF]") if file.is_file())
    if not files:
        raise GotermError(f"cannot load file: {path}: the folder holds no .sgf file")
    for file in files:
        try:
            yield from _games_of(file, complain)
        except GotermError as error:
            complain(str(error))


def _games_of(file: Path, complain: Callable[[str], None]) -> Iterator[Record]:
    first = load_game(file)
    if not first.collection:
        yield Record(file, None, first)
    for number, sgf in enumerate(first.collection, start=1):
        try:
            yield Record(file, number, parse_game(sgf))
        except GotermError as error:
            complain(f"{file.name}:{number}: {error}")
