import contextlib
import random

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError, IllegalMoveError, StoppedError
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.result import Verdict
from tests.diagrams import ENDGAME, at
from tests.engine.solver.problems import STRAIGHT_THREE
from tests.plain_benson import plain_pass_alive


@pytest.fixture
def prover():
    return Prover(Settings())


@pytest.mark.parametrize("seed", range(8))
def test_the_replies_reach_pass_alive_against_any_attack(prover, seed):
    dice, position, attacks, replies = random.Random(seed), ENDGAME, [], []
    while at("B8") not in plain_pass_alive(position, Colour.WHITE):
        attack = dice.choice([point for point in position.stones(None) if point.row > 5])
        with contextlib.suppress(IllegalMoveError):
            position = position.play(Move(Colour.BLACK, attack), retake_ko=True)
            attacks.append(attack)
            *earlier, reply = prover.replies(ENDGAME, at("B8"), attacks, Control())
            assert earlier == replies
            replies.append(reply)
            position = position.play(Move(Colour.WHITE, reply))
        assert len(attacks) < 30


def test_a_proof_serves_again_after_a_move_outside_its_zone(prover):
    assert prover.status(ENDGAME, at("B8"), Control()).nodes > 0
    later = ENDGAME.play(Move(Colour.WHITE, at("A1")))
    again = prover.status(later, at("G8"), Control())
    assert (again.verdict, again.nodes) == (Verdict.SAFE, 0)


def test_a_proof_is_not_reused_where_its_zone_has_changed(prover):
    prover.status(ENDGAME, at("E2"), Control())
    spoilt = ENDGAME.with_stones({at("H1"): Colour.BLACK, at("J2"): Colour.BLACK})
    assert prover.known(spoilt, at("E2")) is Verdict.UNKNOWN
    assert prover.status(spoilt, at("E2"), Control()).verdict is Verdict.UNSAFE


def test_a_node_budget_ignores_earlier_proofs(prover):
    answers = {prover.status(ENDGAME, at("B8"), Control(), 20_000) for _ in range(2)}
    assert len(answers) == 1


def test_there_are_no_replies_without_a_proof(prover):
    with pytest.raises(GotermError, match="no proof: A7 is unsafe"):
        prover.replies(STRAIGHT_THREE, at("A7"), [None], Control())


def test_a_search_can_be_stopped(prover):
    control = Control()
    control.stop.set()
    with pytest.raises(StoppedError):
        prover.status(ENDGAME, at("B8"), control)
