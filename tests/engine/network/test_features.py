import numpy as np

from goterm.engine.board.convert import board_from
from goterm.engine.board.points import to_point
from goterm.engine.network import features
from goterm.engine.network.network import recent_points
from goterm.engine.network.weights import PLANES
from tests.diagrams import at, diagram

LADDER = """
    . . . . . . . . .
    . . X . . . . . .
    . X O . . . . . .
    . X . . . . . . .
"""


def marked(position, plane, names):
    inputs, board = features.Inputs.new(), board_from(position)
    key = board.key
    features.fill_inputs(board, recent_points(position), 0, inputs)
    assert (board.key, board.depth) == (key, 0)
    planes = np.asarray(inputs.planes).reshape(-1, PLANES)
    return [bool(planes[inputs.cell[to_point(at(name))], plane]) for name in names.split()]


def test_a_ladder_that_works_is_shown_with_its_first_move():
    position = diagram(LADDER, size=9)
    assert marked(position, features.LADDER_PREY, "C7 C8") == [True, False]
    assert marked(position, features.LADDER_START, "D7 C6") == [True, False]


def test_a_ladder_breaker_is_seen():
    position = diagram(LADDER, size=9)
    position = position.with_stones(dict.fromkeys([at("F3"), at("G3")], position[at("C7")]))
    assert marked(position, features.LADDER_PREY, "C7") == [False]
