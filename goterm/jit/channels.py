# mypy: disable-error-code="no-any-return"
"""The 32 numbers that a small network has for one point, kept in vector registers.

They have `+` and `*`, channel by channel.
"""

import operator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from llvmlite import ir

from goterm.jit.intrinsics import call_llvm
from goterm.jit.kernel import intrinsic, kernel
from goterm.jit.records import Array, Float32, Float32s, Int8s, Operators, Vector

WIDTH = 32
_FLOATS, _LANE = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)
_FUSED = ("contract",)  # lets a product and a sum become one instruction


class Channels(Vector):
    values: Annotated[Float32s, WIDTH]

    COMBINATIONS: ClassVar[Operators] = {
        (operator.add, operator.iadd): lambda b, x, y: b.fadd(x, y, flags=_FUSED),
        (operator.mul, operator.imul): lambda b, x, y: b.fmul(x, y, flags=_FUSED),
    }

    if TYPE_CHECKING:

        def __add__(self, other: Self) -> Self: ...
        def __mul__(self, other: Self) -> Self: ...


@intrinsic
def spread(builder: Any, value: Float32) -> Channels:
    """The same number in every channel."""
    first = builder.insert_element(_FLOATS(None), value, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, WIDTH)(None))


@intrinsic
def larger(builder: Any, one: Channels, other: Channels) -> Channels:
    return builder.select(builder.fcmp_ordered(">", one, other), one, other)


@intrinsic
def where_larger(builder: Any, one: Channels, other: Channels, value: Channels) -> Channels:
    """`value` in the channels where `one` is larger than `other`, and 0 in the rest."""
    return builder.select(builder.fcmp_ordered(">", one, other), value, _FLOATS(None))


@intrinsic
def total(builder: Any, channels: Channels) -> Float32:
    name, kind = f"llvm.vector.reduce.fadd.v{WIDTH}f32", ir.FloatType()
    result = call_llvm(builder, name, kind, kind(0), channels)
    result.fastmath.add("reassoc")
    return result


@kernel(inline=True)
def sum_of_four(points: Array[Channels], places: Int8s, at: int) -> Channels:
    pair = points[places[at]] + points[places[at + 1]]
    return pair + (points[places[at + 2]] + points[places[at + 3]])


@kernel(inline=True)
def products(
    matrix: Array[Channels], inputs: Array[Channels], place: int
) -> tuple[Channels, Channels]:
    """Two points at a time, which halves the loads of the weights."""
    one = other = spread(0.0)
    for channel in range(WIDTH):
        one += spread(inputs[place].values[channel]) * matrix[channel]
        other += spread(inputs[place + 1].values[channel]) * matrix[channel]
    return one, other
