"""Counting liberties without playing the move, as fast as a playout needs.

Tests are combined with `&` and `|`, since a mispredicted branch costs more than the test.
"""

import numpy as np

from goterm.engine.board.board import Board, liberties, new_stamp, string_size
from goterm.engine.board.points import EMPTY, NEIGHBOURS, POINTS, opponent
from goterm.jit.intrinsics import lowest_bit
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Int64s, as_array

SIDES: Int64s = as_array(np.array(NEIGHBOURS))  # for a side that is not known when compiling


@kernel(inline=True)
def empty_neighbours(board: Board, point: int) -> int:
    count = 0
    for step in NEIGHBOURS:
        count += board.colour[point + step] == EMPTY
    return count


@kernel
def two_liberties(board: Board, stone: int) -> tuple[int, int]:
    """The liberties of a string that has exactly two."""
    lowest, highest = POINTS, 0
    while lowest >= highest:
        for step in NEIGHBOURS:
            free = board.colour[stone + step] == EMPTY
            lowest = min(lowest, POINTS - (POINTS - stone - step) * free)
            highest = max(highest, (stone + step) * free)
        stone = board.next_stone[stone]
    return lowest, highest


@kernel(inline=True)
def _count_new_liberties(board: Board, stone: int, stamp: int) -> int:
    count = 0
    for step in NEIGHBOURS:
        count += (board.colour[stone + step] == EMPTY) & (board.mark[stone + step] != stamp)
        board.mark[stone + step] = stamp
    return count


@kernel
def _liberties_of_friends(board: Board, point: int, colour: int, wanted: int) -> int:
    """Up to `wanted` of the liberties that a move gains by joining strings."""
    stamp, count = new_stamp(board), 0
    board.mark[point], friends = stamp, 0
    for side in range(len(NEIGHBOURS)):
        stone = point + NEIGHBOURS[side]
        friends |= ((board.colour[stone] == colour) & (liberties(board, stone) > 1)) << side
        board.mark[stone] = stamp
    while friends:
        start = stone = point + SIDES[lowest_bit(friends)]
        friends &= friends - 1
        while True:
            count += _count_new_liberties(board, stone, stamp)
            stone = board.next_stone[stone]
            if count >= wanted:
                return wanted
            if stone == start:
                break
    return count


@entry_point(inline=True)
def liberties_after(board: Board, point: int, colour: int, enough: int) -> int:
    """A move's liberties, counted up to `enough`. Of captures, only those beside it count."""
    count = most = 0
    for step in NEIGHBOURS:
        content, has = board.colour[point + step], liberties(board, point + step)
        count += (content == EMPTY) | ((content == opponent(colour)) & (has == 1))
        most = max(most, (content == colour) * has)
    if (max(count, most - 1) >= enough) | (most <= 1):
        return min(max(count, most - 1), enough)
    return count + _liberties_of_friends(board, point, colour, enough - count)


@kernel
def can_capture_neighbour(board: Board, stone: int) -> bool:
    enemy, found = opponent(board.colour[stone]), False
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            found |= (board.colour[stone + step] == enemy) & (liberties(board, stone + step) == 1)
        stone = board.next_stone[stone]
    return found
