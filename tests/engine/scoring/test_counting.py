from dataclasses import replace

import pytest

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import AGA, CHINESE, JAPANESE, TROMP_TAYLOR, Terms
from goterm.engine.scoring.counting import count
from goterm.engine.scoring.result import PointStatus, lead_text, ownership_label
from tests.diagrams import AN_EYE_EACH, at, diagram, vertices

WALLS = diagram("""
    . . X . O . .
    . . X O O . .
    . O X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .
""")

SEKI_WITH_EYES = diagram(AN_EYE_EACH)


def test_japanese_rules_count_territory_and_prisoners():
    counted = count(replace(WALLS, white_captures=3), vertices("B5"), Terms(JAPANESE, 6.5))
    assert str(counted.black) == "14 territory + 1 prisoner = 15"
    assert str(counted.white) == "19 territory + 3 prisoners + 6.5 komi = 28.5"
    assert (str(counted), counted.winner) == ("W+13.5", Colour.WHITE)
    assert counted.points(PointStatus.DAME) == vertices("D7")
    assert counted.owners[at("B5")] is Colour.BLACK


@pytest.mark.parametrize(
    ("rules", "result"), [(CHINESE, "W+10"), (AGA, "W+9"), (TROMP_TAYLOR, "W+6")]
)
def test_area_rules_differ_in_what_white_gets_for_a_handicap(rules, result):
    assert str(count(WALLS, vertices("B5"), Terms(rules, handicap=4))) == result


def test_eyes_in_seki_count_by_area_but_are_not_territory():
    japanese = count(SEKI_WITH_EYES, set(), Terms(JAPANESE))
    assert japanese.points(PointStatus.SEKI) == vertices("B9 A8 B8 C8 D9 F9 D8 E8 F8")
    assert japanese.points(PointStatus.DAME) == vertices("A9 C9 E9")
    assert count(SEKI_WITH_EYES, set(), Terms(CHINESE)).points(PointStatus.DAME) == vertices("C9")


def test_a_stone_that_can_connect_is_not_in_seki():
    position = diagram("""
        . . X . X O . .
        . . X . O O . .
        . . X O O . . .
        . . X O . . . .
        . . X O . . . .
        . . X O . . . .
        . . X O . . . .
        . . X O . . . .
    """)
    assert not count(position, set(), Terms()).points(PointStatus.SEKI)


def test_an_empty_board_is_a_draw_but_for_komi():
    assert str(count(Position.empty(9), set(), Terms())) == "0"
    assert str(count(Position.empty(9), set(), Terms(komi=-0.25))) == "B+0.25"


def test_leads_and_labels_in_words():
    assert [lead_text(lead) for lead in (3.5, -12, 0.01)] == ["B+3.5", "W+12.0", "0"]
    labels = [ownership_label(owned) for owned in (1, 0.7, 0.3, 0, -0.3, -0.7, -1)]
    assert labels == ["BB", "B", "b", "", "w", "W", "WW"]
