"""The empty regions of a board, and whose they are."""

from collections.abc import Iterator
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex


@dataclass(frozen=True, slots=True)
class EmptyRegion:
    points: frozenset[Vertex]
    border: frozenset[Vertex]  # the stones next to it
    owner: Colour | None  # if only one colour borders it


def empty_regions(position: Position) -> Iterator[EmptyRegion]:
    seen: set[Vertex] = set()
    for vertex in position.stones(None):
        if vertex not in seen:
            points = position.string(vertex)
            seen |= points
            around = {other for point in points for other in point.neighbours(position.size)}
            border = frozenset(around - points)
            colours = {position[stone] for stone in border}
            yield EmptyRegion(points, border, colours.pop() if len(colours) == 1 else None)
