"""A ladder reader that is quick enough to run inside a playout."""

from goterm.engine.board.board import Board, liberties, play, undo
from goterm.engine.board.points import opponent
from goterm.engine.playout.liberties import (
    can_capture_neighbour,
    empty_neighbours,
    liberties_after,
    two_liberties,
)
from goterm.jit.kernel import kernel

LADDER_PLIES = 100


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
