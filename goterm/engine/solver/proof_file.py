"""Proofs as SGF, in the format of docs/proofs.md."""

from collections.abc import Iterable, Iterator

from goterm.basics.colour import Colour
from goterm.basics.vertex import Vertex
from goterm.engine.solver.result import Points, Problem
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
            for move, below in reversed(branches.items()):
                point = _point(move, size) if move else ""
                pending += [closing, below, f"{opening};{_letter(part.mover)}[{point}]"]


def _conditions(problem: Problem, part: Strategy) -> str:
    size, zone, need = problem.position.size, part.zone, part.need
    text = "SQ" + _runs(zone, size) if zone else ""
    if need is not None:
        text += f"XT[{_NEEDS.get(need, need)}]"
    if part.ko:
        text += f"XK[{_point(part.ko, size)}]"
    if len(problem.targets) > 1 or part.winner is not problem.defender:
        text += "XS" + (_runs(frozenset(part.targets), size) or "[]")
    return text + "XC[]" * part.waits


def _letter(colour: Colour) -> str:
    return "B" if colour is Colour.BLACK else "W"


def _point(vertex: Vertex, size: int) -> str:
    return chr(ord("a") + vertex.column) + chr(ord("a") + size - 1 - vertex.row)


def _runs(points: Points, size: int) -> str:
    """SGF's compressed list of points: each run along a row is one value."""
    values = []
    for row, start in sorted(points):
        if (row, start - 1) not in points:
            end = start
            while (row, end + 1) in points:
                end += 1
            ends = (_point(Vertex(row, column), size) for column in sorted({start, end}))
            values.append(f"[{':'.join(ends)}]")
    return "".join(values)
