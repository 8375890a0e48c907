"""The inner loops of a 3x3 convolution, written as vector instructions for LLVM.

Inputs and weights are whole numbers of 8 bits, so every processor gets the same sums. They are
packed into words of 32 bits, as many as one of the processor's instructions can multiply and add.

A tile is a few neighbouring cells and one group of their output channels, whose sums stay in
registers while the weights stream past. Left to itself, the compiler keeps such sums in memory,
which is several times slower.
"""

from itertools import product
from typing import Any, NamedTuple, cast

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from goterm.engine.network.features import CELLS
from goterm.engine.network.weights import GROUP
from goterm.jit.intrinsics import call_llvm, counting, variable
from goterm.jit.kernel import intrinsic
from goterm.jit.machine_code import processor
from goterm.jit.records import Float32, Float32s, Int32s

BYTES, HALVES, FLOATS = 4, 2, 1  # what a word holds, and how many


class Tile(NamedTuple):
    """A cell's sums take `GROUP / lanes` registers, and the weights as many. One holds the input,
    and with HALVES one more the product."""

    lanes: int  # words in a vector
    cells: int
    packing: int


AVX512_VNNI = Tile(lanes=16, cells=20, packing=BYTES)
AVX_VNNI = Tile(lanes=8, cells=6, packing=BYTES)
AVX2 = Tile(lanes=8, cells=5, packing=HALVES)
SSE = Tile(lanes=4, cells=2, packing=HALVES)
NEON = Tile(lanes=4, cells=6, packing=FLOATS)

_INDEX, _WORD, _FLOAT = ir.IntType(64), ir.IntType(32), ir.FloatType()
_GROUP_OF_FLOATS = ir.VectorType(_FLOAT, GROUP)
_MULTIPLY_PAIRS = {4: "llvm.x86.sse2.pmadd.wd", 8: "llvm.x86.avx2.pmadd.wd"}


def own_tile() -> Tile:
    """NEON's needs nothing but floats, so it serves any processor that is not known."""
    features = {"avx512vnni": AVX512_VNNI, "avxvnni": AVX_VNNI, "avx2": AVX2, "sse4.2": SSE}
    return next((tile for name, tile in features.items() if processor().has(name)), NEON)


def packed_weights(weights: NDArray[Any]) -> NDArray[np.int32]:
    """From whole numbers by row, column, input and output, to what tiles read: a row of words
    for each group of outputs."""
    packing, (_, _, inputs, outputs) = own_tile().packing, weights.shape
    parts = weights.reshape(-1, inputs // GROUP, GROUP // packing, packing, outputs // GROUP, GROUP)
    kind = {BYTES: np.int8, HALVES: np.int16, FLOATS: np.float32}[packing]
    words = parts.transpose(4, 1, 0, 2, 5, 3).astype(kind, order="C").view(np.int32)
    return words.reshape(outputs // GROUP, -1)


@intrinsic
def largest(builder: Any, values: Float32s, cells: int) -> Float32:
    """Over a group of channels in so many cells. No value may be negative."""
    # Floats that are not negative are in the order of their bits.
    kind = ir.VectorType(_WORD, GROUP)
    most = variable(builder, kind(None))
    with counting(builder, cells) as cell:
        pair = builder.load(most), builder.load(address(builder, values, kind, cell), align=4)
        builder.store(call_llvm(builder, f"llvm.smax.v{GROUP}i32", kind, *pair), most)
    bits = call_llvm(builder, f"llvm.vector.reduce.smax.v{GROUP}i32", _WORD, builder.load(most))
    return cast(float, builder.bitcast(bits, _FLOAT))


@intrinsic
def pack(
    builder: Any, values: Float32s, factor: Float32, words: Int32s, first: int, cells: int
) -> None:
    """Multiply and round a group of channels in so many cells, from the cell `first` on."""
    packing, whole = own_tile().packing, ir.VectorType(_WORD, GROUP)
    kind = ir.VectorType(_FLOAT if packing == FLOATS else ir.IntType(32 // packing), GROUP)
    with counting(builder, cells) as step:
        cell = builder.add(first, step)
        value = builder.load(address(builder, values, _GROUP_OF_FLOATS, cell), align=4)
        value = builder.fmul(value, _broadcast(builder, factor, GROUP))
        value = builder.fptosi(builder.fadd(value, _GROUP_OF_FLOATS([0.5] * GROUP)), whole)
        value = builder.sitofp(value, kind) if packing == FLOATS else builder.trunc(value, kind)
        builder.store(value, address(builder, words, kind, cell), align=4)


@intrinsic
def convolve_tile(
    builder: Any,
    words: Int32s,
    corner: int,
    pitch: int,
    groups: int,
    weights: Int32s,
    scales: Float32s,
    bias: Float32s,
    kept: Float32,
    target: Float32s,
) -> int:
    """Set the first few cells of `target` to `max(0, sums * scales + bias + kept * target)`, and
    return how many.

    The lower left neighbour of the first is the cell `corner` of `words`, which has `pitch` cells
    to a row and `groups` of channels. No index is checked.
    """
    writer = TileWriter(builder, own_tile())
    sums = writer.sums(words, corner, pitch, groups, weights)
    writer.finish(sums, scales, bias, kept, target)
    return cast(int, _INDEX(own_tile().cells))


class TileWriter:
    """Writes the instructions of `convolve_tile` for one shape of tile."""

    def __init__(self, builder: Any, tile: Tile) -> None:
        self._builder, self._tile, self._vectors = builder, tile, GROUP // tile.lanes
        self._word = _FLOAT if tile.packing == FLOATS else _WORD
        self._vector = ir.VectorType(self._word, tile.lanes)

    def sums(
        self,
        words: Any,
        corner: Any,
        pitch: Any,
        groups: Any,
        weights: Any,
        rows: int = 3,
        stride: int = CELLS,
    ) -> list[Any]:
        """A vector for each cell and part of the group. Input groups are `stride` cells apart."""
        builder, tile, vectors = self._builder, self._tile, self._vectors
        depth = GROUP // tile.packing  # the words of a cell
        sums = [variable(builder, self._vector(None)) for _ in range(tile.cells * vectors)]
        line = variable(builder, builder.bitcast(weights, self._vector.as_pointer()))
        with (
            counting(builder, groups) as group,
            counting(builder, _INDEX(rows)) as row,
            counting(builder, _INDEX(3 * depth)) as step,  # the three cells of a row lie end to end
        ):
            cell = builder.add(builder.mul(group, _INDEX(stride)), builder.mul(row, pitch))
            first = builder.add(builder.mul(builder.add(cell, corner), _INDEX(depth)), step)
            inputs, here = address(builder, words, self._word, first), builder.load(line)
            factors = [self._load(here, self._vector, part) for part in range(vectors)]
            builder.store(address(builder, here, self._vector, vectors), line)
            for cell in range(tile.cells):
                word = _broadcast(builder, self._load(inputs, self._word, cell * depth), tile.lanes)
                for total, factor in zip(sums[cell * vectors :], factors, strict=False):
                    builder.store(self._multiply_add(builder.load(total), word, factor), total)
        return [builder.load(total) for total in sums]

    def finish(self, sums: list[Any], scales: Any, bias: Any, kept: Any, target: Any) -> None:
        builder, floats = self._builder, ir.VectorType(_FLOAT, self._tile.lanes)
        kept, zero = _broadcast(builder, kept, self._tile.lanes), floats(None)
        for part, cell in product(range(self._vectors), range(self._tile.cells)):
            index = cell * self._vectors + part
            total = sums[index] if self._word == _FLOAT else builder.sitofp(sums[index], floats)
            total = builder.fmul(total, self._load(scales, floats, part))
            total = builder.fadd(total, self._load(bias, floats, part))
            total = builder.fadd(total, builder.fmul(kept, self._load(target, floats, index)))
            total = builder.select(builder.fcmp_ordered(">", total, zero), total, zero)
            builder.store(total, address(builder, target, floats, index), align=4)

    def _load(self, pointer: Any, kind: Any, index: int) -> Any:
        return self._builder.load(address(self._builder, pointer, kind, index), align=4)

    def _multiply_add(self, total: Any, inputs: Any, weights: Any) -> Any:
        builder, lanes, vector = self._builder, self._tile.lanes, self._vector
        if self._tile.packing == FLOATS:
            return call_llvm(builder, f"llvm.fmuladd.v{lanes}f32", vector, inputs, weights, total)
        parts = ir.VectorType(ir.IntType(32 // self._tile.packing), lanes * self._tile.packing)
        pair = builder.bitcast(inputs, parts), builder.bitcast(weights, parts)
        if self._tile.packing == HALVES:
            return builder.add(total, call_llvm(builder, _MULTIPLY_PAIRS[lanes], vector, *pair))
        return call_llvm(builder, f"llvm.x86.avx512.vpdpbusd.{32 * lanes}", vector, total, *pair)


def address(builder: Any, pointer: Any, kind: Any, index: Any) -> Any:
    """The address of an item, if `pointer` were to an array of that `kind`."""
    index = _INDEX(index) if isinstance(index, int) else index
    return builder.gep(builder.bitcast(pointer, kind.as_pointer()), [index])


def _broadcast(builder: Any, value: Any, lanes: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, lanes)(None), value, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_WORD, lanes)(None))
