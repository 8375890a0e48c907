"""From positions to compiled boards, and from kernels' maps of the board back to vertices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.position import Position
from goterm.engine.board.board import Board, add_stone
from goterm.engine.board.points import (
    EDGE,
    EMPTY,
    MARGIN,
    NO_POINT,
    POINTS,
    STRIDE,
    point_at,
    to_point,
)
from goterm.jit.kernel import entry_point
from goterm.jit.records import Array, Int8s, as_array


@entry_point
def set_up(board: Board, width: int, contents: Int8s, to_play: int, ko: int) -> None:
    """Start afresh from `contents`, in rows from the bottom left. Nothing is captured."""
    board.key, board.width, board.to_play, board.ko = 0, width, to_play, ko
    board.depth = board.captured_count = 0
    for point in range(POINTS):
        board.colour[point] = EDGE
    for index in range(width * width):
        board.colour[point_at(index // width, index % width)] = EMPTY
    for index in range(width * width):
        if contents[index] != EMPTY:
            point = point_at(index // width, index % width)
            add_stone(board, board.history[0], point, contents[index])


def load(board: Board, position: Position) -> None:
    """Put `position` on an existing board."""
    contents = as_array(np.frombuffer(bytearray(position.points), np.int8))
    ko = NO_POINT if position.ko is None else to_point(position.ko)
    set_up(board, position.size, contents, int(position.to_play), ko)


def board_from(position: Position) -> Board:
    board = Board.new()
    load(board, position)
    return board


def as_grid(values: Array[Any], size: int) -> NDArray[Any]:
    """A view of one value for each point, indexed `[row, column]`."""
    rows = np.asarray(values)[MARGIN * STRIDE : (MARGIN + size) * STRIDE].reshape(size, STRIDE)
    return rows[:, MARGIN : MARGIN + size]
