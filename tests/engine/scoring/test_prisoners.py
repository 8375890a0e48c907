"""What the count does with dragons that the judge does not settle."""

import numpy as np
import pytest

from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.engine.dragons.grouping import group_strings
from goterm.engine.scoring.prisoners import find_prisoners
from goterm.session.engine import Engine
from tests.diagrams import at, diagram, vertices

INVASION = diagram("""
    . . . . . X O . .
    . . . . . X O . .
    . . O . . X O . .
    . . . . . X O . .
    . . . . . X O . .
    . . . . . X O . .
    . . . . . X O . .
    . . . . . X O . .
    . . . . . X O . .
""")


@pytest.fixture(scope="module")
def estimator():
    return Engine(Settings(threads=1)).estimator


@pytest.mark.parametrize(("ground", "dead"), [(0.5, "C7"), (-0.5, "")])
def test_a_stone_in_doubt_goes_with_the_ground_round_it(ground, dead):
    ownership = np.array([[ground] * 5 + [1] + [-1] * 3] * 9)
    ownership[at("C7")] = -0.3
    invader = [each for each in group_strings(INVASION).dragons if at("C7") in each.stones]
    assert find_prisoners(INVASION, invader, [], ownership) == vertices(dead)


def test_a_border_stone_that_nobody_took_stays(estimator):
    position = INVASION.with_stones(
        {at("C7"): None, at("F1"): INVASION[at("G1")], at("G1"): None, at("E2"): INVASION[at("F2")]}
    )
    assert not estimator.final_status(position, Terms(), Control()).dead


def test_stones_that_can_take_each_other_are_nobodys_prisoners(estimator):
    position = diagram("""
        . X O O . . . . .
        O O X O . O . . .
        O O X O . . . O .
        X X X O O O O O O
        . . X X X X X X X
        . . . . . . . . .
        . X . . X . . X .
        . . . . . . . . .
        . . . . . . . . .
    """)
    assert not estimator.final_status(position, Terms(), Control()).dead
