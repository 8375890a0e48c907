"""A compiler pass that makes computed indexes unsigned.

numba tests every signed index, to count negative ones from the end as Python does. Kernels have no
use for that: it slows them, and hides a stray -1 from the bounds check.
"""

from typing import Any

from numba.core import compiler, compiler_machinery, ir, types
from numba.core.typed_passes import NopythonRewrites


class UnsignedIndexes(compiler_machinery.FunctionPass):  # type: ignore[misc]
    _name = "goterm_unsigned_indexes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for statement in block.body:
                access = statement.value if isinstance(statement, ir.Assign) else statement
                if isinstance(access, ir.SetItem) or getattr(access, "op", None) == "getitem":
                    _make_unsigned(state.calltypes, access)
        return True


def _make_unsigned(signatures: Any, access: Any) -> None:
    if signatures[access] is not None:
        array, index, *value = signatures[access].args
        if isinstance(array, types.Array) and isinstance(index, types.Integer):
            signatures[access] = signatures.pop(access).replace(args=(array, types.uintp, *value))


class KernelCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(UnsignedIndexes, NopythonRewrites)
        pipeline.finalize()
        return [pipeline]


compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)(UnsignedIndexes)
