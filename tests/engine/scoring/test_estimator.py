from dataclasses import replace

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import StoppedError
from goterm.basics.position import Position
from goterm.basics.rules import CHINESE, JAPANESE, TROMP_TAYLOR, Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.engine.scoring.result import PointStatus
from goterm.session.engine import Engine
from tests.diagrams import ENDGAME, at, diagram, vertices

FINISHED = diagram("""
    . O . . . O X . .
    O O O O O O X . .
    X X X X X X X O .
    . . . X X X X . .
    X X X X O O X X X
    O O O X O . O O O
    . . O O O . . . .
    . . . . . . X . .
    . . . . . . . . .
""")

STRAIGHT_THREE = diagram("""
    . X . O X . . . .
    O O O O X . . . .
    X X X X X . . . .
    . . . . X X X X X
    X X X X X O O O O
    O O O O O O . . .
    . . . . . . . . .
    . . . O . . . O .
    . . . . . . . . .
""")


@pytest.fixture(scope="module")
def estimator():
    return Engine(Settings(threads=1)).estimator


def test_the_estimate_sharpens_and_is_then_remembered(estimator):
    first, *_, last = estimator.refine(ENDGAME, Terms(), Control())
    assert (first.playouts, first.finished, last.finished) == (0, False, True)
    assert last.playouts > 100
    assert list(estimator.refine(ENDGAME, Terms(), Control())) == [last]


def test_pass_alive_groups_and_their_eyes_are_certain_from_the_first(estimator):
    first = next(estimator.refine(FINISHED, Terms(), Control()))
    assert [first[at(name)] for name in ("A8", "A9", "D9")] == [-1, -1, -1]


def test_a_proof_that_comes_later_makes_its_group_certain():
    engine = Engine(Settings(threads=1, disabled=frozenset({"dragons"})))
    assert engine.estimator.estimate(ENDGAME, Terms(), Control())[at("E2")] > -1
    engine.prover.status(ENDGAME, at("E2"), Control())
    estimates = engine.estimator.refine(ENDGAME, Terms(), Control())
    assert {estimate[at("E2")] for estimate in estimates} == {-1}


def test_a_group_with_one_eye_belongs_to_the_opponent(estimator):
    assert estimator.estimate(STRAIGHT_THREE, Terms(), Control())[at("A8")] > 0.8
    assert estimator.final_status(STRAIGHT_THREE, Terms(), Control()).dead == vertices(
        "A8 B8 C8 D8 D9"
    )


def test_the_lead_is_by_area_unless_the_stated_rules_count_territory(estimator):
    position = replace(FINISHED, white_captures=10)  # Black has played 13 stones more

    def lead(terms):
        return estimator.estimate(position, terms, Control()).lead

    by_area = lead(Terms(JAPANESE, komi=6.5))
    assert by_area == pytest.approx(-23.5, abs=3)
    assert lead(Terms(CHINESE, 7.5, handicap=2, rules_stated=True)) == pytest.approx(by_area - 3)
    played = position.points.count(Colour.BLACK) + 10 - position.points.count(Colour.WHITE)
    assert lead(Terms(JAPANESE, 6.5, rules_stated=True)) == pytest.approx(by_area - played - 0.5)


def test_stones_in_the_opponents_territory_are_dead(estimator):
    counted = estimator.final_status(FINISHED, Terms(JAPANESE, 6.5), Control())
    assert counted.dead == vertices("H7 G2")
    assert (counted.black.total, counted.white.total) == (12, 36.5)


def test_tromp_taylor_rules_leave_every_stone_on_the_board(estimator):
    assert not estimator.final_status(FINISHED, Terms(TROMP_TAYLOR), Control()).dead


def test_a_seki_is_neither_dead_nor_territory(estimator):
    position = diagram(
        """
        . X X X . O X . .
        O O O O O O X . .
        X X X X X X X . .
        . . . . . X X X X
        X X X X X O O O O
        O O O O O O . . .
    """,
        size=9,
    )
    counted = estimator.final_status(position, Terms(), Control())
    assert not counted.dead
    assert counted.points(PointStatus.SEKI) == position.string(at("B9")) | position.string(at("A8"))
    assert counted.points(PointStatus.DAME) == vertices("A9 E9")


def test_a_gap_in_a_border_does_not_cost_the_whole_territory(estimator):
    position = FINISHED.with_stones({at("J4"): None})
    counted = estimator.final_status(position, Terms(), Control())
    assert counted.status[at("B2")] is PointStatus.WHITE_TERRITORY
    assert counted.status[at("J4")] is PointStatus.DAME


@pytest.mark.parametrize("size", [2, 3, 25])
def test_an_empty_board_of_any_size(estimator, size):
    assert len(next(estimator.refine(Position.empty(size), Terms(), Control())).ownership) == size
    if size < 25:
        assert not estimator.final_status(Position.empty(size), Terms(), Control()).dead


def test_a_stop_ends_the_sharpening(estimator):
    control = Control()
    estimates = estimator.refine(Position.empty(13), Terms(), control)
    next(estimates)
    control.stop.set()
    with pytest.raises(StoppedError):
        next(estimates)
