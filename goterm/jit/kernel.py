"""The decorators that make kernels, and the call from Python into their machine code.

A kernel's hints are scalars, records, arrays or tuples of scalars. It releases the GIL and cannot
allocate. An index may not be negative. Set NUMBA_BOUNDSCHECK=1 to have every index checked.
"""

import ctypes
import functools
import pickle
import struct
import sys
import threading
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, get_args, get_origin, overload

import numpy as np

from goterm.jit.cache import fingerprint
from goterm.jit.compiler import COMPILER, Unit
from goterm.jit.machine_code import address_of
from goterm.jit.records import Array, dtype_of, hints_of

Function = TypeVar("Function", bound=Callable[..., Any])
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_RESULT_FORMATS = {"b": "?7x", "i": "q", "f": "d"}  # by numpy's kind; each fills 8 bytes
_FAILURE = struct.Struct("qq")  # the address and length of a pickled exception


class Kernel:
    """Nothing is compiled or loaded until Python first calls it."""

    def __init__(self, function: Any, *, inline: bool, fastmath: bool, entry_point: bool) -> None:
        functools.update_wrapper(self, function)
        self.function, self.inline, self.fastmath = function, inline, fastmath
        self.is_entry_point = entry_point
        self.name = f"{function.__module__}.{function.__name__}"
        self._lock = threading.Lock()
        self._call: Callable[..., Any] | None = None
        # Taken now, since an upgrade may replace the source before the first call.
        fingerprint(function.__module__)

    def __call__(self, *arguments: Any) -> Any:
        return (self._call or self.load())(*arguments)

    def load(self) -> Callable[..., Any]:
        """Get the machine code, and wait for the compiler if the cache lacks it."""
        with self._lock:
            if not self._call:
                code = COMPILER.machine_code(self._unit())
                self._call = _caller(self.function, address_of(code, f"{self.name}.entry"))
            return self._call

    def _unit(self) -> Unit:
        """A module's entry points are compiled together, since they share most of their callees."""
        module = self.function.__module__
        if not self.is_entry_point:
            return Unit(module, (self.function.__name__,))
        members = vars(sys.modules[module]).values()
        own = (k for k in members if isinstance(k, Kernel) and k.function.__module__ == module)
        return Unit(module, tuple(sorted(k.function.__name__ for k in own if k.is_entry_point)))


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, inline: bool = False, fastmath: bool = False) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, inline: bool = False, fastmath: bool = False) -> Any:
    """A function for other kernels to call. A test may call it too, and then waits for it."""
    decorate = functools.partial(Kernel, inline=inline, fastmath=fastmath, entry_point=False)
    return decorate(function) if function else decorate


@overload
def entry_point(function: Function, /) -> Function: ...
@overload
def entry_point(
    *, inline: bool = False, fastmath: bool = False
) -> Callable[[Function], Function]: ...
def entry_point(function: Any = None, /, *, inline: bool = False, fastmath: bool = False) -> Any:
    """A kernel that Python calls. Only these get machine code, which holds all that they call."""
    decorate = functools.partial(Kernel, inline=inline, fastmath=fastmath, entry_point=True)
    return decorate(function) if function else decorate


def make_ready(function: Callable[..., Any]) -> None:
    """Load an entry point, so that its first call is as quick as any other."""
    cast(Kernel, function).load()


class Intrinsic:
    def __init__(self, emit: Callable[..., Any]) -> None:
        self.emit = emit


def intrinsic(
    emit: Callable[Concatenate[Any, Parameters], Result],
) -> Callable[Parameters, Result]:
    """A function for kernels, written as LLVM's instructions.

    Its hints are what kernels pass. In their place it gets llvmlite's builder and values, with an
    array as a pointer to its first item.
    """
    return cast(Callable[Parameters, Result], Intrinsic(emit))


def _caller(function: Any, address: int) -> Callable[..., Any]:
    """Python's side of the entry that `lowering.entry` writes."""
    *hints, returned = hints_of(function)
    parameters = [_Parameter(hint) for hint in hints]
    c_types = [c_type for parameter in parameters for c_type in parameter.c_types]
    entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, *c_types)(address)
    several = get_origin(returned) is tuple
    parts = get_args(returned) if several else [] if returned is type(None) else [returned]
    layout = struct.Struct("".join(_RESULT_FORMATS[dtype_of(part).kind] for part in parts))
    room = ctypes.c_char * max(layout.size, _FAILURE.size)

    def call(*arguments: Any) -> Any:
        words: list[Any] = []
        for parameter, argument in zip(parameters, arguments, strict=True):
            words += parameter.words(argument)
        results = room()
        if entry(results, *words):
            kind, details, _ = pickle.loads(ctypes.string_at(*_FAILURE.unpack_from(results)))
            raise kind(*(details or ()))
        values = layout.unpack_from(results)
        return values if several else values[0] if values else None

    return call


class _Parameter:
    """A scalar is passed as itself, a record as its address, and an array with its length too."""

    def __init__(self, hint: Any) -> None:
        self._is_array = get_origin(hint) is Array
        self._dtype = dtype_of(get_args(hint)[0] if self._is_array else hint)
        self._is_scalar = not (self._is_array or self._dtype.names)
        scalar = ctypes.c_double if self._dtype.kind == "f" else ctypes.c_int64
        memory = [ctypes.c_void_p, ctypes.c_int64] if self._is_array else [ctypes.c_void_p]
        self.c_types: list[Any] = [scalar] if self._is_scalar else memory

    def words(self, argument: Any) -> tuple[Any, ...]:
        if self._is_scalar:
            return (float(argument) if self._dtype.kind == "f" else int(argument),)
        dtype = argument.dtype
        if (dtype is not self._dtype and dtype != self._dtype) or argument.ndim != self._is_array:
            raise TypeError(f"a kernel was given {dtype} in place of {self._dtype}")
        self._dtype = dtype  # an equal one, which next time need not be compared field by field
        address = np.frombuffer(argument, np.uint8).ctypes.data
        return (address, len(argument)) if self._is_array else (address,)
