"""Asking the inspector about diagrams."""

from goterm.basics.colour import Colour
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.session.engine import Engine
from tests.diagrams import at, diagram


def inspector(*disabled):
    return Engine(Settings(threads=1, disabled=frozenset(disabled))).inspector


def judge(position, name):
    reader = inspector()
    return reader.judge(position, reader.dragon_at(position, at(name)), Control())


def attack(position, name):
    return inspector().attack(position, at(name), Control())


def defend(position, name):
    return inspector().defend(position, at(name), Control())


STRAIGHT_THREE = diagram(
    """
    . . . O X . .
    O O O O X . X
    X X X X X X .
    """,
    size=9,
)

# White's four stones have no base, and can only run to the right.
RUNNER = diagram(
    """
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . X X X . . . . . . . .
    . X . X . . . . . . O . .
    . X X X X X . . . . . . .
    . . X O O O O . . . . . .
    . X X X X X . . . . . . .
    . X . X . . . . . . . . .
    . . X X X . . . . . . . .
    . . . . . . . . . . O . .
    """,
    size=13,
    to_play=Colour.WHITE,
)
