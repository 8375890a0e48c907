"""What `jit/lowering.py` needs of numba beyond its public API. After an upgrade, start here."""

import inspect
import pkgutil

import pytest

PRIVATE = {  # each name, with the parameters that we pass
    "numba.core.base:BaseContext.cast": "builder val fromty toty",
    "numba.core.base:BaseContext.make_array": "typ",
    "numba.core.base:BaseContext.populate_array": "arr",
    "numba.core.base:BaseContext.push_code_library": "lib",
    "numba.core.callconv:CPUCallConv.call_function": "builder callee resty argtys args",
    "numba.core.callconv:CPUCallConv.get_function_type": "restype argtypes",
    "numba.core.callconv:CPUCallConv.return_status_propagate": "builder status",
    "numba.core.cgutils:get_item_pointer": "context builder aryty ary inds wraparound boundscheck",
    "numba.core.compiler:CompilerBase": "typingctx targetctx library args return_type flags locals",
    "numba.core.compiler:CompilerBase.compile_extra": "func",
    "numba.core.compiler_machinery:register_pass": "mutates_CFG analysis_only",
    "numba.core.cpu:CPUContext.post_lowering": "mod library",
    "numba.core.funcdesc:PythonFunctionDescriptor.from_specialized_function": (
        "func_ir typemap restype calltypes mangler inline noalias abi_tags"
    ),
    "numba.core.lowering:Lower": "context library fndesc func_ir metadata",
    "numba.core.lowering:Lower.lower_normal_function": "fndesc",
    "numba.core.typed_passes:NopythonTypeInference": "",
    "numba.core.typed_passes:PreLowerStripPhis": "",
    "numba.core.typing.templates:infer_global": "",
    "numba.core.untyped_passes:FixupArgs": "",
    "numba.core.untyped_passes:GenericRewrites": "",
    "numba.core.untyped_passes:IRProcessing": "",
    "numba.core.untyped_passes:ReconstructSSA": "",
    "numba.core.untyped_passes:TranslateByteCode": "",
}


@pytest.mark.parametrize("name", PRIVATE)
def test_numba_still_has(name):
    wanted = PRIVATE[name].split()
    found = inspect.signature(pkgutil.resolve_name(name)).parameters
    assert [each for each in found if each != "self"][: len(wanted)] == wanted


def test_a_library_still_lists_the_helpers_that_it_needs():
    from numba.core.registry import cpu_target

    assert cpu_target.target_context.codegen().create_library("any")._linking_libraries == []


def test_an_exception_still_starts_with_the_address_and_length_of_its_pickle():
    from numba.core.callconv import excinfo_t

    address, length = excinfo_t.elements[:2]
    assert address.is_pointer
    assert length.width == 32


def test_no_other_file_imports_numba():
    from goterm.jit.cache import SOURCE_ROOT

    sources = SOURCE_ROOT.glob("goterm/**/*.py")
    users = [s.name for s in sources if {b"import numba", b"from numba"} & beginnings(s)]
    assert users == ["lowering.py"]


def beginnings(source):
    return {line.strip()[:end] for line in source.read_bytes().splitlines() for end in (10, 12)}
