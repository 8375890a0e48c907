"""The inner loop of a 3x3 convolution, written as vector instructions for LLVM.

A tile is a few neighbouring cells with all of their output channels, held in registers while the
weights stream past. Left to itself, the compiler keeps such sums in memory, several times slower.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from goterm.engine.network.weights import CHANNELS
from goterm.jit.records import Float32s

TILE = 8  # cells
LANES = 16
NARROW_TILE = 2  # what fits in the registers of a processor without AVX-512

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(64)
_VECTOR = ir.VectorType(_FLOAT, LANES)
_PARTS = range(0, CHANNELS, LANES)


class _Emitter:
    def __init__(self, builder: Any) -> None:
        self.builder = builder
        kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        name = f"llvm.fmuladd.v{LANES}f32"
        self._multiply_add = cgutils.get_or_insert_function(builder.module, kind, name)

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
            sum_ = builder.call(self._multiply_add, [spread, weight, builder.load(total)])
            builder.store(sum_, total)

    def tile(self, cells: range, source: Any, weights: Any, target: Any, shape: Any) -> None:
        builder, (depth, pitch) = self.builder, shape
        totals = {
            cell: [
                cgutils.alloca_once_value(builder, self.load(target, cell * CHANNELS + part))
                for part in _PARTS
            ]
            for cell in cells
        }
        span = builder.mul(depth, _INDEX(3))  # the three cells of a row lie end to end
        with cgutils.for_range(builder, _INDEX(3)) as row, cgutils.for_range(builder, span) as step:
            values = self.at(self.at(source, builder.mul(row.index, pitch), depth), step.index)
            line = self.at(weights, builder.add(builder.mul(row.index, span), step.index), CHANNELS)
            vectors = [self.load(line, part) for part in _PARTS]
            for cell in cells:
                self.accumulate(totals[cell], self.at(values, cell, depth), vectors)
        for cell in cells:
            for part, total in zip(_PARTS, totals[cell], strict=True):
                value, zero = builder.load(total), _VECTOR(None)
                rectified = builder.select(builder.fcmp_ordered(">", value, zero), value, zero)
                builder.store(rectified, self.vector_at(target, cell * CHANNELS + part), align=4)


def _convolve_tile(_context: Any, source: Any, weights: Any, target: Any, _d: Any, _p: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, weights, target = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:3], arguments, strict=False)
        )
        wide = "+avx512f" in context.codegen().magic_tuple()[2]
        step, emitter = TILE if wide else NARROW_TILE, _Emitter(builder)
        for first in range(0, TILE, step):
            emitter.tile(range(first, first + step), source, weights, target, arguments[3:])
        return context.get_dummy_value()

    return types.none(source, weights, target, types.int64, types.int64), generate


convolve_tile = cast(
    Callable[[Float32s, Float32s, Float32s, int, int], None], intrinsic(_convolve_tile)
)
"""`(source, weights, target, depth, pitch)`: add to TILE cells of `target`, and rectify them.

`source` starts at the lower left neighbour of the first cell. It has `depth` channels to a cell,
and `pitch` cells to a row. No index is checked.
"""
