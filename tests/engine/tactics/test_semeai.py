import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.search import Control
from goterm.engine.tactics.semeai.race import RACE_EFFORT, race
from tests.diagrams import at, diagram, vertices


def analyse(position, first, second):
    effort = RACE_EFFORT._replace(nodes=20_000)
    found = race(position, at(first), at(second), effort).answer(Control())
    return found.defence.code, found.attack.code, found.move


EVEN = diagram(
    """
    X . O X . O
    X . O X . O
    X . O X . O
    X X X O O O
    """,
    9,
)
SEKI = diagram(
    """
    . X O . X O
    . X O . X O
    . X O O X O
    . X X X O O
    """,
    9,
)
ONE_EYE = diagram(
    """
    X O . O . X . O
    X O O O O X O O
    X X X X X O O .
    """,
    9,
)


def test_an_even_race_goes_to_whoever_starts():
    *result, move = analyse(EVEN, "D9", "C9")
    assert result == [1, 1]
    assert move in vertices("B9 B8 B7")
    assert analyse(EVEN, "C9", "D9")[:2] == (1, 1)


def test_a_liberty_ahead_needs_no_move():
    position = EVEN.with_stones({at("B7"): Colour.BLACK})
    assert analyse(position, "D9", "C9") == (1, 1, None)
    assert analyse(position, "C9", "D9") == (0, 0, None)


def test_two_shared_liberties_make_seki():
    assert analyse(SEKI, "C9", "E9") == analyse(SEKI, "E9", "C9") == (1, 0, None)


def test_outside_liberties_are_filled_first():
    position = diagram(
        """
        X . O . X . O
        X X O . X O O
        . X O O X O .
        . X X X O O .
        """,
        9,
    )
    assert analyse(position, "E9", "C9")[:2] == (1, 0)
    behind = position.with_stones({at("B9"): Colour.BLACK})
    assert analyse(behind, "E9", "C9")[:2] == (1, 1)
    assert analyse(behind, "C9", "E9") == (1, 0, at("F9"))


def test_an_eye_beats_no_eye():
    assert analyse(ONE_EYE, "F9", "D9") == (0, 0, None)
    assert analyse(ONE_EYE, "D9", "F9") == (1, 1, None)


def test_a_square_of_four_is_worth_five_liberties():
    position = diagram(
        """
        . X O . . O X . O
        . X O . . O X . O
        . X O O O O X . O
        . X X X X O X . O
        . . . . X O X . O
        . . . . X X O O O
        """,
        13,
    )
    assert analyse(position, "F13", "G13")[:2] == (1, 1)
    assert analyse(position, "G13", "F13")[:2] == (1, 1)
    assert analyse(position.with_stones({at("H9"): Colour.WHITE}), "G13", "F13") == (0, 0, None)


def test_the_strings_have_to_be_enemies():
    with pytest.raises(GotermError, match="different colors"):
        race(EVEN, at("D9"), at("A9"))


def test_living_neighbours_are_not_in_seki():
    position = diagram(
        """
        . O . O . X . X .
        O O O O O X X X X
        X X X X X O O O O
        """,
        9,
    )
    assert analyse(position, "D9", "F9") == (1, 0, None)
