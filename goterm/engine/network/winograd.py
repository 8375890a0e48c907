"""A 3x3 convolution with half the products, for processors that cannot multiply bytes.

It is Winograd's F(4, 3) (Lavin and Gray, 2016), from row to row only. A *band* of four rows of
output needs six rows of input. These are mixed into six *terms*, each term is convolved along its
row, and the results are mixed back. All of it is in whole numbers, so the sums are exactly those of
the plain method. A term needs 16 bits, so processors that can multiply bytes would gain nothing.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from goterm.basics.vertex import MAX_SIZE
from goterm.engine.network.tile import HALVES, Tile, TileWriter, address, own_tile
from goterm.engine.network.weights import GROUP
from goterm.jit.intrinsics import counting
from goterm.jit.kernel import intrinsic
from goterm.jit.records import Float32, Float32s, Int16s, Int32s

BY_WINOGRAD = own_tile().packing == HALVES

# The paper's three matrices, with the fractions of the weights' moved into one last division.
_OF_INPUTS = (
    (4, 0, -5, 0, 1, 0),
    (0, -4, -4, 1, 1, 0),
    (0, 4, -4, -1, 1, 0),
    (0, -2, -1, 2, 1, 0),
    (0, 2, -1, -2, 1, 0),
    (0, 4, 0, -5, 0, 1),
)
_OF_WEIGHTS = ((6, 0, 0), (-4, -4, -4), (-4, 4, -4), (1, 2, 4), (1, -2, 4), (0, 0, 24))
_OF_SUMS = ((1, 1, 1, 1, 1, 0), (0, 1, -1, 2, -2, 0), (0, 1, 1, 4, 4, 0), (0, 1, -1, 8, -8, 1))
_DIVISOR = 24  # so many times the largest sum of the widest network still fits in 32 bits

BAND, TERMS = len(_OF_SUMS), len(_OF_INPUTS)
# A term has a row for each band. They lie end to end, with room for a tile to overshoot.
TERM_CELLS = (MAX_SIZE // BAND + 2) * (MAX_SIZE + 1)

_INDEX = ir.IntType(64)
_INPUTS, _SUMS = (ir.VectorType(ir.IntType(bits), GROUP) for bits in (16, 32))


def weights_by_term(weights: NDArray[Any]) -> list[NDArray[Any]]:
    """A convolution of one row for each term, from one of three rows."""
    return np.split(np.tensordot(_OF_WEIGHTS, weights, 1), TERMS)


@intrinsic
def mix_inputs(builder: Any, words: Int32s, first: int, pitch: int, terms: Int16s) -> None:
    """A band's terms for a group of channels, from the six rows that start at the cell `first`.

    It includes the empty cell at either end of the row.
    """
    with counting(builder, builder.add(pitch, _INDEX(1))) as column:
        cells = _column(builder, builder.add(first, column), pitch, TERMS)
        inputs = [builder.load(address(builder, words, _INPUTS, at), align=2) for at in cells]
        places = _column(builder, column, _INDEX(TERM_CELLS), TERMS)
        for factors, place in zip(_OF_INPUTS, places, strict=True):
            term = _mixture(builder, factors, inputs)
            builder.store(term, address(builder, terms, _INPUTS, place), align=2)


@intrinsic
def convolve_term(builder: Any, term: Int16s, groups: int, weights: Int32s, sums: Int32s) -> int:
    """As `convolve_tile`, but along one row, and it only stores the sums."""
    writer, zero = TileWriter(builder, own_tile()), _INDEX(0)
    totals = writer.sums(term, zero, zero, groups, weights, rows=1, stride=TERMS * TERM_CELLS)
    for index, total in enumerate(totals):
        builder.store(total, address(builder, sums, total.type, index), align=4)
    return cast(int, _INDEX(own_tile().cells))


@intrinsic
def mix_sums(
    builder: Any,
    sums: Int32s,
    pitch: int,
    scales: Float32s,
    bias: Float32s,
    kept: Float32,
    target: Float32s,
) -> None:
    """Finish a band's four rows of `target` as `convolve_tile` does, from its terms' sums."""
    writer = TileWriter(builder, Tile(lanes=GROUP, cells=1, packing=HALVES))
    with counting(builder, builder.sub(pitch, _INDEX(1))) as column:
        places = _column(builder, column, _INDEX(TERM_CELLS), TERMS)
        terms = [builder.load(address(builder, sums, _SUMS, at), align=4) for at in places]
        for factors, cell in zip(_OF_SUMS, _column(builder, column, pitch, BAND), strict=True):
            total = _mixture(builder, factors, terms)
            total = builder.sdiv(total, _SUMS(_DIVISOR), flags=["exact"])
            writer.finish([total], scales, bias, kept, address(builder, target, _SUMS, cell))


def _column(builder: Any, first: Any, pitch: Any, rows: int) -> list[Any]:
    return [builder.add(first, builder.mul(pitch, _INDEX(row))) for row in range(rows)]


def _mixture(builder: Any, factors: Sequence[int], vectors: Sequence[Any]) -> Any:
    pairs = zip(factors, vectors, strict=True)
    return reduce(builder.add, (builder.mul(each, each.type(factor)) for factor, each in pairs))
