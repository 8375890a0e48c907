"""However goterm is ended in the middle of its work, it goes without a traceback."""

import os
import signal
import time

import pytest

from tests.programs import PATIENCE, start_goterm

ENDLESS = ["--playouts=100000000", "--threads=2", "--boardsize=7"]


def end(process, number):
    process.send_signal(number)
    assert process.wait(PATIENCE) == 128 + number
    assert all("compiling the engine" in line for line in process.stderr if line.strip())


def await_line(process, start):
    while not (line := process.stdout.readline()).startswith(start):
        assert line, process.stderr.read()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
def test_a_signal_during_a_search_keeps_the_game(number, tmp_path):
    with start_goterm("--mode", "gtp", "-o", tmp_path / "kept.sgf", *ENDLESS) as process:
        process.stdin.write("play b d4\nlz-analyze w 10\n")
        await_line(process, "info move")
        end(process, number)
    assert ";B[dd]" in (tmp_path / "kept.sgf").read_text()


def test_goguis_interrupt_and_then_the_end_of_input_each_stop_a_search():
    with start_goterm("gtp", *ENDLESS) as process:
        process.stdin.write("1 genmove b\n# interrupt\nlz-analyze w 10\n")
        await_line(process, "=1 ")
        await_line(process, "info move")
        process.stdin.close()
        assert process.stdout.read().endswith("\n")
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")


def test_a_broken_pipe_during_a_search():
    with start_goterm("gtp", *ENDLESS) as process:
        process.stdin.write("lz-analyze 10\n")
        await_line(process, "info move")
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (1, "")


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("gtp", signal.SIGINT),  # it compiles in the main thread
        ("console", signal.SIGHUP),  # in a thread that can be left behind
        ("solve sample_games/endgame.sgf E2", signal.SIGTERM),  # in one that is waited for
    ],
)
def test_a_signal_does_not_wait_for_the_compiler(line, number, tmp_path, monkeypatch):
    monkeypatch.setenv("GOTERM_CACHE", str(tmp_path))
    with start_goterm(*line.split()) as process:
        process.stdin.write("loadsgf sample_games/endgame.sgf\nstatic_safety E2\n")
        while not any(files for _, _, files in os.walk(tmp_path)):
            assert process.poll() is None
            time.sleep(0.05)
        end(process, number)
        assert "1" not in process.stdout.read()
