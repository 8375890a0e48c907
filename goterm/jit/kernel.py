"""The `@kernel` decorator: one signature from the type hints, compiled on first use, cached.

A kernel releases the GIL and cannot allocate. It may call itself, but two may not call each other.
An index may not be negative. Set NUMBA_BOUNDSCHECK=1 to have every index checked.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeVar, get_args, get_origin, get_type_hints, overload

import numba
from numba.core import errors, types, typing
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.extending import lower_cast

from goterm.jit.cache import KernelCache
from goterm.jit.indexing import KernelCompiler
from goterm.jit.records import Array, dtype_of

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "_nrt": False,  # no reference counts in inner loops
    "error_model": "numpy",  # no test for zero before each division
    "no_cfunc_wrapper": True,
    "boundscheck": None,
}


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, inline: bool = False, fastmath: bool = False) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, inline: bool = False, fastmath: bool = False) -> Any:
    """Compile a function whose hints are scalars, records, arrays or tuples of scalars."""
    decorate = partial(Kernel, options={**_OPTIONS, "forceinline": inline, "fastmath": fastmath})
    return decorate(function) if function else decorate


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A numba dispatcher that converts its arguments, where numba's would compile another copy.

    Nothing is compiled or loaded at import. A cached kernel holds the code of all that it calls,
    so a warm start reads one file for each kernel that Python calls.
    """

    # numba's own recursion leaves unresolved symbols in the cache, so it is never told of any.
    is_compiling = False

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=options, pipeline_class=KernelCompiler)
        self._cache = KernelCache(function)

    @cached_property
    def declared(self) -> Any:
        hints = get_type_hints(self.py_func, include_extras=True)
        result = _numba_type(hints.pop("return"))
        return result(*map(_numba_type, hints.values()))

    def compile(self, _signature: Any = None) -> Any:
        with global_compiler_lock:
            if self._can_compile:
                super().compile(self.declared)
                self.disable_compile()
            return self.overloads[self.declared.args].entry_point

    def _compile_for_args(self, *_arguments: Any) -> Any:
        self.compile()
        return self

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        parameters, arguments = self._compiler.fold_argument_types(arguments, keywords)
        if not self._compiling_counter:
            self.compile()
        elif self.typingctx.callstack[0].func_id.func is not self.py_func:
            raise errors.TypingError(f"{self.__name__} is part of a mutual recursion")
        template = typing.make_concrete_template(self.__name__, self.__name__, [self.declared])
        return template, parameters, arguments, {}

    def get_overload(self, arguments: Any) -> Any:
        if not self._compiling_counter:
            return super().get_overload(arguments)
        key = object()
        self.targetctx.insert_func_defn([(_call_self, key, arguments)])
        return key


def _call_self(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    status, result = context.call_conv.call_function(
        builder, builder.function, signature.return_type, signature.args, arguments
    )
    with builder.if_then(status.is_error, likely=False):
        context.call_conv.return_status_propagate(builder, status)
    return result


def _numba_type(hint: Any) -> Any:
    if hint is type(None):
        return types.none
    if hasattr(hint, "numba_type"):
        return hint.numba_type()
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(hint)])
    if get_origin(hint) is Array:
        return numba.from_dtype(dtype_of(get_args(hint)[0]))[::1]
    return numba.from_dtype(dtype_of(hint))


def _pass_field_as_array(_context: Any, _builder: Any, _old: Any, _new: Any, value: Any) -> Any:
    return value


# An array field has an array's layout, but numba lacks the conversion.
lower_cast(types.NestedArray, types.Array)(_pass_field_as_array)
