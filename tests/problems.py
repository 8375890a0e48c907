"""Small problems as a book prints them, with Black to play, for the tests of the front ends."""

from goterm.basics.colour import Colour
from goterm.game.formats.sgf import to_sgf
from goterm.game.game import Game
from tests.diagrams import diagram

BULKY_FIVE = diagram(
    """
    . . . O X
    . . O O X
    O O O X X
    X X X X .
    """,
    size=9,
)
STRAIGHT_FOUR = diagram(
    """
    . . . . O X
    O O O O O X
    X X X X X X
    """,
    size=9,
)
RECTANGULAR_SIX = diagram(  # its one outside liberty makes it ko
    """
    . . . O . X
    . . . O X X
    O O O O X .
    X X X X X .
    """,
    size=9,
)
SEKI = diagram(
    """
    . X X X . O X
    O O O O O O X
    X X X X X X X
    """,
    size=9,
)
SQUARE_FOUR = diagram(
    """
    . . O X
    . . O X
    O O O X
    X X X X
    """,
    size=9,
    to_play=Colour.WHITE,
)


def sgf_of(position):
    return to_sgf(Game.from_position(position))
