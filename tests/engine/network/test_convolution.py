"""Each processor's convolution, against numpy's."""

import os
import re
import subprocess
import sys

import llvmlite.binding as llvm
import numpy as np
import pytest
from llvmlite import ir

from goterm.bench.network import NARROWER, can_run, variables
from goterm.engine.network import tile
from goterm.engine.network.convolution import Layer, Scratch, convolve, laid_out
from goterm.engine.network.features import CELLS
from goterm.engine.network.weights import GROUP
from goterm.jit.cache import SOURCE_ROOT
from goterm.jit.machine_code import Processor
from goterm.jit.records import attach
from tests.engine.network.plain import convolution

X86 = {
    "AVX512_VNNI": Processor("cascadelake", "+avx512f,+avx512bw,+avx512vl,+avx512vnni"),
    "AVX_VNNI": Processor("alderlake", "+avx2,+avxvnni"),
    **NARROWER,
    "NEON": Processor("x86-64", ""),  # with no features known, it stands in for ARM
}
VECTOR_ON_THE_STACK = re.compile(r"mm\d+, .*\(%rsp\)|\bq\d+, \[sp.*")
WIDTHS = (25, 2, 3, 4, 5, 6, 7, 9, 19)  # tiles and bands overshoot by many different amounts


def board_in(values, width):
    """A view of the board's points within the network's grid, as [row, column, group, channel]."""
    grid = values[:, : (width + 2) * (width + 1)].reshape(-1, width + 2, width + 1, GROUP)
    return np.moveaxis(grid[:, 1:-1, 1:], 0, 2)


def error_of(width, inputs, outputs, kept, scratch, extreme=0):
    """The inputs are whole numbers up to 255, so nothing is lost in rounding them.

    An `extreme` of 1 or -1 makes every product the largest that there can be, with that sign.
    """
    dice = np.random.default_rng(width)
    source = dice.integers(256, size=(inputs, CELLS, GROUP)).astype(np.float32)
    board_in(source, width)[0, 0, 0, 0] = 255
    target = dice.random((outputs, CELLS, GROUP), np.float32)
    whole = dice.integers(-127, 128, (3, 3, inputs * GROUP, outputs * GROUP))
    scales, bias = dice.random((2, outputs * GROUP), np.float32) * np.float32([[1e-5], [1]])
    if extreme:
        source[:], whole[:], scales = 255, 127 * extreme, scales * extreme / 100
    layer, packed = Layer.new(), laid_out(whole)
    layer.groups = inputs
    for name, array in (("weights", packed), ("scales", scales), ("bias", bias)):
        attach(layer, name, array)

    def on_the_board(values):
        return board_in(values, width).reshape(width, width, -1)

    sums = convolution(on_the_board(source), whole * scales, bias) + kept * on_the_board(target)
    convolve(source.ravel(), layer, kept, target.ravel(), scratch, width)
    return np.abs(on_the_board(target) - sums.clip(0)).max()


def largest_error():
    scratch, layers = Scratch.new(), [(2, 3, 0.0), (3, 3, 1.0), (8, 8, 1.0)]
    errors = [error_of(width, *layer, scratch) for width in WIDTHS for layer in layers]
    return np.max(errors + [error_of(9, 8, 8, 0.0, scratch, extreme) for extreme in (1, -1)])


def test_this_processors_convolution_agrees_with_numpy():
    assert largest_error() < 1e-4


@pytest.mark.parametrize("name", X86)
def test_a_chosen_processor_gets_its_own_tile_which_agrees_with_numpy(name):
    if not can_run(X86[name]):
        pytest.skip(f"this processor lacks {name}")
    child = subprocess.run(
        [sys.executable, "-m", "tests.engine.network.test_convolution"],
        env=os.environ | variables(X86[name]),
        cwd=SOURCE_ROOT,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    chosen, error = child.stdout.splitlines()
    assert chosen == str(getattr(tile, name))
    assert float(error) < 1e-4


def assembly_of(shape, triple, target):
    module, floats, index = ir.Module(), ir.FloatType().as_pointer(), ir.IntType(64)
    kinds = [floats, index, index, index, floats, floats, floats, ir.FloatType(), floats]
    function = ir.Function(module, ir.FunctionType(ir.VoidType(), kinds), "tile")
    builder = ir.IRBuilder(function.append_basic_block())
    writer = tile.TileWriter(builder, shape)
    writer.finish(writer.sums(*function.args[:5]), *function.args[5:])
    builder.ret_void()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(*target, opt=3)
    module.triple = triple
    parsed = llvm.parse_assembly(str(module))
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(parsed, passes)
    return machine.emit_assembly(parsed)


@pytest.mark.parametrize("name", X86)
def test_a_tile_fits_in_its_processors_registers(name):
    arm = "aarch64-linux-gnu", Processor("generic", "")
    target = arm if name == "NEON" else ("x86_64-linux-gnu", X86[name])
    assembly = assembly_of(getattr(tile, name), *target)
    first, *_, last = re.finditer(r"fmla|vpdpbusd|pmaddwd", assembly)
    assert not VECTOR_ON_THE_STACK.findall(assembly[first.start() : last.end()])


if __name__ == "__main__":
    print(tile.own_tile(), largest_error(), sep="\n")
