"""The little reading that a playout has time for: liberties, ladders and killing shapes."""

from goterm.board.board import (
    Board,
    is_legal,
    is_suicide,
    liberties,
    new_stamp,
    play,
    string_size,
    undo,
)
from goterm.board.points import EMPTY, NEIGHBOURS, NO_POINT, STRIDE, opponent
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s

LADDER_PLIES = 100
LARGEST_NAKADE = 6


@kernel(inline=True)
def are_adjacent(first: int, second: int) -> bool:
    return abs(first - second) == 1 or abs(first - second) == STRIDE


@kernel(inline=True)
def empty_neighbours(board: Board, point: int) -> int:
    count = 0
    for step in NEIGHBOURS:
        count += board.colour[point + step] == EMPTY
    return count


@kernel
def two_liberties(board: Board, stone: int) -> tuple[int, int]:
    """The liberties of a string that has exactly two."""
    first = NO_POINT
    while True:
        for step in NEIGHBOURS:
            if board.colour[stone + step] == EMPTY and stone + step != first:
                if first != NO_POINT:
                    return first, stone + step
                first = stone + step
        stone = board.next_stone[stone]


@kernel
def liberties_after(board: Board, point: int, colour: int, enough: int) -> int:
    """A move's liberties, counted up to `enough`. Of captures, only those beside it count."""
    stamp, count = new_stamp(board), 0
    board.mark[point] = stamp
    for step in NEIGHBOURS:
        content = board.colour[point + step]
        if content == EMPTY or (
            content == opponent(colour) and liberties(board, point + step) == 1
        ):
            board.mark[point + step] = stamp
            count += 1
        elif content == colour and liberties(board, point + step) > enough:
            return enough
    for step in NEIGHBOURS:
        stone = point + step
        if board.colour[stone] == colour and liberties(board, stone) > 1:
            while count < enough and board.mark[stone] != stamp:
                board.mark[stone] = stamp
                for side in NEIGHBOURS:
                    if board.colour[stone + side] == EMPTY and board.mark[stone + side] != stamp:
                        board.mark[stone + side] = stamp
                        count += 1
                stone = board.next_stone[stone]
    return min(count, enough)


@kernel
def can_capture_neighbour(board: Board, stone: int) -> bool:
    enemy = opponent(board.colour[stone])
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            if board.colour[stone + step] == enemy and liberties(board, stone + step) == 1:
                return True
        stone = board.next_stone[stone]
    return False


@kernel
def atari_captures(board: Board, stone: int, atari: int, escape: int, plies: int) -> bool:
    """Whether a string with the two liberties `atari` and `escape` falls to a ladder."""
    colour = board.colour[stone]
    room = empty_neighbours(board, escape) - are_adjacent(atari, escape)
    if plies <= 0 or room > 2 or not is_legal(board, atari, opponent(colour)):
        return False
    play(board, atari, opponent(colour))
    caught = liberties(board, stone) == 1 and not can_capture_neighbour(board, stone)
    if caught and not is_suicide(board, escape, colour):
        play(board, escape, colour)
        caught = liberties(board, stone) < 2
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
