import os
import subprocess
import sys

import pytest

from goterm.basics.errors import GotermError
from goterm.jit.cache import SOURCE_ROOT, _with_imports
from goterm.jit.kernel import kernel

DOUBLE = """
from goterm.jit.kernel import entry_point

@entry_point
def double(number: int) -> int:
    return 2 * number
"""
CALL = """
import sys, doubling
from goterm.jit.compiler import COMPILER
waits = []
COMPILER.watcher = waits.append
{meanwhile}
print(doubling.double(4), "compiled" if waits else "cached", "numba" in sys.modules)
"""


@kernel
def mistyped(number: int) -> int:
    return number.no_such_field


@pytest.fixture
def run(tmp_path):
    (tmp_path / "doubling.py").write_text(DOUBLE)

    def call(meanwhile="", **variables):
        variables = {"GOTERM_CACHE": str(tmp_path), "PYTHONPATH": str(SOURCE_ROOT)} | variables
        command = [sys.executable, "-c", CALL.format(meanwhile=meanwhile)]
        done = subprocess.run(
            command, env=os.environ | variables, cwd=tmp_path, text=True, capture_output=True
        )
        return done.stdout.strip() or done.stderr

    return call


def test_the_cache_is_used_and_a_damaged_file_is_rebuilt(run, tmp_path):
    assert run() == "8 compiled False"
    (stored,) = tmp_path.glob("kernels/doubling-*/double.o")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert run() == "8 compiled False"
    assert run() == "8 cached False"


def test_another_processor_with_the_same_home_compiles_its_own(run):
    assert run() == "8 compiled False"
    assert run(NUMBA_CPU_NAME="generic") == "8 compiled False"
    assert run() == "8 cached False"


def test_without_a_cache_folder_a_temporary_one_serves(run, tmp_path):
    unusable = str(tmp_path / "doubling.py")
    assert run(GOTERM_CACHE=unusable, TMPDIR=str(tmp_path)) == "8 compiled False"
    assert list(tmp_path.glob("goterm-kernels-*/doubling-*/double.o"))


def test_code_that_is_upgraded_under_a_running_program_is_not_mixed_with_the_old(run):
    upgrade = "open('doubling.py', 'a').write('# newer')"
    assert "changed while it was running" in run(upgrade)


def test_a_front_end_that_shows_the_progress_itself_silences_the_watcher(run):
    follow = "COMPILER._engine = []; list(COMPILER.compile_engine())"
    assert run(follow) == "8 cached False"  # compiled, but the watcher was not told


def test_the_cache_key_covers_the_files_of_callees():
    sources = _with_imports(SOURCE_ROOT / "goterm/engine/board/light_playout.py")
    assert {"board.py", "points.py", "intrinsics.py"} <= {source.name for source in sources}


def test_a_kernel_that_cannot_be_compiled_says_why():
    with pytest.raises(GotermError, match="no_such_field"):
        mistyped(1)
