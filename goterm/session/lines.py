"""Sequences of moves, as they are shown to people."""

from goterm.basics.position import Position
from goterm.basics.search import Line
from goterm.basics.vertex import Vertex


def describe(line: Line) -> str:
    return ", ".join(str(move) for move in line) or "the start"


def number_stones(line: Line, position: Position) -> dict[Vertex, int]:
    """Number the moves of `line` whose stones are still there in `position`, at its end."""
    return {
        vertex: number
        for number, (colour, vertex) in enumerate(line, start=1)
        if vertex is not None and position[vertex] is colour
    }
