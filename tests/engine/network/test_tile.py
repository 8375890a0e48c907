"""Each processor's convolution, against numpy's."""

import os
import platform
import re
import subprocess
import sys
from typing import Any

import llvmlite.binding as llvm
import numpy as np
import pytest
from llvmlite import ir

from goterm.bench.network import NARROWER, can_run, variables
from goterm.engine.network import tile
from goterm.engine.network.features import CELLS
from goterm.engine.network.forward import convolve
from goterm.engine.network.weights import CHANNELS, PLANES
from goterm.jit.cache import SOURCE_ROOT
from goterm.jit.kernel import intrinsic, kernel
from goterm.jit.machine_code import Processor, processor
from goterm.jit.records import Float32s

X86 = {
    "AVX512": Processor("x86-64-v4", "+avx512f,+avx512bw,+avx512dq,+avx512vl"),
    "AVX2": NARROWER["AVX2"],
    "AVX": Processor("sandybridge", "+avx"),
    "SSE": NARROWER["SSE"],
}
VECTOR_ON_THE_STACK = re.compile(r"mm\d+, .*\(%rsp\)|\bq\d+, \[sp.*")
WIDTHS = (2, 3, 4, 5, 6, 7, 9, 19, 25)  # the last tile overshoots by many different amounts


def board_in(cells, width):
    """A view of the board's points within the network's grid, as [row, column, channel]."""
    grid = cells[: (width + 2) * (width + 1)].reshape(width + 2, width + 1, -1)
    return grid[1:-1, 1:]


def random_layer(width, depth):
    """A source, weights, a bias and a target; and the target as it should be afterwards."""
    normal = np.random.default_rng(width).normal
    source, target = (np.zeros((CELLS, each), np.float32) for each in (depth, CHANNELS))
    for cells in (source, target):
        board_in(cells, width)[:] = normal(size=board_in(cells, width).shape)
    weights = normal(size=(3, 3, depth, CHANNELS)).astype(np.float32)
    bias = normal(size=CHANNELS).astype(np.float32)

    padded = np.pad(board_in(source, width).astype(float), ((1, 1), (1, 1), (0, 0)))
    total = board_in(target, width).astype(float) + bias
    for row, column in np.ndindex(3, 3):
        total += padded[row : row + width, column : column + width] @ weights[row, column]
    expected = np.zeros(target.shape)
    board_in(expected, width)[:] = total.clip(0)
    return source, weights, bias, target, expected


def largest_error():
    """Over the whole grid, since the border round the board has to stay zero."""
    errors = []
    for width in WIDTHS:
        for depth in (PLANES, CHANNELS):
            source, weights, bias, target, expected = random_layer(width, depth)
            convolve(source.ravel(), weights.ravel(), bias, target.ravel(), width)
            errors.append(np.abs(target - expected).max())
    return np.max(errors)


def test_this_processors_convolution_agrees_with_numpy():
    assert largest_error() < 1e-3


@pytest.mark.parametrize("name", X86)
def test_a_chosen_processor_gets_its_own_tile_which_agrees_with_numpy(name):
    if not can_run(X86[name]):
        pytest.skip(f"this processor lacks {name}")
    child = subprocess.run(
        [sys.executable, "-m", "tests.engine.network.test_tile"],
        env=os.environ | variables(X86[name]),
        cwd=SOURCE_ROOT,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    chosen, error = child.stdout.splitlines()
    assert chosen == str(getattr(tile, name))
    assert float(error) < 1e-3


@pytest.mark.parametrize("machine", ["aarch64", "arm64", "ARM64"])
def test_arm_gets_its_tile_though_no_features_are_known(machine):
    assert tile.tile_for(Processor("generic", ""), machine) == tile.NEON


@intrinsic
def _arm_tile(
    builder: Any, source: Float32s, weights: Float32s, target: Float32s, depth: int, pitch: int
) -> int:
    return tile.TileWriter(builder, tile.NEON).write(source, weights, target, depth, pitch)


@kernel
def convolve_arm_tile(source: Float32s, weights: Float32s, target: Float32s, pitch: int) -> int:
    return _arm_tile(source, weights, target, CHANNELS, pitch)


def test_the_shape_of_arms_tile_agrees_with_numpy_on_any_processor():
    width = tile.NEON.cells
    source, weights, bias, target, expected = random_layer(width, CHANNELS)
    first_row = board_in(target, width)[0]
    first_row += bias
    assert convolve_arm_tile(source.ravel(), weights.ravel(), first_row.ravel(), width + 1) == width
    assert np.allclose(first_row, board_in(expected, width)[0], atol=1e-3)


def assembly_of(shape, triple, target):
    module, floats, index = ir.Module(), ir.FloatType().as_pointer(), ir.IntType(64)
    function = ir.Function(module, ir.FunctionType(index, [floats] * 3 + [index] * 2), "tile")
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(tile.TileWriter(builder, shape).write(*function.args))
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(*target, opt=3)
    module.triple = triple
    parsed = llvm.parse_assembly(str(module))
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(parsed, passes)
    return machine.emit_assembly(parsed)


@pytest.mark.parametrize("name", [*X86, "NEON"])
def test_a_tile_fits_in_its_processors_registers(name):
    triple = "aarch64-linux-gnu" if name == "NEON" else "x86_64-linux-gnu"
    assembly = assembly_of(getattr(tile, name), triple, X86.get(name, Processor("generic", "")))
    assert re.search(r"fmla|vfmadd|mulps", assembly)
    assert not VECTOR_ON_THE_STACK.findall(assembly)


if __name__ == "__main__":
    print(tile.tile_for(processor(), platform.machine()), largest_error(), sep="\n")
