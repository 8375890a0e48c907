"""The network's trunk: from the input planes to the channels that the heads read."""

import math
from typing import Annotated

from goterm.engine.network.convolution import Layer, Scratch, channel_at, convolve
from goterm.engine.network.features import CELLS, Inputs, cell_at
from goterm.engine.network.weights import (
    BOARD_CHANNELS,
    GROUP,
    MOST_CHANNELS,
    PLANES,
    STRING_CHANNELS,
)
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Float32s, Int16s, Record


class ForwardPass(Record):
    """One thread's room. The large arrays come first, to start on cache lines. See `channel_at`."""

    trunk: Annotated[Float32s, CELLS * MOST_CHANNELS]
    inner: Annotated[Float32s, CELLS * MOST_CHANNELS]
    sums: Annotated[Float32s, CELLS * STRING_CHANNELS]
    scratch: Scratch
    stones: Annotated[Int16s, CELLS]
    inputs: Inputs


@kernel(inline=True)
def _clear(values: Float32s) -> None:
    for index in range(len(values)):
        values[index] = 0


@kernel(fastmath=True)
def _share_along_strings(forward: ForwardPass, width: int) -> None:
    """Most cells are not in a string of several stones, and keep what they have."""
    strings, values, sums = forward.inputs.string, forward.inner, forward.sums
    for row in range(width):
        for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
            if forward.stones[cell] > 1:
                _clear(sums[cell * GROUP : (cell + 1) * GROUP])
    for row in range(width):
        for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
            if forward.stones[strings[cell]] > 1:
                for channel in range(STRING_CHANNELS):
                    sums[strings[cell] * GROUP + channel] += values[cell * GROUP + channel]
    for row in range(width):
        for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
            if forward.stones[strings[cell]] > 1:
                scale = 1 / math.sqrt(forward.stones[strings[cell]])
                for channel in range(STRING_CHANNELS):
                    values[cell * GROUP + channel] = sums[strings[cell] * GROUP + channel] * scale


@kernel(fastmath=True)
def mean_of_channel(values: Float32s, channel: int, width: int) -> float:
    total, first = 0.0, channel_at(0, channel)
    for row in range(width):
        for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
            total += values[first + cell * GROUP]
    return total / (width * width)


@kernel
def _share_over_the_board(values: Float32s, width: int) -> None:
    for channel in range(STRING_CHANNELS, STRING_CHANNELS + BOARD_CHANNELS):
        mean, first = mean_of_channel(values, channel, width), channel_at(0, channel)
        for cell in range(cell_at(width, 0, width)):
            values[first + cell * GROUP] = mean


@kernel
def _take_inputs(forward: ForwardPass, width: int) -> None:
    """Put the planes in `inner`, and count each string's stones."""
    cells = cell_at(width, 0, width)
    _clear(forward.inner[channel_at(0, GROUP) : channel_at(cells, GROUP)])
    for cell in range(cells):
        forward.stones[cell] = 0
        for plane in range(PLANES):
            forward.inner[channel_at(cell, plane)] = forward.inputs.planes[cell * PLANES + plane]
    for row in range(width):
        for cell in range(cell_at(row, 0, width), cell_at(row, width, width)):
            forward.stones[forward.inputs.string[cell]] += 1


@kernel
def run_trunk(layers: Array[Layer], forward: ForwardPass, width: int) -> None:
    """From `forward.inputs` to `forward.trunk`. After the stem, a block has two layers."""
    _take_inputs(forward, width)
    convolve(forward.inner, layers[0], 0.0, forward.trunk, forward.scratch, width)
    for block in range(len(layers) // 2):
        convolve(forward.trunk, layers[2 * block + 1], 0.0, forward.inner, forward.scratch, width)
        if block % 2:
            _share_along_strings(forward, width)
            _share_over_the_board(forward.inner, width)
        convolve(forward.inner, layers[2 * block + 2], 1.0, forward.trunk, forward.scratch, width)
