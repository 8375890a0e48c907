"""A set of points on a 32x32 grid, as a value that kernels keep in vector registers.

The point in a row and column is `row * 32 + column`. Sets have `|`, `&`, `-`, `^`, `==` and `!=`,
and are true when they are not empty. A record's field can hold one; like any nested record, the
field is a reference until an operation reads it.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Self, cast

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, lower_cast, models, register_model

from goterm.jit.records import Int32s, Record, dtype_of

SIDE = 32


class PointSet(Record):
    rows: Annotated[Int32s, SIDE]

    @staticmethod
    def numba_type() -> Any:
        return _SET

    if TYPE_CHECKING:

        def __or__(self, other: Self) -> Self: ...
        def __and__(self, other: Self) -> Self: ...
        def __sub__(self, other: Self) -> Self: ...
        def __xor__(self, other: Self) -> Self: ...


class _SetType(types.Type):  # type: ignore[misc]
    def can_convert_from(self, _context: Any, other: Any) -> Any:
        return Conversion.promote if other == _STORED else None

    def can_convert_to(self, _context: Any, other: Any) -> Any:
        return Conversion.safe if other == _STORED else None

    def unify(self, _context: Any, other: Any) -> Any:
        return self if other == _STORED else None


_SET = _SetType("PointSet")
_STORED = numba.from_dtype(dtype_of(PointSet))
_ROW = ir.IntType(32)
_INT = ir.IntType(64)
_GRID = ir.VectorType(_ROW, SIDE)
_NOTHING = ir.Constant(_GRID, None)
register_model(_SetType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _GRID))


def _load(_context: Any, builder: Any, _old: Any, _new: Any, stored: Any) -> Any:
    return builder.load(builder.bitcast(stored, _GRID.as_pointer()), align=4)


def _store(context: Any, builder: Any, _old: Any, new: Any, grid: Any) -> Any:
    slot = cgutils.alloca_once_value(builder, grid)
    return builder.bitcast(slot, context.get_value_type(new))


def _rows(values: Any) -> Any:
    return ir.Constant(_GRID, list(values))


def _every_row(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_NOTHING, builder.trunc(value, _ROW), _ROW(0))
    return builder.shuffle_vector(first, first, _NOTHING)


def _occupied_rows(builder: Any, grid: Any) -> Any:
    return builder.bitcast(builder.icmp_unsigned("!=", grid, _NOTHING), _ROW)


def _any(builder: Any, grid: Any) -> Any:
    return builder.icmp_unsigned("!=", _occupied_rows(builder, grid), _ROW(0))


def _call(builder: Any, name: str, result: Any, argument: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [argument])


def _only(builder: Any, point: Any) -> Any:
    row = _every_row(builder, builder.ashr(point, _INT(5)))
    bit = _every_row(builder, builder.shl(_INT(1), builder.and_(point, _INT(SIDE - 1))))
    return builder.select(builder.icmp_signed("==", row, _rows(range(SIDE))), bit, _NOTHING)


def _beside(builder: Any, grid: Any) -> Any:
    return builder.or_(builder.shl(grid, _rows([1] * SIDE)), builder.lshr(grid, _rows([1] * SIDE)))


def _above_and_below(builder: Any, grid: Any) -> Any:
    above = builder.shuffle_vector(_NOTHING, grid, _rows(range(SIDE - 1, 2 * SIDE - 1)))
    return builder.or_(above, builder.shuffle_vector(grid, _NOTHING, _rows(range(1, SIDE + 1))))


def _count(builder: Any, grid: Any) -> Any:
    counts = _call(builder, "llvm.ctpop.v32i32", _GRID, grid)
    return builder.zext(_call(builder, "llvm.vector.reduce.add.v32i32", _ROW, counts), _INT)


def _first(builder: Any, grid: Any) -> Any:
    zero_is_defined = ir.IntType(1)(0)
    row = builder.and_(builder.cttz(_occupied_rows(builder, grid), zero_is_defined), _ROW(SIDE - 1))
    column = builder.cttz(builder.extract_element(grid, row), zero_is_defined)
    return builder.zext(builder.add(builder.mul(row, _ROW(SIDE)), column), _INT)


def _define_operator(functions: tuple[Any, ...], signature: Any, emit: Callable[..., Any]) -> None:
    for function in functions:
        infer_global(function)(type("SetOperator", (ConcreteTemplate,), {"cases": [signature]}))
        lower_builtin(function, *signature.args)(lambda _c, builder, _s, sets: emit(builder, *sets))


def _define_function(signature: Any, emit: Callable[..., Any]) -> Any:
    def typer(_context: Any, _argument: Any) -> Any:
        return signature, lambda _context, builder, _signature, values: emit(builder, *values)

    return intrinsic(typer)


lower_cast(_STORED, _SET)(_load)
lower_cast(_SET, _STORED)(_store)

_COMBINE, _COMPARE = _SET(_SET, _SET), types.boolean(_SET, _SET)
_define_operator((operator.or_, operator.ior), _COMBINE, lambda b, x, y: b.or_(x, y))
_define_operator((operator.and_, operator.iand), _COMBINE, lambda b, x, y: b.and_(x, y))
_define_operator((operator.xor, operator.ixor), _COMBINE, lambda b, x, y: b.xor(x, y))
_define_operator((operator.sub, operator.isub), _COMBINE, lambda b, x, y: b.xor(x, b.and_(x, y)))
_define_operator((operator.ne,), _COMPARE, lambda b, x, y: _any(b, b.xor(x, y)))
_define_operator((operator.eq,), _COMPARE, lambda b, x, y: b.not_(_any(b, b.xor(x, y))))
_define_operator((bool, operator.truth), types.boolean(_SET), _any)
_define_operator((operator.not_,), types.boolean(_SET), lambda b, x: b.not_(_any(b, x)))

only = cast(Callable[[int], PointSet], _define_function(_SET(types.int64), _only))
"""The set of one point; the empty set for a negative number."""
beside = cast(Callable[[PointSet], PointSet], _define_function(_SET(_SET), _beside))
"""The points to the left and to the right of a set's points."""
above_and_below = cast(
    Callable[[PointSet], PointSet], _define_function(_SET(_SET), _above_and_below)
)
count = cast(Callable[[PointSet], int], _define_function(types.int64(_SET), _count))
first = cast(Callable[[PointSet], int], _define_function(types.int64(_SET), _first))
"""The lowest point of a set that is not empty."""
