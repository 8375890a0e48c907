"""The inner loop of a 3x3 convolution, written as vector instructions for LLVM.

A tile is a few neighbouring cells with all of their output channels, held in registers while the
weights stream past. Left to itself, the compiler keeps such sums in memory, several times slower.
"""

from typing import Any

from llvmlite import ir

from goterm.engine.network.weights import CHANNELS
from goterm.jit.intrinsics import call_llvm, counting, variable
from goterm.jit.kernel import intrinsic
from goterm.jit.machine_code import processor
from goterm.jit.records import Float32s

TILE = 8  # cells
LANES = 16
NARROW_TILE = 2  # what fits in the registers of a processor without AVX-512

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(64)
_VECTOR = ir.VectorType(_FLOAT, LANES)
_MULTIPLY_ADD = f"llvm.fmuladd.v{LANES}f32"
_PARTS = range(0, CHANNELS, LANES)


class _Emitter:
    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def at(self, pointer: Any, count: Any, stride: Any = 1) -> Any:
        count, stride = (_INDEX(n) if isinstance(n, int) else n for n in (count, stride))
        return self.builder.gep(pointer, [self.builder.mul(count, stride)])

    def vector_at(self, pointer: Any, offset: int) -> Any:
        return self.builder.bitcast(self.at(pointer, offset), _VECTOR.as_pointer())

    def load(self, pointer: Any, offset: int) -> Any:
        return self.builder.load(self.vector_at(pointer, offset), align=4)

    def accumulate(self, totals: list[Any], value: Any, weights: list[Any]) -> None:
        builder, lane = self.builder, ir.IntType(32)
        first = builder.insert_element(_VECTOR(None), builder.load(value), lane(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(lane, LANES)(None))
        for total, weight in zip(totals, weights, strict=True):
            sum_ = call_llvm(builder, _MULTIPLY_ADD, _VECTOR, spread, weight, builder.load(total))
            builder.store(sum_, total)

    def tile(self, cells: range, source: Any, weights: Any, target: Any, shape: Any) -> None:
        builder, (depth, pitch) = self.builder, shape
        totals = {
            cell: [variable(builder, self.load(target, cell * CHANNELS + part)) for part in _PARTS]
            for cell in cells
        }
        span = builder.mul(depth, _INDEX(3))  # the three cells of a row lie end to end
        with counting(builder, _INDEX(3)) as row, counting(builder, span) as step:
            values = self.at(self.at(source, builder.mul(row, pitch), depth), step)
            line = self.at(weights, builder.add(builder.mul(row, span), step), CHANNELS)
            vectors = [self.load(line, part) for part in _PARTS]
            for cell in cells:
                self.accumulate(totals[cell], self.at(values, cell, depth), vectors)
        for cell in cells:
            for part, total in zip(_PARTS, totals[cell], strict=True):
                value, zero = builder.load(total), _VECTOR(None)
                rectified = builder.select(builder.fcmp_ordered(">", value, zero), value, zero)
                builder.store(rectified, self.vector_at(target, cell * CHANNELS + part), align=4)


@intrinsic
def convolve_tile(
    builder: Any, source: Float32s, weights: Float32s, target: Float32s, depth: int, pitch: int
) -> None:
    """Add to TILE cells of `target`, and rectify them.

    `source` starts at the lower left neighbour of the first cell. It has `depth` channels to a
    cell, and `pitch` cells to a row. No index is checked.
    """
    step, emitter = TILE if processor().has("avx512f") else NARROW_TILE, _Emitter(builder)
    for first in range(0, TILE, step):
        emitter.tile(range(first, first + step), source, weights, target, (depth, pitch))
