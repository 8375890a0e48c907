"""Light playouts: random legal moves that fill no eye of the player's own, until both pass."""

from typing import Annotated

from goterm.engine.board.board import Board, copy_board, is_legal, play
from goterm.engine.board.points import (
    BLACK,
    EMPTY,
    MAX_AREA,
    NEIGHBOURS,
    PASS,
    POINTS,
    WHITE,
    point_at,
)
from goterm.engine.board.strings import is_eye
from goterm.jit.dice import Dice, roll_below
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Int16s, Int32s, Record

MOVES_PER_POINT = 3  # ends a playout that long kos would keep going


class LightPlayouts(Record):
    board: Board
    dice: Dice
    empty_count: int
    empty: Annotated[Int16s, MAX_AREA]
    balance: Annotated[Int32s, POINTS]  # the playouts in which Black got each point, less White's


@kernel(inline=True)
def area_owner(board: Board, point: int) -> int:
    """1 if `point` is a black stone or only touches black ones, -1 for White, else 0."""
    colours = 1 << board.colour[point]
    if board.colour[point] == EMPTY:
        for step in NEIGHBOURS:
            colours |= 1 << board.colour[point + step]
    return (colours >> BLACK & 1) - (colours >> WHITE & 1)


@kernel(inline=True)
def _take_random_move(state: LightPlayouts) -> int:
    board, untried = state.board, state.empty_count
    while untried:
        index = roll_below(state.dice, untried)
        point = state.empty[index]
        if not is_eye(board, point, board.to_play) and is_legal(board, point, board.to_play):
            state.empty_count -= 1
            state.empty[index] = state.empty[state.empty_count]
            return point
        untried -= 1
        state.empty[index], state.empty[untried] = state.empty[untried], point
    return PASS


@kernel
def _play_out(state: LightPlayouts) -> None:
    board, passes = state.board, 0
    while passes < 2 and board.depth < MOVES_PER_POINT * board.width * board.width:
        point = _take_random_move(state)
        play(board, point, board.to_play)
        passes = passes + 1 if point == PASS else 0
        for index in range(board.captured_count):
            state.empty[state.empty_count] = board.captured[index]
            state.empty_count += 1


@entry_point
def run_light_playouts(start: Board, state: LightPlayouts, count: int) -> None:
    """Add `count` playouts to `state.balance`. The dice have to be seeded."""
    for _ in range(count):
        copy_board(start, state.board)
        state.empty_count = 0
        for row in range(start.width):
            for point in range(point_at(row, 0), point_at(row, start.width)):
                state.empty[state.empty_count] = point
                state.empty_count += start.colour[point] == EMPTY
        _play_out(state)
        for row in range(start.width):
            for point in range(point_at(row, 0), point_at(row, start.width)):
                state.balance[point] += area_owner(state.board, point)
