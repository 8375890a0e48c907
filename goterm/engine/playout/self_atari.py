"""Telling self-ataris apart. Refusing the right ones is what leaves a seki alone."""

import numpy as np

from goterm.engine.board.board import Board, liberties, play, string_size, undo
from goterm.engine.board.points import BLACK, NEIGHBOURS, WHITE, opponent
from goterm.engine.playout.features import (
    ATARIS,
    CAPTURES,
    EXTENDS,
    FORBIDDEN,
    LONE_SELF_ATARI,
    RUNS_INTO_LADDER,
    SACRIFICE,
    SAVES,
    SNAPBACK,
    SOUND,
    THROW_IN,
)
from goterm.engine.playout.ladders import falls_to_ladder
from goterm.engine.playout.liberties import liberties_after
from goterm.engine.playout.nakade import LARGEST_NAKADE, vital_degree
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s, as_array


def _touching() -> Int16s:
    """The contact bits from one neighbour, by its liberties and content; White's above Black's."""
    table = np.zeros((4, 4), np.int16)
    for count, own, enemy in ((1, SAVES, CAPTURES), (2, EXTENDS, ATARIS)):
        table[count, BLACK], table[count, WHITE] = own | enemy << 4, enemy | own << 4
    return as_array(table)


TOUCHING = _touching()


@kernel(inline=True)
def contacts(board: Board, point: int) -> tuple[int, int]:
    """The contact bits of a move by Black, and of one by White."""
    bits = 0
    for step in NEIGHBOURS:
        bits |= TOUCHING[min(liberties(board, point + step), 3) * 4 + board.colour[point + step]]
    return bits & 15, bits >> 4


@kernel(inline=True)
def contact(board: Board, point: int, colour: int) -> int:
    return contacts(board, point)[colour - 1]


@kernel
def _is_killing_sacrifice(board: Board, stone: int, shape: Int16s) -> bool:
    """Whether a string in atari is there to be captured, and leave its captor one eye."""
    size, enemy = string_size(board, stone), opponent(board.colour[stone])
    if size > LARGEST_NAKADE:
        return False
    fewest, most = 2, 0
    for index in range(size):
        shape[index] = stone
        for step in NEIGHBOURS:
            if board.colour[stone + step] == enemy:
                fewest = min(fewest, liberties(board, stone + step))
                most = max(most, liberties(board, stone + step))
        stone = board.next_stone[stone]
    if size == 2:
        return fewest == 1
    # A captor with outside liberties can wait, and may be the outer wall of a seki.
    return most == 1 and vital_degree(shape[:size]) > 0


@kernel
def self_atari_kind(board: Board, point: int, shape: Int16s) -> int:
    """SOUND, or the kind of self-atari that a move on the empty `point` is. `shape` is scratch."""
    colour = board.to_play
    count = liberties_after(board, point, colour, 3)
    if count == 0 or point == board.ko:
        return FORBIDDEN
    if count > 2:
        return SOUND
    bits = contact(board, point, colour)
    if count == 2 and not bits & SAVES:
        return SOUND
    play(board, point, colour)
    found, alone = SOUND, string_size(board, point) == 1
    if board.captured_count:
        if liberties(board, point) == 1 and not alone:
            found = SNAPBACK
    elif liberties(board, point) == 2:
        found = RUNS_INTO_LADDER if falls_to_ladder(board, point) else SOUND
    elif alone:
        found = THROW_IN if bits & ATARIS else LONE_SELF_ATARI
    else:
        found = SACRIFICE if _is_killing_sacrifice(board, point, shape) else FORBIDDEN
    undo(board)
    return found
