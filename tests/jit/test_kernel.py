import ast
import importlib
import os
from typing import Annotated

import numpy as np
import pytest

from goterm.jit.cache import SOURCE_ROOT
from goterm.jit.intrinsics import atomic_add, atomic_load, lowest_bit, popcount, shift_right
from goterm.jit.kernel import Kernel, entry_point, kernel
from goterm.jit.records import Array, Int16, Int16s, Int32s, Record


class Cell(Record):
    weight: Int16


class Row(Record):
    cells: Annotated[Array[Cell], 3]
    totals: Annotated[Int32s, 2]


@entry_point
def add_up(row: Row) -> tuple[int, int]:
    for index in range(3):
        atomic_add(row.totals, 1, row.cells[index].weight)
    return atomic_load(row.totals, 1), len(row.cells)


@entry_point
def bit_facts(bits: int) -> tuple[int, int, int]:
    return popcount(bits), lowest_bit(bits), shift_right(bits, 60)


@entry_point
def chain_length(links: Int16s, start: int) -> int:
    return 0 if start < 0 else 1 + chain_length(links, links[start])


@kernel
def halved(number: int) -> float:
    if number < 0:
        raise ValueError("negative")
    return number / 2


@entry_point
def mixed(number: int, bound: float, wanted: bool) -> tuple[bool, float]:
    return (halved(number) < bound) == wanted, halved(number)


def test_records_nest_and_are_shared_with_python():
    row = Row.new()
    row.cells[0].weight, row.cells[2].weight = 5, 7
    assert add_up(row) == (12, 3)
    assert list(row.totals) == [0, 12]


def test_bit_intrinsics():
    assert bit_facts(-8) == (61, 3, 15)


def test_a_kernel_may_call_itself():
    assert chain_length(np.array([2, -1, 1], np.int16), 0) == 3


def test_scalars_keep_their_types():
    answer = mixed(np.int16(3), 2, True)
    assert answer == (True, 1.5)
    assert type(answer[0]) is bool


def test_an_exception_passes_up_to_python():
    with pytest.raises(ValueError, match="negative"):
        mixed(-1, 0.0, True)


@pytest.mark.parametrize(
    "links", [np.zeros(4, np.int32), np.zeros((2, 2), np.int16), np.zeros(8, np.int16)[::2]]
)
def test_memory_of_another_layout_is_refused(links):
    with pytest.raises((TypeError, ValueError)):
        chain_length(links, -1)


@pytest.mark.skipif(os.environ.get("NUMBA_BOUNDSCHECK") != "1", reason="needs bounds checks")
def test_an_index_out_of_range_is_caught():
    with pytest.raises(IndexError):
        chain_length(np.array([1], np.int16), 0)


def test_a_field_may_not_hide_an_attribute_of_numpy():
    with pytest.raises(TypeError, match="size"):

        class Sized(Record):
            size: int


def test_the_entry_points_are_the_kernels_that_python_calls():
    """One that is missed would be compiled in the middle of a game, and a spare one for nothing."""
    declared, called = set(), set()
    for source in SOURCE_ROOT.glob("goterm/**/*.py"):
        tree = ast.parse(source.read_text("utf-8"))
        package = source.relative_to(SOURCE_ROOT).parts[1]
        if package not in ("engine", "training", "bench") or "torch" in ast.dump(tree):
            continue
        name = ".".join(source.relative_to(SOURCE_ROOT).with_suffix("").parts)
        members = vars(importlib.import_module(name))
        for statement in tree.body:
            if isinstance(defined := members.get(getattr(statement, "name", "")), Kernel):
                declared |= {defined.name} if defined.is_entry_point else set()
                continue
            for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
                for node in (call.func, *call.args):
                    if isinstance(used := looked_up(node, members), Kernel):
                        called.add(used.name)
    assert called - {"goterm.engine.playout.diamond.swap_colours"} == declared


def looked_up(node, members):
    if isinstance(node, ast.Attribute):
        return getattr(looked_up(node.value, members), node.attr, None)
    return members.get(node.id) if isinstance(node, ast.Name) else None
