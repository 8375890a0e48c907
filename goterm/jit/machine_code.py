"""From LLVM's code to this processor's, and into memory. llvmlite is imported on first use."""

import os
import threading
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

_LOADING = threading.Lock()


class Processor(NamedTuple):
    name: str
    features: str  # LLVM's, as "+avx2,-avx512f"

    def has(self, feature: str) -> bool:
        return f"+{feature}" in self.features.split(",")


@cache
def processor() -> Processor:
    """The one to compile for. numba's two variables choose another than this machine's."""
    name, features = os.environ.get("NUMBA_CPU_NAME"), os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        features = "" if name else _llvm().get_host_cpu_features().flatten()
    return Processor(name or _llvm().get_host_cpu_name(), features)


def simplify(symbol: str, assembly: Iterable[str]) -> bytes:
    """One kernel's bitcode, tidied once here so that each unit that links it has less to do."""
    module = _joined(map(_llvm().parse_assembly, assembly), {symbol})
    passes = _llvm().create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.add_instruction_combine_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, _pass_builder())
    return bytes(module.as_bitcode())


def link(entries: dict[str, str], kernels: Iterable[bytes]) -> bytes:
    """An object file that exports each of `entries`, whose values are their assembly."""
    modules = [*map(_llvm().parse_assembly, entries.values()), *map(_llvm().parse_bitcode, kernels)]
    module, builder = _joined(modules, set(entries)), _pass_builder()
    builder.getModulePassManager().run(module, builder)
    return bytes(_target_machine().emit_object(module))


def address_of(code: bytes, symbol: str) -> int:
    with _LOADING:
        return int(_loaded(code).get_function_address(symbol))


@cache
def _loaded(code: bytes) -> Any:
    llvm = _llvm()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def _joined(modules: Iterable[Any], exported: set[str]) -> Any:
    """All else becomes internal, so that LLVM may inline it, simplify its calls, and drop it."""
    whole, *rest = modules
    for module in rest:
        whole.link_in(module)
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in exported:
            value.linkage = "internal"
    whole.data_layout = str(_target_machine().target_data)
    return whole


def _pass_builder() -> Any:
    options = _llvm().create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    return _llvm().create_pass_builder(_target_machine(), options)


def _target_machine() -> Any:
    target = _llvm().Target.from_triple(_llvm().get_process_triple())
    reloc = "static" if target.name.startswith("x86") else "default"
    name, features = processor()
    return target.create_target_machine(name, features, 3, reloc, "jitdefault", jit=True)


@cache
def _llvm() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm
