"""Coordinates and moves, as people write them."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError

MIN_SIZE = 2
MAX_SIZE = 25
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


class Vertex(NamedTuple):
    """A point of the board, counted from 0 at the bottom left, as in sgfmill."""

    row: int
    column: int

    @classmethod
    def parse(cls, text: str, size: int) -> "Vertex":
        """Read a vertex such as `D4`, in any case. Raises GotermError."""
        match = re.fullmatch(r"([A-Za-z])([0-9]{1,3})", text.strip())
        if not match:
            raise GotermError(f"invalid coordinate: {text!r} is not a letter and a number, like D4")
        letter, row = match[1].upper(), int(match[2]) - 1
        if letter == "I":
            raise GotermError("invalid coordinate: Go boards have no column I; J follows H")
        vertex = cls(row, COLUMNS.index(letter))
        if not vertex.is_on(size):
            raise GotermError(f"invalid coordinate: {vertex} is off the {size}x{size} board")
        return vertex

    def is_on(self, size: int) -> bool:
        return 0 <= self.row < size and 0 <= self.column < size

    def neighbours(self, size: int) -> tuple["Vertex", ...]:
        return _neighbours(self.row, self.column, size)

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"


@cache
def _neighbours(row: int, column: int, size: int) -> tuple[Vertex, ...]:
    row, column = int(row), int(column)  # numpy's integers would be handed to later callers
    around = ((row + 1, column), (row, column - 1), (row, column + 1), (row - 1, column))
    return tuple(Vertex(r, c) for r, c in around if 0 <= r < size and 0 <= c < size)


class Move(NamedTuple):
    """A stone played, or a pass when `vertex` is None."""

    colour: Colour
    vertex: Vertex | None

    def __str__(self) -> str:
        return f"{self.colour} {self.vertex or 'pass'}"


def all_vertices(size: int) -> list[Vertex]:
    """Every point of the board, in reading order."""
    return list(_all_vertices(size))


@cache
def _all_vertices(size: int) -> tuple[Vertex, ...]:
    return tuple(Vertex(row, column) for row in reversed(range(size)) for column in range(size))


def reading_order(vertices: Iterable[Vertex]) -> list[Vertex]:
    """Sort in rows from the top left, the order of GTP replies."""
    return sorted(vertices, key=lambda vertex: (-vertex.row, vertex.column))
