"""The types that kernels take: flat arrays, and records declared as annotated classes.

    class Queue(Record):
        points: Annotated[Int16s, 800]
        length: int

A record is a numpy structured scalar. Kernels get it by reference, and read it like a C struct.
"""

from collections.abc import Callable
from functools import cache
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    Self,
    SupportsIndex,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np

from goterm.basics.errors import OutOfMemoryError

T = TypeVar("T")
Operators = dict[tuple[Any, ...], Callable[..., Any]]


class Array(Generic[T]):
    """For type hints only: at run time, a contiguous one-dimensional numpy array."""

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: SupportsIndex) -> T: ...
        @overload
        def __getitem__(self, index: slice) -> Any: ...
        def __getitem__(self, index: Any) -> Any: ...
        def __setitem__(self, index: SupportsIndex | slice, value: Any) -> None: ...
        def __len__(self) -> int: ...
        def __array__(self) -> np.ndarray[Any, Any]: ...


class Buffer(Array[T]):
    """A record's field that refers to an array, so that Python can put a larger one in its place.

    Kernels index it like any array. Python sets it with `attach`, and has to keep the array alive.
    """


Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Float32 = Annotated[float, np.float32]

Int8s = Array[Int8]
Int16s = Array[Int16]
Int32s = Array[Int32]
Int64s = Array[int]
Float32s = Array[Float32]
Float64s = Array[float]

# How numba holds an array in memory.
_BUFFER = ("meminfo", "parent", "items", "item_bytes", "address", "length", "stride")
CACHE_LINE = 64  # bytes; a vector that lies across two takes twice as long to load
_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}


class Record:
    """Fields are scalars, records, Buffers, or arrays as `Annotated[Array[...], LENGTH]`."""

    def __init_subclass__(cls) -> None:
        for name in cls.__annotations__:
            if hasattr(np.record, name) or hasattr(np.recarray, name):
                raise TypeError(f"{cls.__name__}.{name} collides with an attribute of numpy's")

    @classmethod
    def new(cls) -> Self:
        """One record, filled with zeros."""
        return cls.array(1)[0]

    @classmethod
    def array(cls, length: int) -> Array[Self]:
        """Many records, filled with zeros. Memory is taken only as they are written.

        Raises OutOfMemoryError.
        """
        try:
            return cast(Array[Self], aligned_zeros(length, dtype_of(cls)).view(np.recarray))
        except MemoryError:  # numpy's message would list every field
            raise OutOfMemoryError from None


class Vector(Record):
    """A record of one array, which kernels keep in vector registers and treat as a value.

    A record's field can hold one; like any nested record, the field is a reference until an
    operation reads it. Each table gives the instructions for some of Python's operators, as
    functions of llvmlite's builder and the operands.
    """

    COMBINATIONS: ClassVar[Operators] = {}  # two of them give a third
    COMPARISONS: ClassVar[Operators] = {}
    TRUTHS: ClassVar[Operators] = {}


def aligned_zeros(length: int, dtype: np.dtype[Any]) -> np.ndarray[Any, Any]:
    """An array that starts on a cache line."""
    size = length * dtype.itemsize
    room = np.zeros(size + CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % CACHE_LINE :][:size].view(dtype)


def aligned_copy(values: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    copy = aligned_zeros(len(values), values.dtype)
    copy[:] = values
    return copy


def as_array(values: np.ndarray[Any, Any]) -> Array[Any]:
    """A flat view of a contiguous numpy array, to hand to a kernel."""
    return cast(Array[Any], values.reshape(-1, copy=False))


def attach(record: Record, field: str, array: np.ndarray[Any, Any]) -> None:
    """Make a Buffer field refer to `array`. No kernel may be using the record."""
    items, step = len(array), array.itemsize
    setattr(record, field, (0, 0, items, step, array.ctypes.data, items, step))


def fields_of(record: type[Record]) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hint for name, hint in hints.items() if get_origin(hint) is not ClassVar}


def hints_of(function: Callable[..., Any]) -> list[Any]:
    """The types of a function's parameters, and then that of its result."""
    return list(get_type_hints(function, include_extras=True).values())


def _dtype_of(hint: Any) -> np.dtype[Any]:
    """The memory layout of a scalar, a record or an array field."""
    if hint in _SCALARS:
        return np.dtype(_SCALARS[hint])
    if get_origin(hint) is Buffer:
        return np.dtype([(name, np.int64) for name in _BUFFER], align=True)
    if get_origin(hint) is Annotated:
        base, detail = get_args(hint)
        if get_origin(base) is Array:
            return np.dtype((dtype_of(get_args(base)[0]), (detail,)))
        return cast(np.dtype[Any], np.dtype(detail))
    if isinstance(hint, type) and issubclass(hint, Record):
        return _layout_of(hint)
    raise TypeError(f"kernels cannot take {hint}")


def _layout_of(record: type[Record]) -> np.dtype[Any]:
    """As in C, with each vector at the start of a cache line."""
    fields, offsets, end = fields_of(record), [], 0
    for field in fields.values():
        offsets.append(end + -end % _alignment_of(field))
        end = offsets[-1] + dtype_of(field).itemsize
    formats, size = list(map(dtype_of, fields.values())), end + -end % _alignment_of(record)
    layout: Any = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size}
    return cast(np.dtype[Any], np.dtype(layout, align=True))


def _alignment_of(hint: Any) -> int:
    if get_origin(hint) is Annotated and get_origin(array := get_args(hint)[0]) is Array:
        return _alignment_of(get_args(array)[0])
    if isinstance(hint, type) and issubclass(hint, Vector):
        return CACHE_LINE
    if isinstance(hint, type) and issubclass(hint, Record):
        return max(map(_alignment_of, fields_of(hint).values()))
    return dtype_of(hint).alignment


dtype_of: Callable[[Any], np.dtype[Any]] = cache(_dtype_of)
