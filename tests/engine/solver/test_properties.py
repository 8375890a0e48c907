import random

import pytest

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import all_vertices
from goterm.engine.solver.checker.check import check_proof
from goterm.engine.solver.result import Verdict
from tests.diagrams import at, diagram
from tests.engine.solver.brute_force import solve
from tests.engine.solver.problems import safety, safety_proof, searched, turned
from tests.random_games import random_game

TINY_BOARDS = {
    "bend": """
        . . .
        . O O
        . O .
    """,
    "long way round": """
        . . O .
        . O O O
        . O O O
        . . O O
    """,
    "corner": """
        . . . O
        . . . O
        O O O O
        O O O O
    """,
}


@pytest.mark.parametrize("name", TINY_BOARDS)
def test_every_verdict_is_that_of_brute_force(name):
    wins = solve(diagram(TINY_BOARDS[name]), at("B2"))
    asked = [p for p in wins if p.to_play is Colour.BLACK and p[at("B2")] is Colour.WHITE]
    sample = random.Random(1).choices(sorted(asked, key=lambda position: position.points), k=150)
    verdicts = {(wins[position], safety(position, "B2").verdict) for position in sample}
    assert verdicts == {(True, Verdict.SAFE), (False, Verdict.UNSAFE)}


def late_strings(size, games):
    for seed in range(games):
        *_, position = random_game(size, size * size * 9 // 10, seed)
        yield position, min(max(position.strings(), key=len))


def test_turning_the_board_or_swapping_the_colours_never_reverses_a_verdict():
    seen = set()
    for symmetry, (position, target) in enumerate(late_strings(5, 60)):
        stones = {
            turned(vertex, 5, symmetry): colour.opponent if colour and symmetry & 8 else colour
            for vertex in all_vertices(5)
            for colour in [position[vertex]]
        }
        twin = Position.empty(5).with_stones(stones), turned(target, 5, symmetry)
        verdicts = {safety(*question, 3000).verdict for question in ((position, target), twin)}
        assert not {Verdict.SAFE, Verdict.UNSAFE} <= verdicts
        seen |= verdicts
    assert {Verdict.SAFE, Verdict.UNSAFE} <= seen


def test_the_checker_accepts_the_proofs_of_random_positions():
    checked = 0
    for position, target in (*late_strings(6, 50), *late_strings(25, 2)):
        if strategy := searched(position, target, 600).strategy():
            checked += check_proof(safety_proof(position, target, strategy)).nodes > 1
    assert checked >= 10
