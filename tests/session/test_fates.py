from types import SimpleNamespace

from goterm.basics.colour import Colour
from goterm.basics.search import Control
from goterm.basics.vertex import Move
from goterm.engine.scoring.result import Estimate
from goterm.session.fates import deaths
from tests.diagrams import at, diagram, vertices

CORNERED = diagram("O O O .\nX X X X", size=5)
DRAGON = SimpleNamespace(stones=frozenset(vertices("A5 B5 C5")), heart=at("A5"))
ENGINE = SimpleNamespace(inspector=SimpleNamespace(dragons=lambda position: [DRAGON]))


def fates(top_rows, positions):
    """The top row's ownership at each move, the rest of the board being Black's."""
    estimates = [Estimate(((1,) * 5,) * 4 + ((top,) * 5,), 0) for top in top_rows]
    return [(event.number, event.text) for event in deaths(ENGINE, positions, estimates, Control())]


def test_a_dragon_dies_when_it_is_lost_for_good():
    assert fates([-1, 1, 0, 1, 1], [CORNERED] * 5) == [(3, "White A5 (3 stones) dies")]


def test_a_capture_is_news_only_if_the_death_was_not():
    game = [CORNERED, CORNERED, CORNERED.play(Move(Colour.BLACK, at("D5")))]
    assert fates([-1, 1, 1], game) == [(1, "White A5 (3 stones) dies")]
    assert fates([-1, -1, 1], game) == [(2, "White A5 (3 stones) is captured")]
