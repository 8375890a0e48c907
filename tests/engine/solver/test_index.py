"""The index of proofs, against a look at every proof."""

import random

import pytest

from goterm.engine.solver.policy.weights import shipped_policy
from goterm.engine.solver.question import what_becomes_of_it
from goterm.engine.solver.search.convert import to_point
from goterm.engine.solver.search.index import find_proof, move_to_a_proof
from goterm.engine.solver.search.proof_search import ProofSearch
from goterm.engine.solver.search.proofs import PROOFS, applies
from goterm.engine.solver.state import LIFE, NO_MOVE, THREATS, State, play
from tests.engine.solver.problems import MEGABYTES, RECTANGULAR_SIX, solver


@pytest.fixture(scope="module")
def search():
    search = ProofSearch(solver().problems(RECTANGULAR_SIX)[-1], shipped_policy(), MEGABYTES)
    what_becomes_of_it(search).advance(1500)
    return search


def playable(search, state):
    points = map(to_point, sorted(search.problem.frame.points))
    return [point for point in points if search.can_play(state, point)]


def after(search, state, move):
    following = State.new()
    play(search.tree.frame, state, move, following)
    return following


def random_states(search, count):
    dice = random.Random(1)
    for _ in range(count):
        state = search.state((None, None))
        state.threats = dice.choice((-THREATS, THREATS, LIFE))
        for _ in range(dice.randint(1, 6)):
            state = after(search, state, dice.choice(playable(search, state) or [to_point(None)]))
        yield state


def test_a_proof_is_found_whenever_one_holds(search):
    store, found = search.tree.store, []
    for state in random_states(search, 60):
        proofs = enumerate(search.table.proofs[1 : store.used[PROOFS] + 1], 1)
        holding = [i for i, each in proofs if each["mover"] == state.mover and applies(each, state)]
        found.append(find_proof(store, state))
        assert found[-1] in (holding or [0])
    assert 0 < found.count(0) < len(found)


def test_a_move_that_is_offered_leads_to_a_proof_for_its_player(search):
    store, offered = search.tree.store, 0
    for state in random_states(search, 200):
        move = move_to_a_proof(store, search.tree.frame, state, State.new())
        if move != NO_MOVE:
            proof = find_proof(store, after(search, state, move))
            assert proof
            assert search.table.proofs["winner"][proof] == state.mover
            offered += 1
    assert offered >= 5
