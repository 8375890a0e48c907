"""The list of dragons, the map and the count have one judge, so they agree."""

import pytest

from goterm.basics.rules import CHINESE, JAPANESE, Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.engine.dragons.report import Status
from goterm.engine.scoring.result import PROBABLY, PointStatus
from goterm.session.engine import Engine
from tests.diagrams import ENDGAME, at, diagram, vertices

BENT_FOUR = """
    X X . O X O . . .
    X O O O X O . O .
    . O X X X O . . .
    O O X . X O . O .
    X X X . X O . . .
    . . . . X O . O .
    . X . X X O . . .
    . . . . X O . O .
    . . X . X O . . .
"""

# White's large group has one eye, and Black need not take it off.
ONE_EYE = """
    . O O O O O X . .
    O O O O O O X . .
    X X O O O X X . .
    . X X X . X . X .
    . . . X X X . . .
    . X . . . . . X .
    . . . X . . O . .
    . X . . . X . X .
    . . . . . . . . .
"""

THREE_INSIDE = """
    . X X X . O X O .
    O O O O O O X O .
    X X X X X X X O .
    . . . . . X O O .
    . X . X . X O . .
    . . . . . X O . .
    . X . X . X O . O
    . . . . . X O . .
    . . . . . X O . .
"""

DOUBLE_KO = """
    . O . O X X . X O . .
    O O O X X X X X O . .
    X O X X O O O O O . .
    . X X O O . . . . . .
    X X O O . . O . . O .
    O O O . . . . . . . .
    . . . . O . . O . . .
    O O O O O O O O O O O
    X X X X X X X X X X X
    . . . . . . . . . . .
    . . . X . . . X . . .
"""

# White can take J9, and is dead all the same.
DEAD_CAPTORS = """
    . . X . X X . O X
    . . X . . X O O .
    . . X . . X X O X
    . . X . . . X X X
    X X X X X X X . .
    O O O O O O X X X
    . . . . . O O O O
    . O . O . . . . .
    . . . . . . O . .
"""


@pytest.fixture(scope="module")
def engine():
    return Engine(Settings(threads=1))


def status_of(engine, position, stone):
    inspector = engine.inspector
    return inspector.judge(position, inspector.dragon_at(position, stone), Control()).status


@pytest.mark.parametrize(
    ("drawing", "stones", "status"),
    [
        (BENT_FOUR, "B8", "dead"),
        (BENT_FOUR, "A9", "alive"),
        (ONE_EYE, "B9 G3", "dead"),
        (THREE_INSIDE, "A8 B9", "seki"),
        (DOUBLE_KO, "B11 D11 E11 A9", "seki"),
        (DEAD_CAPTORS, "H9", "dead"),
        (DEAD_CAPTORS, "J9", "alive"),
    ],
    ids=["bent four", "its killers", "one eye", "seki", "double ko", "captors", "their prey"],
)
def test_the_list_the_map_and_the_count_agree(engine, drawing, stones, status):
    position = diagram(drawing)
    counted = engine.estimator.final_status(position, Terms(), Control())
    *_, estimate = engine.estimator.refine(position, Terms(), Control(), thorough=True)
    for stone in vertices(stones):
        assert status_of(engine, position, stone) == counted.status[stone] == status
        held = estimate[stone] * position.owner(stone).sign
        assert held <= -PROBABLY if status == "dead" else held >= PROBABLY


@pytest.mark.parametrize(("drawing", "stone"), [(BENT_FOUR, "B8"), (ONE_EYE, "B9")])
def test_the_quick_map_asks_about_a_large_dead_group(engine, drawing, stone):
    assert engine.estimator.estimate(diagram(drawing), Terms(), Control())[at(stone)] > PROBABLY


@pytest.mark.parametrize(("rules", "result"), [(JAPANESE, "B+8"), (CHINESE, "B+9")])
def test_a_bent_four_decides_the_game(engine, rules, result):
    assert str(engine.estimator.final_status(diagram(BENT_FOUR), Terms(rules), Control())) == result


def test_the_kos_of_a_double_ko_seki_are_nobodys_territory(engine):
    counted = engine.estimator.final_status(diagram(DOUBLE_KO), Terms(JAPANESE), Control())
    assert counted.points(PointStatus.DAME) == vertices("A11 C11 G11 A8")


def test_on_an_unfinished_board_what_is_proved_safe_is_in_no_seki(engine):
    counted = engine.estimator.final_status(ENDGAME, Terms(), Control())
    assert status_of(engine, ENDGAME, at("E2")) is Status.ALIVE
    assert not counted.points(PointStatus.SEKI)
