"""Threads, memory, budgets and stopping."""

from itertools import islice

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import StoppedError
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex
from goterm.engine.solver.answers import answer_of
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.frames.framing import whole_board
from goterm.engine.solver.policy.weights import shipped_policy
from goterm.engine.solver.question import what_becomes_of_it
from goterm.engine.solver.result import Problem
from goterm.engine.solver.search.proof_search import ProofSearch
from goterm.engine.solver.search.table import Table
from goterm.training.solver.enclosed import candidates
from tests.engine.solver.problems import MEGABYTES, RECTANGULAR_SIX, solver, verified


def searched(problem, nodes, megabytes=MEGABYTES, threads=1):
    question = what_becomes_of_it(ProofSearch(problem, shipped_policy(), megabytes, threads))
    budget = Budget(Control(), nodes=nodes)
    budget.ask(question)
    return question.search, answer_of(question, budget)


def solved_within(fewest, most, count):
    """Problems that one thread solves with about so many nodes, and their answers."""
    answers = (searched(problem, most)[1] for problem in candidates(fewest=15, most=19))
    return list(islice((a for a in answers if a.is_certain and a.nodes > fewest), count))


@pytest.fixture(scope="module")
def long_answers():
    return solved_within(8000, 20_000, 4)


def test_one_thread_and_a_node_budget_always_give_the_same_table(long_answers):
    problem = long_answers[0].problem
    one, other = (searched(problem, 3000)[0].table for _ in range(2))
    assert one.node_count >= 3000
    assert (one.nodes == other.nodes).all()
    assert (one.edges == other.edges).all()


def test_a_node_budget_gives_the_same_answer_whatever_the_threads():
    problems = solver().problems(RECTANGULAR_SIX)
    one, two = (solver(threads=n).solve(problems, Control(), nodes=50_000) for n in (1, 2))
    assert (one.nodes, one.main_line, one.ko) == (two.nodes, two.main_line, two.ko)


@pytest.mark.parametrize("threads", [2, 4])
def test_several_threads_agree_with_one(long_answers, threads):
    for alone in long_answers[threads // 4 :: 2]:
        _, together = searched(alone.problem, 1_000_000, threads=threads)
        assert verified(together).result is alone.result


@pytest.mark.parametrize("threads", [1, 2])
def test_a_search_goes_on_to_a_proof_after_its_table_is_thinned(long_answers, threads, monkeypatch):
    grow = Table.grow

    def refuse_once(table, walkers):
        return bool(table.dropped or table.node_count < 1000) and grow(table, walkers)

    monkeypatch.setattr(Table, "grow", refuse_once)
    for roomy in long_answers:
        search, thinned = searched(roomy.problem, 500_000, threads=threads)
        assert search.table.dropped
        assert verified(thinned).result is roomy.result


def test_a_search_keeps_within_its_memory():
    stone = Vertex(9, 9)  # alone on the board, where no search can end
    position = Position.empty(19).with_stones({stone: Colour.WHITE})
    search, answer = searched(Problem(position, (stone,), whole_board(position)), 60_000, 12)
    assert answer.nodes >= 60_000
    assert search.table.dropped
    assert search.table.nbytes <= 12 * 2**20


def test_a_table_too_small_for_the_proof_gives_no_false_answer(long_answers):
    for roomy in long_answers:
        answer = solver(solver_memory=1).solve([roomy.problem], Control(), nodes=15_000)
        assert not answer.is_certain or verified(answer).result is roomy.result


def test_a_search_stops_when_it_is_told_to():
    control, problems = Control(), solver().problems(RECTANGULAR_SIX)
    shown = []

    def stop_at_once(answer):
        shown.append(answer)
        control.stop.set()

    with pytest.raises(StoppedError):
        solver(threads=2).solve(problems, control, seconds=600, progress=stop_at_once)
    assert shown
    with pytest.raises(StoppedError):
        list(solver().first_moves(problems[0], control))
