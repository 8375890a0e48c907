"""A board of any shape, with its stones. Nothing here needs the compiler."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from goterm.basics.errors import GotermError
from goterm.basics.vertex import COLUMNS

MAX_POINTS = 20_000
MAX_EDGES = 200_000
MAX_PLAYERS = 26
NOBODY = 0  # players are numbered from 1


@dataclass(frozen=True, slots=True)
class Graph:
    """Points are numbered from 0, in the order of `names`."""

    names: tuple[str, ...]
    edges: tuple[tuple[int, int], ...]  # each once
    places: tuple[tuple[float, float], ...] | None  # x to the right and y upwards, for drawing
    players: tuple[str, ...] = ("Black", "White")
    stones: tuple[int, ...] = ()  # a player or NOBODY for each point; empty for an empty board
    to_play: int = 1

    def stone(self, point: int) -> int:
        return self.stones[point] if self.stones else NOBODY

    def neighbours(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.names]
        for first, second in self.edges:
            found[first].append(second)
            found[second].append(first)
        return found

    def with_players(self, count: int) -> "Graph":
        """The empty board for so many players. Raises GotermError."""
        check_players(count)
        names = ("Black", "White") if count == 2 else tuple(f"Player {n + 1}" for n in range(count))
        return replace(self, players=names, stones=(), to_play=1)


def check_players(count: int) -> None:
    if not 2 <= count <= MAX_PLAYERS:
        raise GotermError(f"there have to be from 2 to {MAX_PLAYERS} players, not {count}")


def parse_shape(text: str) -> Graph:
    """The empty board named `rectangle:9x13`, `torus:9x9` or `hexagon:5`. Raises GotermError."""
    match = re.fullmatch(r"(?:(\w+):)?([0-9]{1,9})(?:x([0-9]{1,9}))?", text.strip().lower())
    kind, width, height = match.groups() if match else (None, None, None)
    if (
        width is None
        or kind not in (None, "rectangle", "torus", "hexagon")
        or (kind == "hexagon" and height)
    ):
        raise GotermError(
            f"unknown shape: {text[:40]!r} is not like rectangle:9x13, torus:9x9 or hexagon:5"
        )
    sides = int(width), int(height or width)
    points = 3 * sides[0] * (sides[0] - 1) + 1 if kind == "hexagon" else math.prod(sides)
    if not min(sides) or points > MAX_POINTS:
        raise GotermError(f"the shape {text} has to have from 1 to {MAX_POINTS:,} points")
    return hexagon(sides[0]) if kind == "hexagon" else rectangle(*sides, wraps=kind == "torus")


def rectangle(width: int, height: int, *, wraps: bool = False) -> Graph:
    """A grid, in rows from the bottom left. If it `wraps`, it is a torus."""

    def beside(row: int, column: int) -> list[tuple[int, int]]:
        cells = [(row + 1, column), (row, column + 1)]
        return [(r % height, c % width) for r, c in cells] if wraps else cells

    cells = [(row, column) for row in range(height) for column in range(width)]
    return _grid(cells, beside, lambda row, column: (column, row))


def hexagon(side: int) -> Graph:
    """A hexagon of hexagonal cells, `side` along each edge. An inner point has six neighbours."""
    span = range(2 * side - 1)
    cells = [(row, column) for row in span for column in span if abs(row - column) < side]
    return _grid(
        cells,
        lambda row, column: [(row, column + 1), (row + 1, column), (row + 1, column + 1)],
        lambda row, column: (column - row / 2, row * math.sqrt(3) / 2),
    )


def _grid(
    cells: list[tuple[int, int]],
    beside: Callable[[int, int], Iterable[tuple[int, int]]],
    place: Callable[[int, int], tuple[float, float]],
) -> Graph:
    number = {cell: index for index, cell in enumerate(cells)}
    pairs = ((number[cell], number.get(other)) for cell in cells for other in beside(*cell))
    edges = {(min(a, b), max(a, b)) for a, b in pairs if b is not None and a != b}
    names = tuple(f"{_letters(column)}{row + 1}" for row, column in cells)
    return Graph(names, tuple(sorted(edges)), tuple(place(*cell) for cell in cells))


def _letters(column: int) -> str:
    """A to Z without I, then AA, AB and so on."""
    more, last = divmod(column, len(COLUMNS))
    return (_letters(more - 1) if more else "") + COLUMNS[last]
