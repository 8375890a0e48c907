"""Proofs as SGF, in the format of docs/proofs.md."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from goterm.basics.colour import Colour
from goterm.basics.vertex import Vertex
from goterm.engine.board.sets import Rows, rows_from
from goterm.engine.solver.result import Problem
from goterm.engine.solver.state import ANY_THREATS, LIFE
from goterm.engine.solver.strategy import Strategy

VERSION = 2
_NEEDS = {-ANY_THREATS: "any", LIFE: "life"}
_COMMENT = (
    "A proof about the stones with triangles. Squares mark each node's zone. A move with no "
    "variation of its own is answered like the pass. `goterm verify` checks this file."
)


def proof_sgf(problem: Problem, claims: Iterable[Strategy]) -> str:
    """One game for each claim. A part that serves several lines is written out once.

    The text is made directly, since a proof may have far more nodes than a game tree allows.
    """
    return "".join(
        f"(;{_root(problem, claim)}{''.join(_nodes(problem, claim))})\n" for claim in claims
    )


def _root(problem: Problem, claim: Strategy) -> str:
    position, frame, size = problem.position, problem.frame, problem.position.size
    lists = {
        "AB": frozenset(position.stones(Colour.BLACK)),
        "AW": frozenset(position.stones(Colour.WHITE)),
        "TR": frozenset(problem.targets),
        "XP": frame.points if len(frame.points) < size * size else frozenset(),
        "XA": frame.attackers_outside,
        "XD": frame.defenders_outside,
        "XE": frame.exits,
        "XB": frame.points & {position.ko},
    }
    header = f"FF[4]GM[1]CA[UTF-8]SZ[{size}]XV[{VERSION}]PL[{_letter(position.to_play)}]"
    points = "".join(name + _runs(each, size) for name, each in lists.items() if each)
    return f"{header}XW[{_letter(claim.winner)}]{points}C[{_COMMENT}]"


def _nodes(problem: Problem, claim: Strategy) -> Iterator[str]:
    size, shared, written = problem.position.size, claim.shared_parts(), set()
    pending: list[str | Strategy] = [claim]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            yield part
        elif part.index in written:
            yield f"XR[{part.index}]"
        else:
            if part.index in shared:
                written.add(part.index)
                yield f"N[{part.index}]"
            yield _conditions(problem, part)
            branches = part.branches()
            opening, closing = ("\n(", ")") if len(branches) > 1 else ("", "")
            mover = _letter(part.mover)
            for move, below in reversed(branches.items()):
                point = _point(move, size) if move else ""
                pending += [closing, below, f"{opening};{mover}[{point}]"]


def _conditions(problem: Problem, part: Strategy) -> str:
    size, need = problem.position.size, part.need
    zone = _runs_in(part.zone_rows, size)
    text = f"SQ{zone}" if zone else ""
    if need is not None:
        text += f"XT[{_NEEDS.get(need, need)}]"
    if part.ko:
        text += f"XK[{_point(part.ko, size)}]"
    if len(problem.targets) > 1 or part.winner is not problem.defender:
        text += "XS" + (_runs(part.targets, size) or "[]")
    return text + "XC[]" * part.waits


def _letter(colour: Colour) -> str:
    return "B" if colour is Colour.BLACK else "W"


def _point(vertex: Vertex, size: int) -> str:
    return chr(ord("a") + vertex.column) + chr(ord("a") + size - 1 - vertex.row)


def _runs(points: Iterable[Vertex], size: int) -> str:
    return _runs_in(rows_from(points), size)


def _runs_in(rows: Rows, size: int) -> str:
    """SGF's compressed list of points: each run along a row is one value."""
    return "".join([_row(row, bits, size) for row, bits in enumerate(rows.tolist()) if bits])


@lru_cache(maxsize=4096)  # a large proof has the same few rows in zone after zone
def _row(row: int, bits: int, size: int) -> str:
    values = []
    for is_in, run in groupby(range(size), key=lambda column: bits >> column & 1):
        if is_in:
            columns = list(run)
            ends = (_point(Vertex(row, end), size) for end in sorted({columns[0], columns[-1]}))
            values.append(f"[{':'.join(ends)}]")
    return "".join(values)
