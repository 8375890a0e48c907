import json

import pytest
from click.testing import CliRunner

from goterm.basics.errors import GotermError
from goterm.cli.dragons import command

GAME = "(;SZ[9]AW[da][ab:db]AB[ea][eb][gb][ac:fc];B[ba])"


@pytest.fixture
def dragons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.sgf").write_text(GAME)
    (tmp_path / "empty.sgf").write_text("(;SZ[9])")
    return lambda line: CliRunner().invoke(command, line.split(), catch_exceptions=False).output


def test_a_table_and_then_a_story_for_each(dragons):
    lines = dragons("game.sgf --move 0").splitlines()
    assert " ".join(lines[2].split()) == "D9 white 5 3 1-2 critical unproved eyes 0"
    assert "White D9 is critical: White lives with B9, Black kills with B9." in lines
    assert max(map(len, lines)) < 80


def test_json_is_of_the_last_move_by_default(dragons):
    report = json.loads(dragons("game.sgf --json"))
    white = next(dragon for dragon in report["dragons"] if dragon["colour"] == "white")
    assert (report["version"], report["move"]) == (1, 1)
    assert (white["status"], white["proved_safe"], white["defence"]) == ("dead", False, None)


def test_an_empty_board(dragons):
    assert dragons("empty.sgf") == "There are no stones on the board after move 0.\n"
    assert json.loads(dragons("empty.sgf --json"))["dragons"] == []


def test_a_move_past_the_end_is_refused(dragons):
    with pytest.raises(GotermError, match="there is no move 2: the game has 1"):
        dragons("game.sgf --move 2")
