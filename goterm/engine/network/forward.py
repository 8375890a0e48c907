"""The network's forward pass, for kernels to call on a compiled board."""

import math
from typing import Annotated

from goterm.engine.board.board import Board, is_legal
from goterm.engine.board.points import BLACK, POINTS, point_at
from goterm.engine.network.features import CELLS, Inputs, cell_at, fill_inputs
from goterm.engine.network.tile import MOST_CELLS, convolve_tile
from goterm.engine.network.weights import (
    BLOCKS,
    BOARD_CHANNELS,
    CHANNELS,
    EXTRA_LEAD,
    EXTRA_LEAD_SCALE,
    HUMAN_MOVE,
    OUTPUTS,
    OWNER,
    PLANES,
    STRING_CHANNELS,
    STRONG_MOVE,
)
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Float32s, Int16s, Record

LAYER = 9 * CHANNELS * CHANNELS
ILLEGAL = -1e4  # the logit of a move that cannot be played


class NetworkWeights(Record):
    trunk: Annotated[Float32s, 2 * BLOCKS * LAYER]
    stem: Annotated[Float32s, 9 * PLANES * CHANNELS]
    trunk_bias: Annotated[Float32s, 2 * BLOCKS * CHANNELS]
    stem_bias: Annotated[Float32s, CHANNELS]
    head: Annotated[Float32s, OUTPUTS * CHANNELS]
    head_bias: Annotated[Float32s, OUTPUTS]


class ForwardPass(Record):
    """One thread's room for a forward pass, and its results, which are indexed by point."""

    trunk: Annotated[Float32s, CELLS * CHANNELS]
    inner: Annotated[Float32s, CELLS * CHANNELS]
    sums: Annotated[Float32s, CELLS * STRING_CHANNELS]
    stones: Annotated[Int16s, CELLS]
    inputs: Inputs
    human: Annotated[Float32s, POINTS]  # logits of the moves that people would play
    strong: Annotated[Float32s, POINTS]  # logits of the moves that the teacher would play
    ownership: Annotated[Float32s, POINTS]  # +1 for Black
    lead: float  # Black's, by area, without komi


@kernel(inline=True)
def _clear(values: Float32s) -> None:
    for index in range(len(values)):
        values[index] = 0


@kernel
def convolve(
    source: Float32s, weights: Float32s, bias: Float32s, target: Float32s, width: int
) -> None:
    """Add the convolution to `target`, and rectify it."""
    pitch, depth = width + 1, len(weights) // (9 * CHANNELS)
    first, end = cell_at(0, 0, width), cell_at(width - 1, width, width)
    for cell in range(first, end):
        for channel in range(CHANNELS):
            target[cell * CHANNELS + channel] += bias[channel]
    cell = first
    while cell < end:
        corner = (cell - pitch - 1) * depth
        cell += convolve_tile(source[corner:], weights, target[cell * CHANNELS :], depth, pitch)
    # Tiles run across the empty border, which has to stay zero.
    for cell in range(first + width, end, pitch):
        _clear(target[cell * CHANNELS : (cell + 1) * CHANNELS])
    _clear(target[end * CHANNELS : (end + MOST_CELLS) * CHANNELS])


@kernel(fastmath=True)
def _share_along_strings(forward: ForwardPass, width: int) -> None:
    cells = cell_at(width, 0, width)
    _clear(forward.sums[: cells * STRING_CHANNELS])
    for cell in range(cells):
        forward.stones[cell] = 0
    for row in range(width):
        for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
            string = forward.inputs.string[cell]
            forward.stones[string] += 1
            for channel in range(STRING_CHANNELS):
                forward.sums[string * STRING_CHANNELS + channel] += forward.inner[
                    cell * CHANNELS + channel
                ]
    for row in range(width):
        for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
            string = forward.inputs.string[cell]
            if forward.stones[string] > 1:
                scale = 1 / math.sqrt(forward.stones[string])
                for channel in range(STRING_CHANNELS):
                    total = forward.sums[string * STRING_CHANNELS + channel]
                    forward.inner[cell * CHANNELS + channel] = total * scale


@kernel(fastmath=True)
def _share_over_the_board(values: Float32s, width: int) -> None:
    for channel in range(STRING_CHANNELS, STRING_CHANNELS + BOARD_CHANNELS):
        total = 0.0
        for cell in range(cell_at(width, 0, width)):
            total += values[cell * CHANNELS + channel]
        for row in range(width):
            for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
                values[cell * CHANNELS + channel] = total / (width * width)


@kernel(inline=True, fastmath=True)
def _output(weights: NetworkWeights, forward: ForwardPass, point: int, output: int) -> float:
    total, start = weights.head_bias[output], forward.inputs.cell[point] * CHANNELS
    for channel in range(CHANNELS):
        total += weights.head[output * CHANNELS + channel] * forward.trunk[start + channel]
    return total


@kernel(fastmath=True)
def _read_outputs(weights: NetworkWeights, board: Board, forward: ForwardPass) -> None:
    sign, forward.lead = 1 if board.to_play == BLACK else -1, 0.0
    for row in range(board.width):
        for point in range(point_at(row, 0), point_at(row, board.width)):
            legal = is_legal(board, point, board.to_play)
            forward.human[point] = (
                _output(weights, forward, point, HUMAN_MOVE) if legal else ILLEGAL
            )
            forward.strong[point] = (
                _output(weights, forward, point, STRONG_MOVE) if legal else ILLEGAL
            )
            forward.ownership[point] = sign * math.tanh(_output(weights, forward, point, OWNER))
            extra = sign * EXTRA_LEAD_SCALE * _output(weights, forward, point, EXTRA_LEAD)
            forward.lead += forward.ownership[point] + extra


@entry_point
def run_network(
    weights: NetworkWeights, board: Board, recent: Int16s, symmetry: int, forward: ForwardPass
) -> None:
    """Evaluate the board for `board.to_play`. See `fill_inputs` for the other arguments."""
    width = board.width
    used = (width + 3) * (width + 1) * CHANNELS
    fill_inputs(board, recent, symmetry, forward.inputs)
    _clear(forward.trunk[:used])
    convolve(forward.inputs.planes, weights.stem, weights.stem_bias, forward.trunk, width)
    for layer in range(2 * BLOCKS):
        matrix = weights.trunk[layer * LAYER : (layer + 1) * LAYER]
        bias = weights.trunk_bias[layer * CHANNELS :]
        if layer % 2:
            convolve(forward.inner, matrix, bias, forward.trunk, width)
        else:
            _clear(forward.inner[:used])
            convolve(forward.trunk, matrix, bias, forward.inner, width)
            if layer // 2 % 2:
                _share_along_strings(forward, width)
                _share_over_the_board(forward.inner, width)
    _read_outputs(weights, board, forward)
