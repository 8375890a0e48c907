"""Nakade: the small eye spaces that a play on the vital point reduces to one eye."""

from goterm.engine.board.points import STRIDE
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s

LARGEST_NAKADE = 6


@kernel(inline=True)
def _are_adjacent(first: int, second: int) -> bool:
    return (abs(first - second) == 1) | (abs(first - second) == STRIDE)


@kernel
def degree(shape: Int16s, point: int) -> int:
    """How many points of `shape` are next to `point`."""
    count = 0
    for index in range(len(shape)):
        count += _are_adjacent(shape[index], point)
    return count


@kernel
def vital_degree(shape: Int16s) -> int:
    """The `degree` of the vital point if `shape`, as an eye space, can be killed; else 0."""
    size, most, links = len(shape), 0, 0
    for index in range(size):
        neighbours = degree(shape, shape[index])
        most, links = max(most, neighbours), links + neighbours
    has_square = links >= 2 * size
    if size <= 3 or most == size - 1 or (has_square and most == size - 2):
        return most
    return 0
