"""The inner loop of a 3x3 convolution, written as vector instructions for LLVM.

A tile is a few neighbouring cells and some of their output channels, whose sums stay in registers
while the weights stream past. Left to itself, the compiler keeps such sums in memory, which is
several times slower. A tile has to fit in the registers, so each kind of processor has its own.
"""

import platform
from itertools import product
from typing import Any, NamedTuple, cast

from llvmlite import ir

from goterm.engine.network.weights import CHANNELS
from goterm.jit.intrinsics import call_llvm, counting, variable
from goterm.jit.kernel import intrinsic
from goterm.jit.machine_code import Processor, processor
from goterm.jit.records import Float32s


class Tile(NamedTuple):
    """It takes `cells * vectors` registers for the sums, `vectors` for the weights, and one for the
    input. Without a fused multiply-add, it takes one more for the product.
    """

    lanes: int  # floats in a vector
    cells: int
    vectors: int  # of output channels; `lanes * vectors` has to divide CHANNELS


AVX512 = Tile(lanes=16, cells=8, vectors=3)  # 28 of 32 registers
AVX2 = Tile(lanes=8, cells=4, vectors=3)  # 16 of 16
AVX = Tile(lanes=8, cells=5, vectors=2)  # 14 of 16, with the product
SSE = Tile(lanes=4, cells=3, vectors=3)  # 14 of 16, with the product
NEON = Tile(lanes=4, cells=6, vectors=4)  # 29 of 32
MOST_CELLS = max(tile.cells for tile in (AVX512, AVX2, AVX, SSE, NEON))

_INDEX, _LANE = ir.IntType(64), ir.IntType(32)


def tile_for(target: Processor, machine: str) -> Tile:
    """`machine` is as `platform.machine` gives it. An unknown processor gets the smallest."""
    if machine.lower() in ("aarch64", "arm64"):
        return NEON
    if target.has("avx512f"):
        return AVX512
    if target.has("fma"):
        return AVX2
    return AVX if target.has("avx") else SSE


@intrinsic
def convolve_tile(
    builder: Any, source: Float32s, weights: Float32s, target: Float32s, depth: int, pitch: int
) -> int:
    """Add to all channels of the first few cells of `target`, and rectify them. Returns how many.

    `source` starts at the lower left neighbour of the first cell. It has `depth` channels to a
    cell, and `pitch` cells to a row. No index is checked.
    """
    tile = tile_for(processor(), platform.machine())
    return cast(int, TileWriter(builder, tile).write(source, weights, target, depth, pitch))


class TileWriter:
    """Writes the instructions of `convolve_tile` for one shape of tile."""

    def __init__(self, builder: Any, tile: Tile) -> None:
        self._builder, self._tile = builder, tile
        self._vector = ir.VectorType(ir.FloatType(), tile.lanes)

    def write(self, source: Any, weights: Any, target: Any, depth: Any, pitch: Any) -> Any:
        channels = self._tile.lanes * self._tile.vectors
        with counting(self._builder, _INDEX(CHANNELS // channels)) as group:
            weights, target = (self._at(array, group, channels) for array in (weights, target))
            self._write_channels(source, weights, target, depth, pitch)
        return _INDEX(self._tile.cells)

    def _write_channels(
        self, source: Any, weights: Any, target: Any, depth: Any, pitch: Any
    ) -> None:
        builder, cells, vectors = self._builder, range(self._tile.cells), range(self._tile.vectors)
        outputs = {
            (cell, vector): self._vector_at(self._at(target, cell, CHANNELS), vector)
            for cell, vector in product(cells, vectors)
        }
        sums = {key: variable(builder, builder.load(at, align=4)) for key, at in outputs.items()}
        span = builder.mul(depth, _INDEX(3))  # the three cells of a row lie end to end
        with counting(builder, _INDEX(3)) as row, counting(builder, span) as step:
            inputs = self._at(self._at(source, builder.mul(row, pitch), depth), step)
            line = self._at(weights, builder.add(builder.mul(row, span), step), CHANNELS)
            factors = [builder.load(self._vector_at(line, vector), align=4) for vector in vectors]
            for cell in cells:
                value = self._broadcast(builder.load(self._at(inputs, cell, depth)))
                for vector in vectors:
                    self._multiply_add(sums[cell, vector], value, factors[vector])
        for key, at in outputs.items():
            value, zero = builder.load(sums[key]), self._vector(None)
            rectified = builder.select(builder.fcmp_ordered(">", value, zero), value, zero)
            builder.store(rectified, at, align=4)

    def _at(self, pointer: Any, count: Any, stride: Any = 1) -> Any:
        count, stride = (_INDEX(n) if isinstance(n, int) else n for n in (count, stride))
        return self._builder.gep(pointer, [self._builder.mul(count, stride)])

    def _vector_at(self, pointer: Any, vector: int) -> Any:
        first = self._at(pointer, vector, self._tile.lanes)
        return self._builder.bitcast(first, self._vector.as_pointer())

    def _broadcast(self, value: Any) -> Any:
        first = self._builder.insert_element(self._vector(None), value, _LANE(0))
        every_lane_from_the_first = ir.VectorType(_LANE, self._tile.lanes)(None)
        return self._builder.shuffle_vector(first, first, every_lane_from_the_first)

    def _multiply_add(self, total: Any, left: Any, right: Any) -> None:
        builder, name = self._builder, f"llvm.fmuladd.v{self._tile.lanes}f32"
        result = call_llvm(builder, name, self._vector, left, right, builder.load(total))
        builder.store(result, total)
