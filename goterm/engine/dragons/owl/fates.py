"""How a dragon lives: the ends that playouts come to from the end of a main line."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from goterm.basics.search import Line
from goterm.basics.vertex import Vertex
from goterm.engine.board.board import play, undo
from goterm.engine.board.points import opponent, to_point
from goterm.engine.dragons.owl.playout import begin_playout, finish_playout
from goterm.engine.dragons.owl.state import Fate, Owl
from goterm.engine.playout.features import Policy
from goterm.jit.kernel import entry_point
from goterm.jit.records import Int64s, as_array

SAMPLES = 32


@entry_point
def _sample(
    owl: Owl, policy: Policy, line: Int64s, guards: Int64s, fates: Int64s, taken: Int64s
) -> None:
    for ply in range(len(line)):
        play(owl.board, line[ply], owl.board.to_play)
    attacker = opponent(owl.arena.defender)
    for sample in range(len(fates)):
        begin_playout(owl, policy)
        fates[sample] = finish_playout(owl, policy)
        for index in range(len(guards) if fates[sample] != Fate.CAPTURED else 0):
            taken[index] += owl.playout.board.colour[guards[index]] != attacker
    for _ in range(len(line)):
        undo(owl.board)


def sample_fates(
    owl: Owl, policy: Policy, line: Line, guards: Sequence[Vertex]
) -> tuple[Counter[int], Counter[Vertex]]:
    """The fates of the playouts that it survives, and how often each guard falls in them."""
    moves = np.array([to_point(move.vertex) for move in line], np.int64)
    points = np.array([to_point(guard) for guard in guards], np.int64)
    fates, taken = np.zeros(SAMPLES, np.int64), np.zeros(len(guards), np.int64)
    _sample(owl, policy, *map(as_array, (moves, points, fates, taken)))
    survived = Counter(fate for fate in fates.tolist() if fate != Fate.CAPTURED)
    return survived, Counter(dict(zip(guards, taken.tolist(), strict=True)))
