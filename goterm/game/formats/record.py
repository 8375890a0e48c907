"""Reading a record: its character set, then its syntax, its nodes, and its moves."""

import re
from collections import Counter

from goterm.basics.errors import GotermError
from goterm.game.formats.charsets import decode
from goterm.game.formats.diagrams import read_diagram
from goterm.game.formats.legality import check_moves
from goterm.game.formats.nodes import build_tree
from goterm.game.formats.syntax import split_games
from goterm.game.game import Game

MOST_WARNINGS = 20
_ARCHIVES = {
    b"PK\x03\x04": "ZIP",
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ": "xz",
    b"BZh": "bzip2",
    b"Rar!": "RAR",
    b"7z\xbc\xaf": "7z",
}
_OTHER_FORMATS = {
    r"\\HS\b|\\\[GAME": "a Tygem GIB record",
    r"(?m)^PM[A-Z]{2}[BW][A-Z]{4}": "a WBaduk NGF record",
    r"(?i)\A\s*\[Header\]": "a Pandanet UGF record",
    r"(?i)<!doctype html|<html": "a web page",
    r"\A%PDF": "a PDF document",
    r"\A\{\\rtf": "an RTF document",
    r"\A\s*\{": "JSON",
}


def read_record(data: bytes | str, index: int = 0) -> Game:
    """An SGF game, or a diagram, with its `warnings`. Raises GotermError."""
    warnings: Counter[str] = Counter()

    def warn(line: str) -> None:
        warnings[
            line if line in warnings or len(warnings) < MOST_WARNINGS else "other repairs"
        ] += 1

    if isinstance(data, bytes):
        _refuse_archive(data)
        data = decode(data, warn)
    text = data.replace("\r\n", "\n").replace("\r", "\n")
    if games := split_games(text, warn):
        if not 0 <= index < len(games):
            raise GotermError(f"there is no game {index + 1}: the file holds {len(games)}")
        game = Game(build_tree(games[index], warn))
        if len(games) > 1:
            game.collection, game.index = tuple(games), index
            warn(f"the file holds {len(games)} games, and this is number {index + 1}")
    elif diagram := read_diagram(text, warn):
        game = diagram
        game.is_diagram = True
    else:
        raise GotermError(_why_not_a_record(text))
    check_moves(game.root, game.terms.rules, warn)
    game.warnings = [line + f" ({times} times)" * (times > 1) for line, times in warnings.items()]
    return game


def _refuse_archive(data: bytes) -> None:
    for signature, name in _ARCHIVES.items():
        if data.startswith(signature):
            raise GotermError(f"it is a {name} archive, not SGF; unpack it first")


def _why_not_a_record(text: str) -> str:
    if not text.strip():
        return "it is empty"
    for pattern, name in _OTHER_FORMATS.items():
        if re.search(pattern, text[:4000]):
            return f"it is {name}, not SGF"
    return "it holds no SGF record and no diagram"
