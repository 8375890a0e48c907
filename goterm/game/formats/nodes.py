"""From well-formed SGF to a tree of nodes that can be replayed, and saved as FF[4]."""

import re
from contextlib import suppress
from itertools import takewhile
from string import ascii_uppercase
from typing import Any

from sgfmill import sgf_grammar

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.vertex import Move, Vertex
from goterm.game.formats.charsets import Warn
from goterm.game.formats.header import mend_terms, read_size
from goterm.game.handicap import fixed_handicap
from goterm.game.node import SETUP, Node, Properties
from goterm.game.values import escape, read_move, read_rectangle, unescape, write_point

_OF_THE_GAME = ("GM", "SZ", "KM", "HA", "RU")
_ONE_VALUE = re.compile("FF|GM|SZ|CA|AP|KM|HA|R[UEO]|P[BWLC]|[BW][RLT]|O[BWT]|DT|EV|GN|TM|N")

_PASSES = ("pass", "..")


def build_tree(sgf: str, warn: Warn) -> Node:
    """Raises GotermError if the header or the main line makes no sense."""
    tree = sgf_grammar.parse_sgf_game(sgf.encode(errors="replace"))
    _gather_header(tree, warn)
    header = _decoded(tree.sequence[0])
    builder = _Builder(read_size(header, warn), warn)
    mend_terms(header, warn)
    pending = [(builder.add(None, header, True), tree.sequence[1:], tree.children, True)]
    *_, root = pending[0][0].ancestry()
    while pending:
        node, sequence, branches, is_main = pending.pop()
        for raw in sequence:
            node = builder.add(node, _decoded(raw), is_main)
        for index, branch in reversed(list(enumerate(branches))):
            pending.append((node, branch.sequence, branch.children, is_main and not index))
    _place_implied_handicap(root, warn)
    return root


def _decoded(raw: dict[str, list[bytes]]) -> Properties:
    return {name: [value.decode() for value in values] for name, values in raw.items()}


def _gather_header(tree: Any, warn: Warn) -> None:
    root = tree.sequence[0]
    for raw in sgf_grammar.main_sequence_iter(tree):
        for name in raw.keys() & _OF_THE_GAME - root.keys():
            warn(f"{name} was moved to the first node")
            root[name] = raw.pop(name)


class _Builder:
    def __init__(self, size: int, warn: Warn) -> None:
        self._size, self._warn = size, warn

    def add(self, parent: Node | None, properties: Properties, is_main: bool) -> Node:
        """Make the node, or two if a move must be parted from the root or from set-up."""
        number = parent.move_number if parent else 0
        try:
            move = self._mend(properties)
        except GotermError as error:
            fault = f"after move {number}, {error}"
            if is_main:
                raise GotermError(fault) from None
            self._warn(f"in a variation, {fault}; it was made a comment")
            _make_comment(properties)
            move = self._mend(properties)
        if move and (parent is None or not properties.keys().isdisjoint(SETUP)):
            self._warn("a move was given a node of its own")
            del properties[move.colour.letter]
            parent, properties = self._node(parent, None, properties), {}
        return self._node(parent, move, properties)

    def _node(self, parent: Node | None, move: Move | None, properties: Properties) -> Node:
        node = parent.add_child(move) if parent else Node(self._size)
        node.properties = properties | node.properties
        return node

    def _mend(self, properties: Properties) -> Move | None:
        move = None
        for name, values in list(properties.items()):
            if name in ("B", "W"):
                move = Move(Colour.BLACK if name == "B" else Colour.WHITE, self._move(values[0]))
            elif name in SETUP:
                points = [self._stones(value) for value in dict.fromkeys(values)]
                properties[name] = list(dict.fromkeys(filter(None, points)))
                if not properties[name]:
                    del properties[name]
            elif len(values) > 1:
                properties[name] = self._merged(name, values)
        if "L" in properties or "M" in properties or "PL" in properties:
            self._modernise(properties)
        return move

    def _move(self, value: str) -> Vertex | None:
        tidy = self._tidy(value)
        if tidy != value or tidy in _PASSES:
            self._warn("points in an irregular spelling were rewritten")
        return None if tidy in _PASSES else read_move(tidy, self._size)

    def _stones(self, value: str) -> str:
        tidy = self._tidy(value)
        if not tidy or (tidy == "tt" and read_move(tidy, self._size) is None):
            self._warn("a set-up stone with no point was ignored")
            return ""
        read_rectangle(tidy, self._size)
        if tidy != value:
            self._warn("points in an irregular spelling were rewritten")
        return tidy

    def _tidy(self, value: str) -> str:
        """Capitals can only mean small letters on our boards, and digits a vertex such as D4."""
        value = "".join(value.split()).lower()
        if value[1:].isdigit():
            with suppress(GotermError):
                return write_point(Vertex.parse(value, self._size), self._size)
        return value

    def _merged(self, name: str, values: list[str]) -> list[str]:
        if name in ("C", "GC"):
            self._warn("a node's several comments were joined")
            return [escape("\n".join(map(unescape, values)))]
        if not _ONE_VALUE.fullmatch(name):
            return values
        self._warn(f"{name} was given more than once, and one value was kept")
        return values[-1:] if name == "AP" else [next(filter(None, values), "")]

    def _modernise(self, properties: Properties) -> None:
        """FF[3] had L for letters, M for marks, and numbers for colours."""
        if "L" in properties or "M" in properties:
            self._warn("old marks and letters were rewritten")
        for index, point in enumerate(properties.pop("L", ())):
            letter = ascii_uppercase[index % len(ascii_uppercase)]
            properties.setdefault("LB", []).append(f"{point}:{letter}")
        for point in properties.pop("M", ()):
            properties.setdefault("MA", []).append(point)
        turn = properties.get("PL", [""])[0].strip().upper()[:1]
        if turn and turn in "1B2W":
            properties["PL"] = ["B" if turn in "1B" else "W"]


def _make_comment(properties: Properties) -> None:
    """Keep a node's unusable move or stones as words."""
    unusable = {name: properties.pop(name) for name in ("B", "W", *SETUP) if name in properties}
    words = [f"{name}[{value}]" for name, values in unusable.items() for value in values]
    properties["C"] = ["\n".join([*properties.get("C", ()), escape(" ".join(words))])]


def _place_implied_handicap(root: Node, warn: Warn) -> None:
    """HA only informs, but some servers leave the stones out and let White begin."""
    stones = int(root.text("HA") or 0)
    opening = list(takewhile(lambda node: not node.move, root.main_line()))
    first = opening[-1].children[0].move if opening[-1].children else None
    is_placed = any("AB" in node.properties or "AW" in node.properties for node in opening)
    if stones > 1 and not is_placed and not (first and first.colour is Colour.BLACK):
        try:
            root.set_points("AB", fixed_handicap(root.size, stones))
            warn(f"HA[{stones}] came without stones, so they were put on the star points")
        except GotermError:
            warn(f"HA[{stones}] came without stones, and has no standard placement")
