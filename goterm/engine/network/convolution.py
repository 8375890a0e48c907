"""One layer of the trunk: round its inputs to 8 bits, and convolve them in the quicker way."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from goterm.engine.network.features import CELLS, cell_at
from goterm.engine.network.tile import convolve_tile, largest, pack, packed_weights
from goterm.engine.network.weights import GROUP, MOST_CHANNELS
from goterm.engine.network.winograd import (
    BAND,
    BY_WINOGRAD,
    TERM_CELLS,
    TERMS,
    convolve_term,
    mix_inputs,
    mix_sums,
    weights_by_term,
)
from goterm.jit.kernel import kernel
from goterm.jit.records import Buffer, Float32, Float32s, Int16s, Int32, Int32s, Record

LARGEST_INPUT = 255


class Layer(Record):
    """A convolution. Its weights are whole numbers, with a scale for each output channel."""

    weights: Buffer[Int32]  # as `laid_out` has them
    scales: Buffer[Float32]
    bias: Buffer[Float32]
    groups: int  # of input channels


class Scratch(Record):
    """One thread's room. The large arrays come first, to start on cache lines."""

    words: Annotated[Int32s, CELLS * MOST_CHANNELS]  # a layer's inputs, with zeros round the board
    terms: Annotated[Int16s, TERMS * TERM_CELLS * MOST_CHANNELS]  # the same, for Winograd's method
    sums: Annotated[Int32s, TERMS * TERM_CELLS * GROUP]  # of those terms, for one group of outputs
    scales: Annotated[Float32s, GROUP]  # from that group's sums to its outputs
    width: int  # of the board that `words` has a border for


def laid_out(weights: NDArray[Any]) -> NDArray[np.int32]:
    """From whole numbers by row, column, input and output, to the order that `convolve` reads."""
    parts = weights_by_term(weights) if BY_WINOGRAD else [weights]
    return np.hstack([*map(packed_weights, parts)]).ravel()


@kernel(inline=True)
def channel_at(cell: int, channel: int) -> int:
    return (channel // GROUP * CELLS + cell) * GROUP + channel % GROUP


@kernel
def _quantise(source: Float32s, groups: int, scratch: Scratch, width: int) -> float:
    """Fill `scratch.words` with whole numbers up to LARGEST_INPUT, and return what 1 stands for."""
    if scratch.width != width:
        scratch.width = width
        for index in range(len(scratch.words)):
            scratch.words[index] = 0
    most = 1e-6
    for group in range(groups):
        for row in range(width):
            first = group * CELLS + cell_at(row, 0, width)
            most = max(most, largest(source[first * GROUP :], width))
    for group in range(groups):
        for row in range(width):
            first = group * CELLS + cell_at(row, 0, width)
            pack(source, LARGEST_INPUT / most, scratch.words, first, width)
    return most / LARGEST_INPUT


@kernel
def _by_tiles(
    scratch: Scratch, groups: int, weights: Int32s, bias: Float32s, kept: float, target: Float32s
) -> None:
    width, words, scales = scratch.width, scratch.words, scratch.scales
    cell, pitch = cell_at(0, 0, width), width + 1
    while cell < cell_at(width - 1, width, width):
        corner, tile = cell - pitch - 1, target[cell * GROUP :]
        cell += convolve_tile(words, corner, pitch, groups, weights, scales, bias, kept, tile)


@kernel
def _fill_terms(scratch: Scratch, groups: int) -> None:
    pitch = scratch.width + 1
    for group in range(groups):
        for row in range(0, scratch.width, BAND):
            terms = scratch.terms[(group * TERMS * TERM_CELLS + row // BAND * pitch) * GROUP :]
            mix_inputs(scratch.words, group * CELLS + row * pitch, pitch, terms)


@kernel
def _by_bands(
    scratch: Scratch, groups: int, weights: Int32s, bias: Float32s, kept: float, target: Float32s
) -> None:
    width, pitch, sums = scratch.width, scratch.width + 1, scratch.sums
    cells = (width + BAND - 1) // BAND * pitch - 1
    for term in range(TERMS):
        cell, its_weights = 0, weights[term * len(weights) // TERMS :]
        while cell < cells:
            first = (term * TERM_CELLS + cell) * GROUP
            cell += convolve_term(scratch.terms[first:], groups, its_weights, sums[first:])
    for row in range(0, width, BAND):
        band = target[cell_at(row, 0, width) * GROUP :]
        mix_sums(sums[row // BAND * pitch * GROUP :], pitch, scratch.scales, bias, kept, band)


@kernel
def convolve(
    source: Float32s, layer: Layer, kept: float, target: Float32s, scratch: Scratch, width: int
) -> None:
    """Add the convolution to `kept` times `target`, and rectify. Cells off the board get junk."""
    unit, outputs = _quantise(source, layer.groups, scratch, width), len(layer.bias) // GROUP
    size = len(layer.weights) // outputs
    if BY_WINOGRAD:
        _fill_terms(scratch, layer.groups)
    for group in range(outputs):
        weights = layer.weights[group * size : (group + 1) * size]
        bias, channels = layer.bias[group * GROUP :], target[channel_at(0, group * GROUP) :]
        for channel in range(GROUP):
            scratch.scales[channel] = unit * layer.scales[group * GROUP + channel]
        if BY_WINOGRAD:
            _by_bands(scratch, layer.groups, weights, bias, kept, channels)
        else:
            _by_tiles(scratch, layer.groups, weights, bias, kept, channels)
