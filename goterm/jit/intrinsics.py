# mypy: disable-error-code="no-any-return"
"""Machine instructions that numba does not offer. They can be called from kernels only."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from llvmlite import ir

from goterm.jit.kernel import intrinsic
from goterm.jit.records import Array

Index = Annotated[Any, "index"]
"""Into the array before it. An intrinsic gets a pointer to that item."""
Item = Annotated[Any, "item"]
"""Whatever the intrinsic's array holds."""
IntegerItem = Annotated[int, "item"]
"""The same, where callers use only integers."""

_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA = 0, 3, 1


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Call one of LLVM's own functions."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, arguments)


def variable(builder: Any, value: Any) -> Any:
    """A pointer to a new variable. Made at the function's start, it is kept in a register."""
    with builder.goto_entry_block():
        pointer = builder.alloca(value.type)
    builder.store(value, pointer)
    return pointer


@contextmanager
def counting(builder: Any, stop: Any) -> Iterator[Any]:
    """A loop from 0 up to `stop`, which has to be positive."""
    counter, body = variable(builder, stop.type(0)), builder.append_basic_block()
    builder.branch(body)
    builder.position_at_end(body)
    index = builder.load(counter)
    yield index
    following, end = builder.add(index, stop.type(1)), builder.append_basic_block()
    builder.store(following, counter)
    builder.cbranch(builder.icmp_signed("<", following, stop), body, end)
    builder.position_at_end(end)


@intrinsic
def popcount(builder: Any, bits: int) -> int:
    return builder.ctpop(bits)


@intrinsic
def lowest_bit(builder: Any, bits: int) -> int:
    """The index of the lowest bit that is set, or 64."""
    return builder.cttz(bits, ir.IntType(1)(0))


@intrinsic
def shift_right(builder: Any, bits: int, places: int) -> int:
    """A shift that brings in zeros. Unsigned integers would, but they turn sums into floats."""
    return builder.lshr(bits, places)


@intrinsic
def wrapping_multiply(builder: Any, left: int, right: int) -> int:
    """The low 64 bits of a product. The optimiser takes it that `*` never overflows."""
    return builder.mul(left, right)


@intrinsic
def atomic_add(builder: Any, _array: Array[Any], item: Index, amount: Item) -> IntegerItem:
    """Add to `array[index]`, and return what it held before."""
    operation = "add" if isinstance(amount.type, ir.IntType) else "fadd"
    return builder.atomic_rmw(operation, item, amount, "seq_cst")


@intrinsic
def atomic_swap(builder: Any, _array: Array[Any], item: Index, value: Item) -> IntegerItem:
    """Set `array[index]`, and return what it held. Other threads see all earlier writes first."""
    return builder.atomic_rmw("xchg", item, value, "seq_cst")


@intrinsic
def atomic_load(builder: Any, _array: Array[Any], item: Index) -> IntegerItem:
    """Read `array[index]` afresh, even inside a loop."""
    kind = item.type.pointee
    width = kind.width if isinstance(kind, ir.IntType) else 32 << isinstance(kind, ir.DoubleType)
    return builder.load_atomic(item, "seq_cst", width // 8)


@intrinsic
def prefetch(builder: Any, array: Array[Any], index: int) -> None:
    """Start to fetch `array[index]`, of a table too large for the processor's caches."""
    address = builder.bitcast(builder.gep(array, [index]), ir.IntType(8).as_pointer())
    manner = map(ir.IntType(32), (_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA))
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), address, *manner)
