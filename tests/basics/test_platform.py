"""Windows' branches run here too, where they use nothing that only Windows has."""

import asyncio
import os
import signal
import subprocess
from types import SimpleNamespace

import pytest

from goterm.basics import platform
from tests.programs import PATIENCE


def pretend(monkeypatch, name):
    monkeypatch.setattr(platform, "sys", SimpleNamespace(platform=name))


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("linux", r"my\ engine --name '#1 x' #2", ["my engine", "--name", "#1 x", "#2"]),
        ("win32", r'"C:\My Go\go.exe" -m nets\b6', [r"C:\My Go\go.exe", "-m", r"nets\b6"]),
    ],
)
def test_backslashes_escape_except_on_windows(monkeypatch, name, line, words):
    pretend(monkeypatch, name)
    assert platform.split_words(line) == words


@pytest.mark.parametrize("name", ["linux", "win32"])
def test_a_signal_reaches_the_event_loop(monkeypatch, name):
    async def signalled():
        came = asyncio.Event()
        platform.call_on_signal(asyncio.get_running_loop(), signal.SIGUSR1, came.set)
        signal.raise_signal(signal.SIGUSR1)
        return await asyncio.wait_for(came.wait(), PATIENCE)

    pretend(monkeypatch, name)
    try:
        assert asyncio.run(signalled())
    finally:
        signal.signal(signal.SIGUSR1, signal.SIG_DFL)


def test_killing_a_process_kills_its_children():
    script = f"sleep {2 * PATIENCE} & echo started; wait"
    with subprocess.Popen(
        ["sh", "-c", script], stdout=subprocess.PIPE, **platform.detached()
    ) as sh:
        assert sh.stdout.readline() == b"started\n"
        platform.kill_with_children(sh)
        assert sh.communicate(timeout=PATIENCE) == (b"", None)  # sleep would hold the pipe open


def test_a_folder_is_not_another_users_own(tmp_path, monkeypatch):
    assert platform.is_own_folder(tmp_path)
    other = os.getuid() + 1
    monkeypatch.setattr(os, "getuid", lambda: other)
    assert not platform.is_own_folder(tmp_path)
