"""A proof file read into plain values."""

import re
from dataclasses import dataclass, field

from goterm.basics.errors import GotermError
from goterm.engine.solver.checker.frame import Frame
from goterm.engine.solver.checker.grid import COLUMNS, PASS, Grid
from goterm.engine.solver.checker.syntax import SgfNode, parse_games
from goterm.engine.solver.checker.threats import ANY, ENDLESS, LIFE, MOST_DIGITS

VERSIONS = ("1", "2")
NEW_IN_VERSION_2 = (b"PL", b"XP", b"XA", b"XD", b"XE", b"XB", b"XW", b"XT", b"XK", b"XS", b"XC")
LARGEST_WITH_TT_AS_PASS = 19


@dataclass(frozen=True)
class Problem:
    """What the two games of one file have in common."""

    size: int
    attackers: int  # the real stones, in play or not
    defenders: int
    black_defends: bool
    defender_first: bool
    barred: int  # the point from which a ko bars the first player, or 0
    targets: int
    frame: Frame


@dataclass(slots=True, eq=False)
class ProofNode:
    move: int
    defender_to_move: bool
    zone: int
    need: float
    ko: int
    targets: int
    waits: bool
    name: str  # by which later nodes refer to this one
    reference: str
    twin: "ProofNode | None"  # the node referred to, if it and all below it came earlier
    children: list["ProofNode"] = field(default_factory=list)


@dataclass(frozen=True)
class ProofRecord:
    problem: Problem
    defender_wins: bool
    root: ProofNode


def read_proof(data: bytes) -> list[ProofRecord]:
    """One record for each game.

    Raises GotermError if `data` is not a proof in a version that this release knows.
    """
    try:
        records = [_Reader(root).record() for root in parse_games(data)]
        if len({record.defender_wins for record in records}) < len(records):
            raise ValueError("it has more than one game with the same winner")
        if records[0].problem != records[-1].problem:
            raise ValueError("its games differ in their position, targets, frame or first player")
    except ValueError as error:
        raise GotermError(f"not a proof: {error}") from None
    return records


class _Reader:
    def __init__(self, root: SgfNode) -> None:
        if b"XV" not in root.properties:
            raise ValueError("it has no XV property; `safety_proof` writes proofs")
        if (version := _text(root, b"XV")) not in VERSIONS:
            raise ValueError(f"its format, version {version!r}, is unknown to this goterm")
        size = _text(root, b"SZ") or "19"
        if not re.fullmatch("[0-9]{1,2}", size) or not 1 <= int(size) <= len(COLUMNS):
            raise ValueError(f"its board is not a square of up to {len(COLUMNS)} lines")
        self._root, self._is_version_1, self._grid = root, version == "1", Grid(int(size))
        self._seen = {b"": 0, b"[]": 0}
        self._finished: dict[str, ProofNode] = {}
        self._drop_later_properties(root)
        self._problem = self._read_problem()

    def record(self) -> ProofRecord:
        top = self._node(self._root, PASS, self._problem.defender_first)
        line = [(top, iter(self._root.children))]
        while line:
            node, sources = line[-1]
            if source := next(sources, None):
                node.children.append(child := self._child(source))
                line.append((child, iter(source.children)))
                continue
            line.pop()
            # A name counts only from the end of its subtree, so no proof can be circular.
            if node.name and not node.reference:
                self._finished[node.name] = node
        wins = self._is_version_1 or self._is_black(b"XW") == self._problem.black_defends
        return ProofRecord(self._problem, wins, top)

    def _read_problem(self) -> Problem:
        root = self._root
        black, white, targets = (self._points(root, name) for name in (b"AB", b"AW", b"TR"))
        if black & white or not targets or (targets & ~black and targets & ~white):
            raise ValueError(
                "its root needs a position, with a triangle on one stone or on several of a colour"
            )
        if self._is_version_1 and targets.bit_count() > 1:
            raise ValueError("version 1 allows a triangle on one stone only")
        if b"B" in root.properties or b"W" in root.properties:
            raise ValueError("its root has a move")
        frame, black_defends = self._read_frame(), bool(targets & black)
        if targets & ~frame.in_play:
            raise ValueError("a target is out of play")
        first = not self._is_version_1 and self._is_black(b"PL") == black_defends
        stones = (white, black) if black_defends else (black, white)
        barred = self._point(root, b"XB")
        return Problem(self._grid.size, *stones, black_defends, first, barred, targets, frame)

    def _read_frame(self) -> Frame:
        root, grid = self._root, self._grid
        in_play = self._points(root, b"XP") if b"XP" in root.properties else grid.all
        attacker, defender, exits = (self._points(root, name) for name in (b"XA", b"XD", b"XE"))
        border = grid.around(in_play)
        if attacker & defender or (attacker | defender) & in_play or exits & ~in_play:
            raise ValueError("its outsides must be out of play and apart, and its exits in play")
        if unclaimed := border & ~(attacker | defender):
            raise ValueError(f"{grid.name(unclaimed)} is next to the play, but in neither outside")
        return Frame(in_play, attacker & border, defender & border, exits)

    def _child(self, source: SgfNode) -> ProofNode:
        names = source.properties
        by_black = b"B" in names
        if by_black == (b"W" in names) or b"AB" in names or b"AW" in names or b"AE" in names:
            raise ValueError("each node after the root needs a move, and no set-up stones")
        self._drop_later_properties(source)
        colour = b"B" if by_black else b"W"
        is_tt = names[colour] == b"[tt]" and self._grid.size <= LARGEST_WITH_TT_AS_PASS
        move = PASS if is_tt else self._point(source, colour)
        return self._node(source, move, by_black != self._problem.black_defends)

    def _node(self, source: SgfNode, move: int, defender_to_move: bool) -> ProofNode:
        targets = self._points(source, b"XS") if b"XS" in source.properties else None
        if targets and targets & ~self._problem.targets:
            raise ValueError("an XS property names a point that is no target")
        reference = _text(source, b"XR")
        return ProofNode(
            move,
            defender_to_move,
            zone=self._points(source, b"SQ"),
            need=_need(source),
            ko=self._point(source, b"XK"),
            targets=self._problem.targets if targets is None else targets,
            waits=b"XC" in source.properties,
            name=_text(source, b"N"),
            reference=reference,
            twin=self._finished.get(reference),
        )

    def _drop_later_properties(self, source: SgfNode) -> None:
        if self._is_version_1:
            for name in NEW_IN_VERSION_2:
                source.properties.pop(name, None)

    def _is_black(self, name: bytes) -> bool:
        if (colour := _text(self._root, name)) not in ("B", "W"):
            raise ValueError(f"its root needs {name.decode()}[B] or {name.decode()}[W]")
        return colour == "B"

    def _point(self, source: SgfNode, name: bytes) -> int:
        point = self._points(source, name)
        if point.bit_count() > 1:
            raise ValueError(f"{name.decode()} takes a single point")
        return point

    def _points(self, source: SgfNode, name: bytes) -> int:
        values = source.properties.get(name, b"")
        if values not in self._seen:
            points = 0
            for value in b"".join(values.split())[1:-1].split(b"]["):
                if value not in self._seen:
                    self._seen[value] = self._rectangle(value)
                points |= self._seen[value]
            self._seen[values] = points
        return self._seen[values]

    def _rectangle(self, value: bytes) -> int:
        size = self._grid.size
        if re.fullmatch(rb"[a-z]{2}(:[a-z]{2})?", value):
            left, top, right, bottom = (letter - ord("a") for letter in value[:2] + value[-2:])
            if left <= right < size and top <= bottom < size:
                rows, columns = range(size - 1 - bottom, size - top), range(left, right + 1)
                return sum(self._grid.point(row, column) for row in rows for column in columns)
        raise ValueError(f"{value[:20].decode(errors='replace')!r} is not on the board")


def _need(source: SgfNode) -> float:
    if b"XT" not in source.properties:
        return ENDLESS
    text = _text(source, b"XT")
    if re.fullmatch(f"[-+]?[0-9]{{1,{MOST_DIGITS}}}", text):
        return int(text)
    if text not in ("any", "life"):
        raise ValueError(f"XT takes a number, `any` or `life`, not {text[:20]!r}")
    return ANY if text == "any" else LIFE


def _text(source: SgfNode, name: bytes) -> str:
    return source.properties.get(name, b"")[1:-1].decode(errors="replace")
