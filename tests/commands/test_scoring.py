import re

import pytest

from goterm.basics.rules import JAPANESE, Terms
from goterm.commands.registry import run_line
from goterm.game.game import Game
from goterm.session.session import Session
from tests.diagrams import diagram

FINISHED = diagram("""
    . . . X O . .
    . O . X O . .
    . . X X O . .
    X X X . O O O
    . . X O O . .
    . . X O . X .
    . . X O . . .
""")


@pytest.fixture(scope="module")
def ask():
    session = Session()
    session.open(Game.from_position(FINISHED, Terms(JAPANESE, 6.5, rules_stated=True)))
    return lambda line: run_line(session, line).text


def test_ownership_comes_in_rows_from_the_top_left(ask):
    rows = [list(map(float, row.split())) for row in ask("ownership").splitlines()]
    assert list(map(len, rows)) == [7] * 7
    assert rows[6][2] > 0.8 > -0.8 > rows[6][3]


def test_the_score(ask):
    assert re.fullmatch(r"W\+\d\.\d", ask("estimate_score"))
    assert ask("final_score") == "W+6.5"


def test_the_status_of_points(ask):
    assert ask("final_status_list dead") == "B6\nF2"
    assert ask("final_status_list dame") == "D4"
    assert ask("final_status_list seki") == ""
    assert len(ask("final_status_list alive").splitlines()) == 2
    assert list(map(len, map(str.split, ask("final_status_list territory").splitlines()))) == [
        13,
        13,
    ]
    assert [ask(f"final_status {v}") for v in ("A1", "B6", "C1")] == [
        "black_territory",
        "dead",
        "alive",
    ]
