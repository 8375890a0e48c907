"""The little reading that a playout has time for: liberties, ladders and killing shapes.

Tests are combined with `&` and `|`, since a mispredicted branch costs more than the test.
"""

import numpy as np

from goterm.engine.board.board import (
    Board,
    liberties,
    new_stamp,
    play,
    string_size,
    undo,
)
from goterm.engine.board.points import EMPTY, NEIGHBOURS, POINTS, STRIDE, opponent
from goterm.jit.intrinsics import lowest_bit
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s, Int64s, as_array

LADDER_PLIES = 100
LARGEST_NAKADE = 6
SIDES: Int64s = as_array(np.array(NEIGHBOURS))  # for a side that is not known when compiling


@kernel(inline=True)
def are_adjacent(first: int, second: int) -> bool:
    return (abs(first - second) == 1) | (abs(first - second) == STRIDE)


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


@kernel(inline=True)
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


@kernel
def atari_captures(board: Board, stone: int, atari: int, escape: int, plies: int) -> bool:
    """Whether a string with the two liberties `atari` and `escape` falls to a ladder."""
    colour = board.colour[stone]
    room = liberties_after(board, escape, colour, 4) - 1  # the atari takes one
    if room > 2 or plies <= 0 or liberties_after(board, atari, opponent(colour), 2) < 2:
        return False
    if room < 2:
        return not can_capture_neighbour(board, stone)
    play(board, atari, opponent(colour))
    caught = False
    if liberties(board, stone) == 1 and not can_capture_neighbour(board, stone):
        play(board, escape, colour)
        if liberties(board, stone) == 2:
            first, second = two_liberties(board, stone)
            # Where both ataris need reading they share what is left, which bounds the whole.
            forks = max(empty_neighbours(board, first), empty_neighbours(board, second)) < 3
            left = plies // 2 if forks else plies - 2
            caught = atari_captures(board, stone, first, second, left) or atari_captures(
                board, stone, second, first, left
            )
        undo(board)
    undo(board)
    return caught


@kernel
def falls_to_ladder(board: Board, stone: int) -> bool:
    """Whether the attacker, moving first, captures a string that has two liberties."""
    first, second = two_liberties(board, stone)
    return atari_captures(board, stone, first, second, LADDER_PLIES) or atari_captures(
        board, stone, second, first, LADDER_PLIES
    )


@kernel
def degree(shape: Int16s, point: int) -> int:
    """How many points of `shape` are next to `point`."""
    count = 0
    for index in range(len(shape)):
        count += are_adjacent(shape[index], point)
    return count


@kernel
def vital_degree(shape: Int16s) -> int:
    """The `degree` of the vital point if `shape`, as an eye space, can be killed; else 0."""
    size, most, links = len(shape), 0, 0
    for index in range(size):
        neighbours = degree(shape, shape[index])
        most, links = max(most, neighbours), links + neighbours
    has_square = links >= 2 * size
    if size <= 3 or most == size - 1 or (has_square and most == size - 2):
        return most
    return 0
