"""Ordering moves by their shape: liberties, captures, ataris and rescues."""

from goterm.engine.board.board import Board, liberties, new_stamp, string_size
from goterm.engine.board.points import EMPTY, NEIGHBOURS, PASS, opponent
from goterm.engine.tactics.alpha_beta import ReadingFrame
from goterm.jit.kernel import entry_point, kernel

PLENTY = 6  # liberties are not counted past this

# What each of these adds to a move's merit.
THEIR_LIBERTY = 5  # for each liberty that the opponent would have on the same point
OWN_LIBERTY = 3
NOT_SELF_ATARI = 20
CAPTURE = 20
ATARI = 8
RESCUE = 15


@entry_point
def liberties_after(board: Board, point: int, colour: int) -> int:
    """The liberties, up to PLENTY, of a stone on the empty `point`. Captures count roughly."""
    stamp, count = new_stamp(board), 0
    board.mark[point] = stamp
    for step in NEIGHBOURS:
        near = point + step
        if board.colour[near] == EMPTY:
            board.mark[near] = stamp
            count += 1
        elif board.colour[near] == opponent(colour) and liberties(board, near) == 1:
            count += 1
    for step in NEIGHBOURS:
        stone = point + step
        if board.colour[stone] != colour or liberties(board, stone) == 1:
            continue
        if liberties(board, stone) > PLENTY:
            return PLENTY
        while board.mark[stone] != stamp:
            board.mark[stone] = stamp
            for onward in NEIGHBOURS:
                if board.colour[stone + onward] == EMPTY and board.mark[stone + onward] != stamp:
                    board.mark[stone + onward] = stamp
                    count += 1
            stone = board.next_stone[stone]
    return min(count, PLENTY)


@kernel
def shape_merit(board: Board, point: int) -> int:
    """How urgent `point` looks for the side to move, from 0 to about 100."""
    colour = board.to_play
    mine = liberties_after(board, point, colour)
    merit = THEIR_LIBERTY * liberties_after(board, point, opponent(colour)) + OWN_LIBERTY * mine
    merit += NOT_SELF_ATARI * (mine > 1)
    for step in NEIGHBOURS:
        near = point + step
        if board.colour[near] == opponent(colour):
            if liberties(board, near) == 1:
                merit += CAPTURE + 3 * min(string_size(board, near), 4)
            elif liberties(board, near) == 2 and mine > 1:
                merit += ATARI
        elif board.colour[near] == colour and liberties(board, near) == 1 and mine > 1:
            merit += RESCUE
    return merit


@kernel
def rate_by_shape(frame: ReadingFrame, board: Board) -> None:
    if frame.offers > 1:
        for index in range(frame.offers):
            if frame.point[index] != PASS:
                frame.merit[index] += shape_merit(board, frame.point[index])
