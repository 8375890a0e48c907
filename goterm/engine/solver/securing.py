"""Questions that take many searches: the moves that secure a string, and a whole board's safety."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass

from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Move, Vertex, reading_order
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.result import Safety, Verdict

FIRST_NODES = 200
NODE_GROWTH = 4


@dataclass(frozen=True, slots=True)
class Solution:
    vertex: Vertex
    safety: Safety
    seconds: float


def solve_each(
    prover: Prover, position: Position, vertices: Iterable[Vertex], control: Control, threads: int
) -> Iterator[Solution]:
    """Search for each vertex on its own thread, and yield the answers as they come."""

    def solve(vertex: Vertex) -> Solution:
        began = time.monotonic()
        return Solution(vertex, prover.status(position, vertex, control), time.monotonic() - began)

    pool = ThreadPoolExecutor(threads)
    try:
        for future in as_completed([pool.submit(solve, vertex) for vertex in vertices]):
            yield future.result()
    except BaseException:
        control.stop.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def securing_moves(
    prover: Prover, position: Position, vertex: Vertex, control: Control, nodes: int
) -> list[Vertex | None]:
    """The owner's moves after which the string is proved safe; just the pass if it is already.

    About `nodes` are shared between the moves, in rounds that give the open ones more and more.
    """
    defender = position.owner(vertex)
    if prover.status(position, vertex, control).verdict is Verdict.SAFE:
        return [None]
    open_moves: dict[Vertex, Position] = {}
    for move in _nearby(position, position.string(vertex)):
        with contextlib.suppress(IllegalMoveError):
            open_moves[move] = position.play(Move(defender, move))
    securing, share = [], FIRST_NODES
    while open_moves:
        for move, after in list(open_moves.items()):
            safety = prover.status(after, vertex, control, share)
            nodes -= safety.nodes
            if safety.verdict is not Verdict.UNKNOWN:
                del open_moves[move]
            if safety.verdict is Verdict.SAFE:
                securing.append(move)
        affordable = nodes // max(1, len(open_moves))
        if affordable < 2 * share:
            break
        share = min(share * NODE_GROWTH, affordable)
    return [*reading_order(securing)]


def _nearby(position: Position, string: frozenset[Vertex]) -> frozenset[Vertex]:
    """The empty points within three steps, where a whole string counts as one step."""
    area = set(string)
    for _ in range(3):
        for point in {point for inner in area for point in inner.neighbours(position.size)} - area:
            area |= position.string(point) if position[point] else {point}
    return frozenset(point for point in area if not position[point])
