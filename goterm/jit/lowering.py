"""From a kernel's Python to LLVM's assembly. This is the only file that imports numba.

numba is used as a front end alone. Its dispatcher would optimise every kernel together with all
that it calls, and make machine code of each. Going round it needs the names from `numba.core`
below, which are not numba's public API; tests/jit/test_lowering.py says which of them has changed.
"""

import inspect
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, get_args, get_origin

import numba
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, compiler, compiler_machinery, funcdesc, typed_passes, untyped_passes
from numba.core import ir as numba_ir
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.typeconv import Conversion
from numba.core.typing.templates import ConcreteTemplate, infer_global

from goterm.jit.channels import Channels
from goterm.jit.intrinsics import Index, IntegerItem, Item
from goterm.jit.kernel import Intrinsic, Kernel
from goterm.jit.point_set import PointSet
from goterm.jit.records import Array, Buffer, Record, dtype_of, fields_of, hints_of

_VECTORS: tuple[Any, ...] = (PointSet, Channels)
_INT32, _INT64, _BYTES = ir.IntType(32), ir.IntType(64), ir.IntType(8).as_pointer()


def lower(kernel: Kernel) -> tuple[list[str], tuple[str, ...]]:
    """The modules that define the kernel's symbol, and the kernels that it calls by theirs."""
    function = kernel.function
    used = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    callees = {name: each for name, each in used.items() if isinstance(each, Kernel | Intrinsic)}
    names = function.__globals__ | {name: _callable(each) for name, each in callees.items()}
    flags = compiler.Flags()
    flags.nrt = False  # no reference counts in inner loops
    flags.error_model = "numpy"  # no test for zero before each division
    flags.forceinline, flags.fastmath = kernel.inline, kernel.fastmath
    flags.boundscheck = bool(numba.config.BOUNDSCHECK)
    signature = _signature(kernel)
    contexts = cpu_target.typing_context, cpu_target.target_context
    pipeline = _Pipeline(*contexts, None, signature.args, signature.return_type, flags, {})
    pipeline.state.symbol = kernel.name
    assembly = pipeline.compile_extra(FunctionType(function.__code__, names))
    return assembly, tuple(each.name for each in callees.values() if isinstance(each, Kernel))


def entry(kernel: Kernel) -> tuple[str, str]:
    """The symbol and assembly of a C function that calls the kernel, for `kernel._caller`.

    It takes room for the results, and then the arguments. It returns whether the kernel raised.
    """
    context, signature = cpu_target.target_context, _signature(kernel)
    module, symbol = ir.Module(), f"{kernel.name}.entry"
    words = [word for kind in signature.args for word in _c_types(kind)]
    function = ir.Function(module, ir.FunctionType(_INT32, [_INT64.as_pointer(), *words]), symbol)
    builder = ir.IRBuilder(function.append_basic_block())
    results, *rest = function.args
    given = iter(rest)
    arguments = [_from_c(context, builder, kind, given) for kind in signature.args]
    status, result = _call(context, builder, kernel, arguments)

    def store(slot: int, value: Any) -> None:
        pointer = builder.gep(results, [_INT64(slot)])
        builder.store(value, builder.bitcast(pointer, value.type.as_pointer()))

    with builder.if_then(status.is_error):
        exception = builder.load(status.excinfoptr)
        store(0, builder.extract_value(exception, 0))
        store(1, builder.zext(builder.extract_value(exception, 1), _INT64))
        builder.ret(_INT32(1))
    returned = signature.return_type
    if isinstance(returned, types.BaseTuple):
        parts = list(zip(cgutils.unpack_tuple(builder, result), returned, strict=True))
    else:
        parts = [] if returned == types.none else [(result, returned)]
    for slot, (value, kind) in enumerate(parts):
        store(slot, context.cast(builder, value, kind, _widened(kind)))
    builder.ret(_INT32(0))
    return symbol, str(module)


def _widened(scalar: Any) -> Any:
    return types.float64 if isinstance(scalar, types.Float) else types.int64


def _c_types(kind: Any) -> list[Any]:
    if isinstance(kind, types.Number | types.Boolean):
        return [ir.DoubleType() if isinstance(kind, types.Float) else _INT64]
    return [_BYTES, _INT64] if isinstance(kind, types.Array) else [_BYTES]


def _from_c(context: Any, builder: Any, kind: Any, words: Any) -> Any:
    if isinstance(kind, types.Boolean):
        return builder.trunc(next(words), ir.IntType(1))
    if isinstance(kind, types.Number):
        return context.cast(builder, next(words), _widened(kind), kind)
    if isinstance(kind, _VectorType):
        return _load_vector(context, builder, kind.stored, kind, next(words))
    if not isinstance(kind, types.Array):
        return builder.bitcast(next(words), context.get_value_type(kind))
    array = context.make_array(kind)(context, builder)
    step = _INT64(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    data = builder.bitcast(next(words), array.data.type)
    context.populate_array(
        array, data=data, shape=[next(words)], strides=[step], itemsize=step, meminfo=None
    )
    return array._getvalue()


@cache
def _signature(kernel: Kernel) -> Any:
    *parameters, result = map(_numba_type, hints_of(kernel.function))
    return result(*parameters)


@cache
def _numba_type(hint: Any) -> Any:
    if hint is type(None):
        return types.none
    if hint in _VECTORS:
        return _VectorType(hint)
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(hint)])
    return _stored_type(hint)


@cache
def _stored_type(hint: Any) -> Any:
    """The type of a record's field or an array's item."""
    if get_origin(hint) in (Array, Buffer):
        return _stored_type(get_args(hint)[0])[::1]
    dtype = dtype_of(hint)
    if dtype.shape:
        return types.NestedArray(_stored_type(get_args(get_args(hint)[0])[0]), dtype.shape)
    return _RecordType(hint) if dtype.fields else numba.from_dtype(dtype)


class _RecordType(types.Record):  # type: ignore[misc]
    """Unlike numba's own, it may have a Buffer, and it goes by its class's name in an error."""

    def __init__(self, record: type[Record]) -> None:
        layout: Any = dtype_of(record)
        self._layout = layout
        fields = [
            (name, {"type": _stored_type(hint), "offset": layout.fields[name][1]})
            for name, hint in fields_of(record).items()
        ]
        super().__init__(fields, self._layout.itemsize, aligned=True)
        self.name = f"{record.__module__}.{record.__name__}"

    @property
    def dtype(self) -> Any:
        return self._layout


def _call(context: Any, builder: Any, kernel: Kernel, arguments: Any) -> Any:
    signature, convention = _signature(kernel), context.call_conv
    kind = convention.get_function_type(signature.return_type, signature.args)
    callee = cgutils.get_or_insert_function(builder.module, kind, kernel.name)
    return convention.call_function(
        builder, callee, signature.return_type, signature.args, arguments
    )


@cache
def _callable(callee: Kernel | Intrinsic) -> Any:
    """What stands for a kernel or an intrinsic in the code that numba sees."""
    if isinstance(callee, Kernel):
        typer, declared = _kernel_typer(callee), inspect.signature(callee.function).parameters
    else:
        typer, declared = _intrinsic_typer(callee), inspect.signature(callee.emit).parameters
    names = ["context", *list(declared)[isinstance(callee, Intrinsic) :]]
    parameters = [inspect.Parameter(n, inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in names]
    typer.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return extending.intrinsic(typer)


def _kernel_typer(kernel: Kernel) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        status, result = _call(context, builder, kernel, arguments)
        with builder.if_then(status.is_error, likely=False):
            context.call_conv.return_status_propagate(builder, status)
        return result

    def typer(context: Any, *given: Any) -> Any:
        signature = _signature(kernel)
        pairs = zip(given, signature.args, strict=True)
        fits = all(context.can_convert(kind, wanted) is not None for kind, wanted in pairs)
        return (signature, generate) if fits else None

    return typer


def _intrinsic_typer(intrinsic: Intrinsic) -> Callable[..., Any]:
    _, *hints = hints_of(intrinsic.emit)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values: list[Any] = []
        for hint, kind, value in zip(hints, signature.args, arguments, strict=False):
            if isinstance(kind, types.Array):
                array = kind, context.make_array(kind)(context, builder, value)
                value = array[1].data
            elif hint == Index:
                checked = context.enable_boundscheck
                value = cgutils.get_item_pointer(context, builder, *array, [value], False, checked)
            values.append(value)
        result = intrinsic.emit(builder, *values)
        return context.get_dummy_value() if result is None else result

    def typer(_context: Any, *given: Any) -> Any:
        def resolved(hint: Any) -> Any:
            if hint in (Array[Any], Item, IntegerItem):
                return given[0] if hint == Array[Any] else given[0].dtype
            return types.int64 if hint == Index else _numba_type(hint)

        *parameters, result = map(resolved, hints)
        return result(*parameters), generate

    return typer


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _Lowering(compiler_machinery.LoweringPass):  # type: ignore[misc]
    """numba's lowering, without its wrappers, its optimising and its machine code."""

    _name = "goterm_lowering"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        _make_indexes_unsigned(state)
        context = state.targetctx
        library = context.codegen().create_library(state.symbol)
        described = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            state.func_ir,
            state.typemap,
            state.return_type,
            state.calltypes,
            mangler=lambda *_, **__: state.symbol,
            inline=state.flags.forceinline,
            noalias=False,
            abi_tags=(),
        )
        with context.push_code_library(library):
            lowering = Lower(context, library, described, state.func_ir, state.metadata)
            lowering.lower_normal_function(described)
        context.post_lowering(lowering.module, library)
        helpers = dict.fromkeys(library._linking_libraries)  # such as numba's `max`
        state.cr = [str(lowering.module), *(helper.get_llvm_str() for helper in helpers)]
        return True


def _make_indexes_unsigned(state: Any) -> None:
    """numba tests every signed index, to count negative ones from the end as Python does. That
    slows kernels, and hides a stray -1 from the bounds check."""
    for block in state.func_ir.blocks.values():
        for statement in block.body:
            access = statement.value if isinstance(statement, numba_ir.Assign) else statement
            indexes = isinstance(access, numba_ir.SetItem) or getattr(access, "op", "") == "getitem"
            if indexes and (signature := state.calltypes[access]) is not None:
                array, index, *value = signature.args
                if isinstance(array, types.Array) and isinstance(index, types.Integer):
                    del state.calltypes[access]
                    state.calltypes[access] = signature.replace(args=(array, types.uintp, *value))


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Of numba's passes, those that kernels need: they have no closures, generators or `with`."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler_machinery.PassManager("kernel")
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            _Lowering,
        ):
            pipeline.add_pass(each)
        pipeline.finalize()
        return [pipeline]


class _VectorType(types.Type):  # type: ignore[misc]
    """A Vector in registers. It turns into its record, and back, wherever that is needed."""

    def __init__(self, vector: Any) -> None:
        super().__init__(vector.__name__)
        self.stored = _stored_type(vector)
        (array,) = map(dtype_of, fields_of(vector).values())
        item = ir.FloatType() if array.base.kind == "f" else _INT32
        self.llvm_type = ir.VectorType(item, array.shape[0])

    def can_convert_from(self, _context: Any, other: Any) -> Any:
        return Conversion.promote if other == self.stored else None

    def can_convert_to(self, _context: Any, other: Any) -> Any:
        return Conversion.safe if other == self.stored else None

    def unify(self, _context: Any, other: Any) -> Any:
        return self if other == self.stored else None


def _load_vector(_context: Any, builder: Any, _old: Any, new: Any, stored: Any) -> Any:
    return builder.load(builder.bitcast(stored, new.llvm_type.as_pointer()), align=4)


def _store_vector(context: Any, builder: Any, _old: Any, new: Any, value: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, value), context.get_value_type(new))


def _define_operator(function: Any, signature: Any, emit: Callable[..., Any]) -> None:
    infer_global(function)(type("Operator", (ConcreteTemplate,), {"cases": [signature]}))
    extending.lower_builtin(function, *signature.args)(lambda _c, b, _s, sets: emit(b, *sets))


def _define_types() -> None:
    extending.register_model(_RecordType)(extending.models.RecordModel)
    extending.register_model(_VectorType)(
        lambda manager, kind: extending.models.PrimitiveModel(manager, kind, kind.llvm_type)
    )
    # An array field has an array's layout, but numba lacks the conversion.
    extending.lower_cast(types.NestedArray, types.Array)(lambda _c, _b, _old, _new, value: value)
    for vector in _VECTORS:
        kind = _numba_type(vector)
        extending.lower_cast(kind.stored, kind)(_load_vector)
        extending.lower_cast(kind, kind.stored)(_store_vector)
        for operators, signature in (
            (vector.COMBINATIONS, kind(kind, kind)),
            (vector.COMPARISONS, types.boolean(kind, kind)),
            (vector.TRUTHS, types.boolean(kind)),
        ):
            for functions, emit in operators.items():
                for function in functions:
                    _define_operator(function, signature, emit)
    cpu_target.target_context.refresh()


_define_types()
