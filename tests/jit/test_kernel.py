import os
import subprocess
import sys
from typing import Annotated

import numpy as np
import pytest

from goterm.jit.folders import SOURCE_ROOT, _with_imports
from goterm.jit.intrinsics import atomic_add, atomic_load, lowest_bit, popcount, shift_right
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int16, Int16s, Int32s, Record


class Cell(Record):
    weight: Int16


class Row(Record):
    cells: Annotated[Array[Cell], 3]
    totals: Annotated[Int32s, 2]


@kernel
def add_up(row: Row) -> tuple[int, int]:
    for index in range(3):
        atomic_add(row.totals, 1, row.cells[index].weight)
    return atomic_load(row.totals, 1), len(row.cells)


@kernel
def bit_facts(bits: int) -> tuple[int, int, int]:
    return popcount(bits), lowest_bit(bits), shift_right(bits, 60)


@kernel
def chain_length(links: Int16s, start: int) -> int:
    return 0 if start < 0 else 1 + chain_length(links, links[start])


def test_records_nest_and_are_shared_with_python():
    row = Row.new()
    row.cells[0].weight, row.cells[2].weight = 5, 7
    assert add_up(row) == (12, 3)
    assert list(row.totals) == [0, 12]


def test_bit_intrinsics():
    assert bit_facts(-8) == (61, 3, 15)


def test_a_self_call_converts_its_arguments_and_leaves_no_symbol_unresolved():
    assert chain_length(np.array([2, -1, 1], np.int16), 0) == 3
    assert len(chain_length.signatures) == 1
    for stored in chain_length._cache._folder.iterdir():
        assert b"numba.unresolved" not in stored.read_bytes()


def test_a_field_may_not_hide_an_attribute_of_numpy():
    with pytest.raises(TypeError, match="size"):

        class Sized(Record):
            size: int


def test_the_cache_key_covers_the_files_of_callees():
    sources = _with_imports(SOURCE_ROOT / "goterm/engine/board/light_playout.py")
    assert {"board.py", "points.py", "intrinsics.py"} <= {source.name for source in sources}


def run_kernel(cache, **environment):
    code = "from goterm.engine.board.points import opponent as k; print(k(1), len(k._cache_hits))"
    environment = {**os.environ, "GOTERM_CACHE": str(cache), **environment}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=environment, cwd=SOURCE_ROOT, text=True).split()


def test_the_cache_is_used_and_a_damaged_file_is_rebuilt(tmp_path):
    assert run_kernel(tmp_path) == ["2", "0"]
    (stored,) = tmp_path.glob("kernels/*/opponent-*")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert run_kernel(tmp_path) == ["2", "0"]
    assert run_kernel(tmp_path) == ["2", "1"]


def test_without_a_cache_folder_a_temporary_one_serves(tmp_path):
    (tmp_path / "file").touch()
    assert run_kernel(tmp_path / "file", TMPDIR=str(tmp_path)) == ["2", "0"]
    assert list(tmp_path.glob("goterm-kernels-*/*/opponent-*"))
