"""A proof file read into plain values."""

from dataclasses import dataclass, field
from typing import Any

from sgfmill import sgf

from goterm.basics.errors import GotermError
from goterm.engine.solver.checker.board import PartialBoard, Point, Points

VERSIONS = ("1",)
MAX_SIZE = 25


@dataclass
class ProofNode:
    move: Point | None
    by_defender: bool
    zone: Points
    name: str  # by which later nodes refer to this one
    reference: str
    children: list["ProofNode"] = field(default_factory=list)


@dataclass
class ProofRecord:
    board: PartialBoard  # wholly known, with the attacker to move
    target: Point
    root: ProofNode


def read_proof(data: bytes) -> ProofRecord:
    """Raises GotermError if `data` is not a proof in a version that this release knows."""
    try:
        return _read(sgf.Sgf_game.from_bytes(data))
    except (ValueError, LookupError) as error:
        raise GotermError(f"not a proof: {str(error) or 'a value is malformed'}") from None


def _read(game: Any) -> ProofRecord:
    root, size = game.get_root(), game.get_size()
    if not root.has_property("XV"):
        raise ValueError("it has no XV property; `safety_proof` writes proofs")
    if (version := _text(root, "XV")) not in VERSIONS:
        raise ValueError(f"its format, version {version!r}, is unknown to this goterm")
    if size > MAX_SIZE:
        raise ValueError(f"its board is larger than {MAX_SIZE}x{MAX_SIZE}")
    black, white, targets = (_points(root, name) for name in ("AB", "AW", "TR"))
    if black & white or len(targets) != 1 or not targets <= black | white:
        raise ValueError("its root needs a position, with a triangle on one stone")
    defender, stones = ("b", (white, black)) if targets <= black else ("w", (black, white))
    points = frozenset((row, column) for row in range(size) for column in range(size))
    board = PartialBoard(size, *stones, points - black - white)
    if root.get_raw_move()[0]:
        raise ValueError("its root has a move")
    top = ProofNode(None, True, _points(root, "SQ"), _text(root, "N"), _text(root, "XR"))
    pending = [(root, top)]
    while pending:
        source, parent = pending.pop()
        for child in source:
            colour, move = child.get_move()
            if colour is None or child.has_setup_stones():
                raise ValueError("each node after the root needs a move, and no set-up stones")
            zone, name, reference = _points(child, "SQ"), _text(child, "N"), _text(child, "XR")
            parent.children.append(ProofNode(move, colour == defender, zone, name, reference))
            pending.append((child, parent.children[-1]))
    return ProofRecord(board, min(targets), top)


def _points(node: Any, name: str) -> Points:
    return frozenset(node.get(name) if node.has_property(name) else ())


def _text(node: Any, name: str) -> str:
    return str(node.get_raw(name).decode(errors="replace")) if node.has_property(name) else ""
