"""What the network is told about each point, always from the side of the player to move.

Trained weights depend on every detail here, so a change needs a new version of the weights. That is
why the network has a small ladder reader of its own.
"""

from typing import Annotated

from goterm.basics.vertex import MAX_SIZE
from goterm.engine.board.board import Board, is_legal, liberties, play, undo
from goterm.engine.board.points import EMPTY, PASS, POINTS, opponent, point_at
from goterm.engine.board.strings import find_adjacent_enemies, find_liberties, first_liberty
from goterm.engine.network.weights import PLANES
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Float32s, Int16s, Record

# The first input plane of each feature.
ON_BOARD = 0
OWN_STONE, ENEMY_STONE = 1, 5  # four planes each: 1, 2, 3 and more liberties
KO = 9
RECENT, MOVES_SHOWN = 10, 3
LADDER_PREY, LADDER_CAUGHT, LADDER_START = 13, 14, 15
OWN_MOVE, ENEMY_MOVE = 16, 19  # three planes each: a stone there would have 1, 2 or 3 liberties
HEIGHT, BOARD_WIDTH = 22, 23

SYMMETRIES = 8
LADDER_STEPS = 120
HIGHEST_LINE = 6
FULL_WIDTH = 19
# The network's grid has one empty column and two empty rows, and room for a layer to overshoot.
CELLS = (MAX_SIZE + 5) * (MAX_SIZE + 1)


class Inputs(Record):
    planes: Annotated[Float32s, CELLS * PLANES]
    cell: Annotated[Int16s, POINTS]  # where each point of the board is in the network's grid
    string: Annotated[Int16s, CELLS]  # the cell of each stone's head; an empty point's own
    ladder_steps: int
    scratch: Annotated[Int16s, 32]


@kernel(inline=True)
def cell_at(row: int, column: int, width: int) -> int:
    return (row + 1) * (width + 1) + column + 1


@kernel(inline=True)
def push_recent(recent: Int16s, point: int) -> None:
    """Put a move at the front of a list of the last MOVES_SHOWN moves."""
    for age in range(MOVES_SHOWN - 1, 0, -1):
        recent[age] = recent[age - 1]
    recent[0] = point


@kernel
def _extend_from_atari(board: Board, inputs: Inputs, stone: int) -> int:
    """Extend from atari, and return the liberties: 3 if a capture saves it, 0 if it cannot move."""
    for index in range(find_adjacent_enemies(board, stone, inputs.scratch)):
        if liberties(board, inputs.scratch[index]) == 1:
            play(board, PASS, board.colour[stone])
            return 3
    way_out = first_liberty(board, stone)
    legal = is_legal(board, way_out, board.colour[stone])
    play(board, way_out if legal else PASS, board.colour[stone])
    return liberties(board, stone) if legal else 0


@kernel
def _ladder_start(board: Board, inputs: Inputs, stone: int) -> int:
    """The atari that catches a string of two liberties, or PASS."""
    find_liberties(board, stone, inputs.scratch)
    hunter = opponent(board.colour[stone])
    for atari in (inputs.scratch[0], inputs.scratch[1]):
        if inputs.ladder_steps > 0 and is_legal(board, atari, hunter):
            inputs.ladder_steps -= 1
            play(board, atari, hunter)
            left = _extend_from_atari(board, inputs, stone) if liberties(board, stone) == 1 else -1
            caught = 0 <= left < 2 or (left == 2 and _ladder_start(board, inputs, stone) != PASS)
            if left >= 0:
                undo(board)
            undo(board)
            if caught:
                return atari
    return PASS


@kernel
def _describe_string(board: Board, inputs: Inputs, head: int) -> None:
    own, count = board.colour[head] == board.to_play, liberties(board, head)
    plane = (OWN_STONE if own else ENEMY_STONE) + min(max(count, 1), 4) - 1
    ladder, inputs.ladder_steps = ON_BOARD, LADDER_STEPS
    if count == 2:
        start = _ladder_start(board, inputs, head)
        if start != PASS:
            ladder = LADDER_PREY
            if not own:
                inputs.planes[inputs.cell[start] * PLANES + LADDER_START] = 1
    elif count == 1:
        left = _extend_from_atari(board, inputs, head)
        if left < 2 or (left == 2 and _ladder_start(board, inputs, head) != PASS):
            ladder = LADDER_CAUGHT
        undo(board)
    stone = head
    for _ in range(board.stone_count[head]):
        cell = inputs.cell[stone]
        inputs.planes[cell * PLANES + plane] = inputs.planes[cell * PLANES + ladder] = 1
        inputs.string[cell] = inputs.cell[head]
        stone = board.next_stone[stone]


@kernel
def _describe_empty_point(board: Board, inputs: Inputs, point: int) -> None:
    cell = inputs.cell[point]
    inputs.string[cell] = cell
    inputs.planes[cell * PLANES + KO] = point == board.ko
    for colour, plane in ((board.to_play, OWN_MOVE), (opponent(board.to_play), ENEMY_MOVE)):
        if is_legal(board, point, colour):
            play(board, point, colour)
            count = liberties(board, point)
            undo(board)
            if count <= 3:
                inputs.planes[cell * PLANES + plane + count - 1] = 1


@kernel
def _lay_out(inputs: Inputs, width: int, symmetry: int) -> None:
    for index in range((width + 3) * (width + 1) * PLANES):
        inputs.planes[index] = 0
    for row in range(width):
        for column in range(width):
            up = width - 1 - row if symmetry & 1 else row
            along = width - 1 - column if symmetry & 2 else column
            cell = cell_at(along, up, width) if symmetry & 4 else cell_at(up, along, width)
            inputs.cell[point_at(row, column)] = cell
            line = min(row, column, width - 1 - row, width - 1 - column, HIGHEST_LINE)
            inputs.planes[cell * PLANES + ON_BOARD] = 1
            inputs.planes[cell * PLANES + HEIGHT] = line / HIGHEST_LINE
            inputs.planes[cell * PLANES + BOARD_WIDTH] = min(width, FULL_WIDTH) / FULL_WIDTH


@entry_point
def fill_inputs(board: Board, recent: Int16s, symmetry: int, inputs: Inputs) -> None:
    """Fill in `inputs`. `recent` has the last moves, the latest first; PASS stands for unknown.

    The board is left as it was, but for `captured`. It needs room for 2 * LADDER_STEPS + 1 moves.
    """
    _lay_out(inputs, board.width, symmetry)
    for row in range(board.width):
        for point in range(point_at(row, 0), point_at(row, board.width)):
            if board.colour[point] == EMPTY:
                _describe_empty_point(board, inputs, point)
            elif board.head[point] == point:
                _describe_string(board, inputs, point)
    for age in range(min(len(recent), MOVES_SHOWN)):
        if recent[age] > PASS:
            inputs.planes[inputs.cell[recent[age]] * PLANES + RECENT + age] = 1
