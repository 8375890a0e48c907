"""The candidate moves of one node, handed out best first."""

from typing import Annotated

from goterm.board.board import Board, is_suicide
from goterm.board.points import EMPTY, PASS
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Record

MAX_MOVES = 48


class Moves(Record):
    length: int
    point: Annotated[Int16s, MAX_MOVES]
    score: Annotated[Int16s, MAX_MOVES]
    motive: Annotated[Int8s, MAX_MOVES]  # a Phrase


@kernel
def propose(moves: Moves, board: Board, point: int, score: int, motive: int) -> None:
    """Add PASS or a move for the side to play, unless it is impossible. A ko retake is possible.

    A move that is proposed twice keeps the higher score.
    """
    for index in range(moves.length):
        if moves.point[index] == point:
            if score > moves.score[index]:
                moves.score[index], moves.motive[index] = score, motive
            return
    if point != PASS and (board.colour[point] != EMPTY or is_suicide(board, point, board.to_play)):
        return
    if moves.length < MAX_MOVES:
        index = moves.length
        moves.point[index], moves.score[index], moves.motive[index] = point, score, motive
        moves.length += 1


@kernel
def select(moves: Moves, rank: int) -> int:
    """Swap the best of the moves from `rank` on into that place, and return it."""
    best = rank
    for index in range(rank + 1, moves.length):
        if moves.score[index] > moves.score[best]:
            best = index
    moves.point[rank], moves.point[best] = moves.point[best], moves.point[rank]
    moves.score[rank], moves.score[best] = moves.score[best], moves.score[rank]
    moves.motive[rank], moves.motive[best] = moves.motive[best], moves.motive[rank]
    return moves.point[rank]
