"""Machine instructions that numba does not offer. They can be called from kernels only."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from goterm.jit.records import Array


def _popcount(_context: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


def _lowest_bit(_context: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 0))

    return types.int64(types.int64), generate


def _shift_right(_context: Any, _bits: Any, _places: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.lshr(*arguments)

    return types.int64(types.int64, types.int64), generate


def _wrapping_multiply(_context: Any, _left: Any, _right: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.mul(*arguments)

    return types.int64(types.int64, types.int64), generate


def _element(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    return cgutils.get_item_pointer(
        context, builder, kind, array, [arguments[1]], boundscheck=context.enable_boundscheck
    )


def _atomic_add(_context: Any, array: Any, _index: Any, _amount: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operation = "fadd" if isinstance(array.dtype, types.Float) else "add"
        element = _element(context, builder, signature, arguments)
        return builder.atomic_rmw(operation, element, arguments[2], "seq_cst")

    return array.dtype(array, types.int64, array.dtype), generate


def _atomic_load(_context: Any, array: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        element = _element(context, builder, signature, arguments)
        return builder.load_atomic(element, "seq_cst", array.dtype.bitwidth // 8)

    return array.dtype(array, types.int64), generate


popcount = cast(Callable[[int], int], intrinsic(_popcount))
lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))
"""The index of the lowest bit that is set, or 64."""
shift_right = cast(Callable[[int, int], int], intrinsic(_shift_right))
"""A shift that brings in zeros. Unsigned integers would, but they turn sums into floats."""
wrapping_multiply = cast(Callable[[int, int], int], intrinsic(_wrapping_multiply))
"""The low 64 bits of a product. The optimiser takes it that `*` never overflows."""
atomic_add = cast(Callable[[Array[Any], int, float], int], intrinsic(_atomic_add))
"""Add to `array[index]`, and return what it held before."""
atomic_load = cast(Callable[[Array[Any], int], int], intrinsic(_atomic_load))
"""Read `array[index]` afresh, even inside a loop."""
