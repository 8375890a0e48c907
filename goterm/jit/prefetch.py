"""A hint to the processor, for tables that are too large for its caches. For kernels only."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from goterm.jit.records import Array

_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA = 0, 3, 1


def _prefetch(_context: Any, array: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        manner = map(cgutils.int32_t, (_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA))
        builder.call(hint, [address, *manner])
        return context.get_dummy_value()

    return types.none(array, types.int64), generate


prefetch = cast(Callable[[Array[Any], int], None], intrinsic(_prefetch))
"""Start to fetch `array[index]`, without waiting for it."""
