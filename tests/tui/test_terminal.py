"""The real program on a real terminal: what it sends, and how it ends."""

import re
import signal

import pytest
from click.testing import CliRunner

from goterm.cli.main import program
from goterm.session.recovery import autosave_folder, recoverable
from tests.programs import GOTERM
from tests.tui.remote import terminal, wait_until

SAMPLE = "sample_games/endgame.sgf"
BACK_TO_THE_SHELL = b"\x1b[?1049l"
TWO_PEOPLE = ("play", "--size", "9", "--opponent", "human")


def is_kept(sgf):
    records = autosave_folder().glob("*.sgf")
    return any(sgf in path.read_text() and path.with_suffix(".json").exists() for path in records)


def test_two_copies_that_are_killed_each_get_their_game_back():
    with terminal(*GOTERM, *TWO_PEOPLE) as one, terminal(*GOTERM, *TWO_PEOPLE) as two:
        for copy, vertex, sgf in ((one, "A9", "B[aa]"), (two, "B9", "B[ba]")):
            copy.wait_for("Two players")
            copy.type(f":{vertex}\r", until=f"last Black {vertex}")
            wait_until(lambda sgf=sgf: is_kept(sgf))
        for copy in (one, two):
            copy.child.kill(signal.SIGKILL)
            copy.wait_for_exit()
    assert [kept.interrupted for kept in recoverable()] == [True, True]
    with terminal(*GOTERM) as again:
        again.wait_for("Recover the game")
        again.type("\r", until="last Black B9")
        again.type("qy", until="")
        assert again.wait_for_exit() == 0
        assert BACK_TO_THE_SHELL in again.received


def test_plain_terminals_get_no_colour_and_only_ascii_and_are_restored_after_a_signal():
    with terminal(*GOTERM, SAMPLE, NO_COLOR="1", LC_ALL="C") as plain:
        plain.wait_for("Tour")
        plain.type("?", until="In the board pane")
        plain.child.kill(signal.SIGTERM)
        assert plain.wait_for_exit() == 128 + signal.SIGTERM
    assert plain.received.isascii()
    codes = {
        code for run in re.findall(rb"\x1b\[([\d;]*)m", plain.received) for code in run.split(b";")
    }
    assert codes <= {b"0", b"1", b"4", b"7"}
    assert BACK_TO_THE_SHELL in plain.received


def test_a_screen_that_was_written_over_is_repainted():
    with terminal(*GOTERM, *TWO_PEOPLE) as app:
        app.wait_for("Two players")
        app.emulator.reset()
        app.type("\N{FORM FEED}", until="Two players")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nowhere.sgf"], "cannot load file"),
        ([SAMPLE, "--move", "5"], "no such move"),
        ([SAMPLE], "needs a terminal"),
        (["play", "--size", "40"], "invalid size"),
        (["play", "--clock", "soon"], "invalid clock"),
        (["play", "--size", "2", "--handicap", "4"], "4 is not from 2 to 3"),
    ],
)
def test_a_bad_start_is_refused_with_its_cause(words, cause):
    assert cause in str(CliRunner().invoke(program, words).exception)
