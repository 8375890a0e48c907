import numpy as np
import pytest

from goterm.basics.colour import Colour
from goterm.basics.rules import CHINESE, Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.engine.dragons.report import Dragon, Judgement, Life, Status
from goterm.engine.player.endgame import (
    HEAVY_PENALTY,
    LIGHT_PENALTY,
    OwnershipByTurn,
    assess_endgame,
)
from goterm.engine.player.reading import RootReader, RootReading
from goterm.session.engine import Engine
from tests.diagrams import ENDGAME, at, vertices

LIKELY_WHITE = OwnershipByTurn(np.full((9, 9), -0.6), np.full((9, 9), -0.6))


def judged(names, colour=Colour.WHITE, status=Status.CRITICAL, **findings):
    stones = frozenset(vertices(names))
    dragon = Dragon(colour, min(stones), stones, (stones,), frozenset(), (), ())
    return Judgement(dragon, status, "", (), attack=at("A1"), defence=at("A2"), **findings)


def priorities(judgement, **switches):
    found = RootReading(judgements=(judgement,), **switches).priorities(ENDGAME)
    return {str(vertex): priority for vertex, priority, _ in found}


def test_a_critical_dragon_is_saved_or_killed_and_the_larger_first():
    own, enemy = judged("B1 B2 B3"), judged("B1 B2 B3 B4", Colour.BLACK)
    assert priorities(enemy)["A1"] > priorities(own)["A2"] > 0
    assert not priorities(judged("B1 B2 B3", status=Status.DEAD))


def test_a_dragon_that_lives_only_by_escape_gets_priority():
    weak = judged("B1 B2 B3", status=Status.ALIVE, life=Life.ESCAPE, way_out=(at("C4"),))
    assert priorities(weak).keys() == {"C4"}


def test_a_cutting_stone_gets_priority_and_junk_does_not():
    assert priorities(judged("B1", cutting_value=2))
    assert not priorities(judged("B1"))
    assert not priorities(judged("B1", cutting_value=2), cuts_count=False)


def test_the_network_does_not_overrule_the_judge():
    living, dead = judged("B1 B2", status=Status.ALIVE), judged("D1 D2", status=Status.DEAD)
    assert RootReading(judgements=(living, dead)).dead(vertices("B1 B2 F1")) == vertices("D1 D2 F1")


@pytest.mark.parametrize(("off", "proved"), [({"dragons"}, True), ({"dragons", "proofs"}, False)])
def test_a_string_beside_a_likely_move_is_proved_safe(off, proved):
    engine = Engine(Settings(disabled=frozenset(off)))
    reader = RootReader(engine.settings, engine.inspector)
    reading = reader.read(ENDGAME, LIKELY_WHITE, {at("G1"): 1.0}, Control())
    assert (at("E2") in reading.safe) == proved


def test_a_move_inside_a_proved_dragon_is_charged_more():
    def penalty(safe):
        allowed = set(ENDGAME.stones(None))
        return assess_endgame(
            ENDGAME, Terms(CHINESE), allowed, LIKELY_WHITE, safe, set(), set()
        ).penalties

    assert penalty(set())[at("G1")] == LIGHT_PENALTY
    assert penalty(vertices("E1 E2 F2 G2 H2 H3 J3"))[at("G1")] == HEAVY_PENALTY
