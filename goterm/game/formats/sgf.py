"""Games to and from SGF."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sgfmill import sgf_grammar

from goterm.basics.errors import GotermError
from goterm.basics.version import VERSION
from goterm.game.files import locate, read_bytes, write_atomically
from goterm.game.formats.record import read_record
from goterm.game.game import Game
from goterm.game.node import Node


def load_game(path: str | Path, index: int = 0) -> Game:
    """Open a file, with the cursor at the start. Raises GotermError."""
    path = locate(path)
    data = read_bytes(path)
    try:
        game = parse_game(data, index)
    except GotermError as error:
        raise GotermError(f"cannot load file: {path}: {error}") from None
    game.path = None if game.is_diagram else path
    return game


def parse_game(data: bytes | str, index: int = 0) -> Game:
    """Read a record, or that game of a collection. Raises GotermError."""
    with _collector_paused():
        return read_record(data, index)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A growing tree holds no garbage, and looking for some is a quarter of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def to_sgf(game: Game) -> str:
    """The whole tree as FF[4], to be stored as UTF-8."""
    header = {"FF": "4", "GM": "1", "CA": "UTF-8", "SZ": str(game.size)}
    stated = {"AP": [f"goterm:{VERSION}"]} | game.root.properties
    root = {name: values for name, values in stated.items() if name not in header}

    def encoded(node: Node) -> dict[str, list[bytes]]:
        properties = root if node is game.root else node.properties
        return {name: [v.encode(errors="replace") for v in properties[name]] for name in properties}

    tree = sgf_grammar.make_coarse_game_tree(game.root, lambda node: node.children, encoded)
    rest: str = sgf_grammar.serialise_game_tree(tree).decode().removeprefix("(;")
    # sgfmill sorts properties by name, but a reader may need CA and SZ before any text or stone.
    return "(;" + "".join(f"{name}[{value}]" for name, value in header.items()) + rest


def save_game(game: Game, path: Path) -> None:
    """Write the game atomically, with the rest of its collection. Raises GotermError."""
    games = list(map(_cleaned, game.collection)) or [""]
    games[game.index] = to_sgf(game)
    write_atomically(path, "".join(games))
    game.path, game.modified = path, False


def _cleaned(sgf: str) -> str:
    try:
        return to_sgf(parse_game(sgf))
    except GotermError:
        return sgf + "\n"  # keep a game of the collection that goterm cannot read
