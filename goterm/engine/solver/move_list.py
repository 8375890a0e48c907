"""A list of moves with scores, from which the best are taken one by one."""

from typing import Annotated

from goterm.jit.intrinsics import lowest_bit
from goterm.jit.kernel import kernel
from goterm.jit.point_set import SIDE, PointSet
from goterm.jit.records import Float32s, Int32s, Record


class Ranking(Record):
    length: int
    moves: Annotated[Int32s, SIDE * SIDE]
    scores: Annotated[Float32s, SIDE * SIDE]  # in nats
    marked: PointSet  # scratch: a set in memory can be read a row at a time


@kernel
def start_ranking(ranking: Ranking, moves: PointSet) -> None:
    ranking.marked, length = moves, 0
    for row in range(SIDE):
        columns = ranking.marked.rows[row]
        while columns:
            ranking.moves[length], ranking.scores[length] = row * SIDE + lowest_bit(columns), 0.0
            columns, length = columns & (columns - 1), length + 1
    ranking.length = length


@kernel
def favour(ranking: Ranking, moves: PointSet, bonus: float) -> None:
    if moves:
        ranking.marked = moves
        for index in range(ranking.length):
            move = ranking.moves[index]
            ranking.scores[index] += bonus * (ranking.marked.rows[move >> 5] >> (move & 31) & 1)


@kernel
def take_best(ranking: Ranking) -> tuple[int, float]:
    """Remove the best of the moves left, and return it with its score."""
    best, score = 0, ranking.scores[0]
    for index in range(1, ranking.length):
        if ranking.scores[index] > score:
            best, score = index, ranking.scores[index]
    move, last = ranking.moves[best], ranking.length - 1
    ranking.moves[best], ranking.scores[best] = ranking.moves[last], ranking.scores[last]
    ranking.length = last
    return move, score
