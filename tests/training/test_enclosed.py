from itertools import islice

import pytest

from goterm.basics.colour import Colour
from goterm.basics.liberties import stone_without_liberty
from goterm.training.solver.enclosed import candidates, enclosed, half_of_them_kos
from tests.plain_benson import plain_pass_alive


@pytest.mark.parametrize("empty", range(3, 21))
def test_a_problem_is_legal_and_walled_in_with_so_many_empty_points(empty):
    problem = enclosed(1, empty, strings=3).problem(Colour.BLACK)
    position, frame = problem.position, problem.frame
    assert not stone_without_liberty(position)
    assert sum(position[point] is None for point in frame.points) == empty
    assert frame.attackers_outside <= plain_pass_alive(position, Colour.BLACK)
    assert not problem.group & plain_pass_alive(position, Colour.WHITE)


def test_a_seed_fixes_the_problems():
    one, again, other = (list(islice(candidates(seed), 6)) for seed in (1, 1, 2))
    assert one == again != other


def test_half_of_a_set_is_what_the_caller_calls_ko():
    def is_ko(problem):
        return len(problem.targets) == 3

    assert sorted(map(is_ko, half_of_them_kos(5, is_ko))) == [False] * 3 + [True] * 2
