import numpy as np
import pytest

from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.engine.scoring.ownership import TRUST, OwnershipBlender
from goterm.engine.scoring.stage import DURING_PLAY
from goterm.engine.scoring.verdicts import VerdictReader, Verdicts
from goterm.session.engine import Engine
from tests.diagrams import at, diagram, vertices

BULKY_FIVE = diagram(
    """
    . X . O X . . . .
    . . O O X . . . .
    O O O X X . . . .
    X X X X . . . . .
""",
    size=9,
)

TWO_ROOMS = diagram(
    """
    . . . O . . . O X
    O O O O O O O O X
    X X X X X X X X X
""",
    size=9,
)


@pytest.fixture(scope="module")
def engine():
    return Engine(Settings(threads=1))


def read(engine, position, *disabled, ownership=0.0):
    reader = VerdictReader(Settings(disabled=frozenset(disabled)), engine.prover, engine.inspector)
    return reader.read(position, [np.full((9, 9), ownership)], DURING_PLAY, Control())


def test_a_dead_dragon_loses_its_eye_space_too(engine):
    found = read(engine, BULKY_FIVE, "races")
    assert found.dead == BULKY_FIVE.string(at("A7"))
    assert found.owners[at("A9")] is BULKY_FIVE[at("A6")]


def test_a_dragon_that_no_map_doubts_is_not_read(engine):
    assert not read(engine, BULKY_FIVE, "races", "proofs", ownership=-0.9).dead & vertices("A7")


def test_a_group_that_looks_alive_is_proved(engine):
    assert at("A8") in read(engine, TWO_ROOMS, "dragons", "races", ownership=-0.5).proved


def test_a_verdict_overrules_the_playouts_and_the_network(engine):
    position = TWO_ROOMS.with_stones({at("D9"): None})
    poll = OwnershipBlender(position, set(), DURING_PLAY, engine.network, engine.settings)
    before, verdicts = poll.run_round(Control()), Verdicts(set())
    verdicts.add_dead(position, position.string(at("A8")))
    poll.accept(verdicts)
    after = poll.run_round(Control())
    assert before.ownership[at("A8")] < -0.9
    assert 0.5 < after.ownership[at("A8")] <= TRUST
    assert after.lead > before.lead + 20
