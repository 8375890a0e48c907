import gc
import os
import sys
from pathlib import Path

import pytest

from goterm.jit.cache import cache_root

WRITING = os.O_WRONLY | os.O_RDWR
CHANGES = {"os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.rename": 2}  # and their paths


class Fence:
    """While it has folders, this process can change no file outside them."""

    def __init__(self):
        self.folders = ()
        sys.addaudithook(self._check)  # a hook cannot be removed, so one serves every test

    def _check(self, event, arguments):
        if not self.folders:
            return
        count = bool(arguments[2] & WRITING) if event == "open" else CHANGES.get(event, 0)
        for name in arguments[:count]:
            if not isinstance(name, int) and not self._allows(Path(os.fsdecode(name)).resolve()):
                raise PermissionError("it is outside the test's folder")

    def _allows(self, path):
        harmless = "__pycache__" in path.parts or path.is_char_device()
        return harmless or any(map(path.is_relative_to, self.folders))


@pytest.fixture(scope="session")
def fence():
    return Fence()


@pytest.fixture(autouse=True)
def confined(fence, tmp_path, tmp_path_factory, monkeypatch, pytestconfig):
    """Keys can name any file, so every test works in its own folder, and can write only there."""
    monkeypatch.chdir(tmp_path)
    fence.folders = (tmp_path_factory.getbasetemp(), cache_root().resolve())
    if pytestconfig.getoption("--snapshot-update"):
        fence.folders += (Path(__file__).resolve().with_name("__snapshots__"),)
    yield
    fence.folders = ()


@pytest.fixture(autouse=True)
def few_collections():
    """Textual makes many small objects, and collecting them often takes a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    yield
    gc.set_threshold(*usual)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """No compiler runs beside a test: kernels that it needs are compiled when they are called."""
    monkeypatch.setattr("goterm.tui.state.workers.COMPILER.compile_engine", lambda: iter(()))
    monkeypatch.setattr("goterm.tui.state.background_analysis.SETTLING_SECONDS", 0)
