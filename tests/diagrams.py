"""Positions drawn as in a Go book."""

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex

STONES = {"X": Colour.BLACK, "O": Colour.WHITE, ".": None, "+": None}


def diagram(text, size=None, to_play=Colour.BLACK):
    """The drawing, in the top left corner of a board that is by default just large enough."""
    rows = [line.split() for line in text.strip().splitlines()]
    size = size or max(len(rows), len(rows[0]))
    stones = {
        Vertex(size - 1 - row, column): STONES[mark]
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
    }
    return Position.empty(size).with_stones(stones).with_turn(to_play)


def at(name):
    return Vertex.parse(name, 25)


def vertices(names):
    return {at(name) for name in names.split()}


ENDGAME = diagram(
    """
    . . . . . . . . .
    . O O O O O O . .
    . X O X X X O O .
    . X X . . X X O O
    . . . . + . . X X
    . . . . . . X X X
    . . + X X X X O O
    . . . X O O O O .
    . . . X O . . . .
    """,
    to_play=Colour.WHITE,
)


# A seki.
AN_EYE_EACH = """
    . O . X . X O . .
    O O O X X X O . .
    X X X O O O O . .
    . . X O . . . . .
    . . X O . . . . .
    . . X O . . . . .
    . . X O . . . . .
    . . X O . . . . .
    . . X O . . . . .
"""
