# mypy: disable-error-code="no-any-return"
"""A set of points on a 32x32 grid, as a value that kernels keep in vector registers.

The point in a row and column is `row * 32 + column`. Sets have `|`, `&`, `-`, `^`, `==` and `!=`,
and are true when they are not empty.
"""

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from llvmlite import ir

from goterm.jit.intrinsics import call_llvm
from goterm.jit.kernel import intrinsic
from goterm.jit.records import Int32s, Operators, Vector

SIDE = 32
_ROW, _INT = ir.IntType(32), ir.IntType(64)
_GRID = ir.VectorType(_ROW, SIDE)
_NOTHING = ir.Constant(_GRID, None)


def _rows(values: Iterable[int]) -> Any:
    return ir.Constant(_GRID, list(values))


def _every_row(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_NOTHING, builder.trunc(value, _ROW), _ROW(0))
    return builder.shuffle_vector(first, first, _NOTHING)


def _occupied_rows(builder: Any, points: Any) -> Any:
    return builder.bitcast(builder.icmp_unsigned("!=", points, _NOTHING), _ROW)


def _any(builder: Any, points: Any) -> Any:
    return builder.icmp_unsigned("!=", _occupied_rows(builder, points), _ROW(0))


class PointSet(Vector):
    rows: Annotated[Int32s, SIDE]

    COMBINATIONS: ClassVar[Operators] = {
        (operator.or_, operator.ior): lambda b, x, y: b.or_(x, y),
        (operator.and_, operator.iand): lambda b, x, y: b.and_(x, y),
        (operator.xor, operator.ixor): lambda b, x, y: b.xor(x, y),
        (operator.sub, operator.isub): lambda b, x, y: b.xor(x, b.and_(x, y)),
    }
    COMPARISONS: ClassVar[Operators] = {
        (operator.ne,): lambda b, x, y: _any(b, b.xor(x, y)),
        (operator.eq,): lambda b, x, y: b.not_(_any(b, b.xor(x, y))),
    }
    TRUTHS: ClassVar[Operators] = {
        (bool, operator.truth): _any,
        (operator.not_,): lambda b, x: b.not_(_any(b, x)),
    }

    if TYPE_CHECKING:

        def __or__(self, other: Self) -> Self: ...
        def __and__(self, other: Self) -> Self: ...
        def __sub__(self, other: Self) -> Self: ...
        def __xor__(self, other: Self) -> Self: ...


@intrinsic
def nowhere(_builder: Any) -> PointSet:
    """The empty set."""
    return _NOTHING


@intrinsic
def occupied_rows(builder: Any, points: PointSet) -> int:
    """A bit for each row that has a point."""
    return builder.zext(_occupied_rows(builder, points), _INT)


@intrinsic
def only(builder: Any, point: int) -> PointSet:
    """The set of one point; the empty set for a negative number."""
    row = _every_row(builder, builder.ashr(point, _INT(5)))
    bit = _every_row(builder, builder.shl(_INT(1), builder.and_(point, _INT(SIDE - 1))))
    return builder.select(builder.icmp_signed("==", row, _rows(range(SIDE))), bit, _NOTHING)


@intrinsic
def beside(builder: Any, points: PointSet) -> PointSet:
    """The points to the left and to the right of a set's points."""
    one = _rows([1] * SIDE)
    return builder.or_(builder.shl(points, one), builder.lshr(points, one))


@intrinsic
def above_and_below(builder: Any, points: PointSet) -> PointSet:
    above = builder.shuffle_vector(_NOTHING, points, _rows(range(SIDE - 1, 2 * SIDE - 1)))
    return builder.or_(above, builder.shuffle_vector(points, _NOTHING, _rows(range(1, SIDE + 1))))


@intrinsic
def count(builder: Any, points: PointSet) -> int:
    counts = call_llvm(builder, "llvm.ctpop.v32i32", _GRID, points)
    return builder.zext(call_llvm(builder, "llvm.vector.reduce.add.v32i32", _ROW, counts), _INT)


@intrinsic
def first(builder: Any, points: PointSet) -> int:
    """The lowest point of a set that is not empty."""
    zero_is_defined = ir.IntType(1)(0)
    row = builder.cttz(_occupied_rows(builder, points), zero_is_defined)
    row = builder.and_(row, _ROW(SIDE - 1))
    column = builder.cttz(builder.extract_element(points, row), zero_is_defined)
    return builder.zext(builder.add(builder.mul(row, _ROW(SIDE)), column), _INT)
