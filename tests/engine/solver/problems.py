"""Positions that several tests ask about. White defends, and the target is A7."""

from goterm.basics.search import Control
from goterm.engine.solver.search import SafetySearch
from tests.diagrams import at, diagram

STRAIGHT_THREE = diagram(
    """
    . . . O X . X .
    O O O O X X X X
    X X X X X . . .
    """
)
STRAIGHT_FOUR = diagram(
    """
    . . . . O X . X
    O O O O O X X .
    X X X X X X X X
    """
)


def searched(position, name, nodes=50_000):
    search = SafetySearch(position, at(str(name)), nodes)
    Control().finish(search)
    return search


def safety(position, name, nodes=50_000):
    return searched(position, name, nodes).result()
