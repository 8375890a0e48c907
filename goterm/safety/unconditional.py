"""What is settled even if its owner passes for ever, as GNU Go's manual defines it.

Pass-alive stones are alive. They divide the rest of the board into regions, and one is their
territory if the opponent could not live in it with any number of moves in a row. Its stones there
are dead; the owner's are alive, since they could always be retaken.
"""

from collections.abc import Iterator
from itertools import combinations

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, all_vertices
from goterm.board.convert import pass_alive_with_eyes
from goterm.safety.result import Unconditional

Points = frozenset[Vertex]
TERRITORY = {
    Colour.BLACK: Unconditional.BLACK_TERRITORY,
    Colour.WHITE: Unconditional.WHITE_TERRITORY,
}


def unconditional_statuses(position: Position) -> dict[Vertex, Unconditional]:
    """The status of each point that has one."""
    statuses = {}
    for owner in Colour:
        alive, _ = pass_alive_with_eyes(position, owner)
        settled = set(alive)
        for region in _parts(frozenset(all_vertices(position.size)) - alive, position.size):
            if alive and not _has_room_to_live(position, owner, region, alive):
                settled |= region
        by_content = {owner: Unconditional.ALIVE, owner.opponent: Unconditional.DEAD}
        for point in settled:
            stone = position[point]
            statuses[point] = by_content[stone] if stone else TERRITORY[owner]
    return statuses


def _has_room_to_live(position: Position, owner: Colour, region: Points, alive: Points) -> bool:
    size = position.size
    captives = frozenset(point for point in region if position[point] is owner)
    # Capturing the owner's stones fills their liberties, and frees their points for eyes.
    empty = frozenset(point for point in region if not position[point])
    eye_points = captives | (empty - _around(alive | captives, size))
    for one, other in combinations(sorted(eye_points), 2):
        if other not in one.neighbours(size):
            walls = _parts(region - {one, other}, size)
            if all({one, other} <= _around(wall, size) for wall in walls):
                return True
    strings = (string for string in _parts(captives, size) if len(string) == 2)
    return any(_could_be_seki(position, string, region, alive) for string in strings)


def _could_be_seki(position: Position, pair: Points, region: Points, alive: Points) -> bool:
    return False


def _around(points: Points, size: int) -> Points:
    return frozenset(neighbour for point in points for neighbour in point.neighbours(size)) - points


def _parts(points: Points, size: int) -> Iterator[Points]:
    while points:
        part = frontier = frozenset([min(points)])
        while frontier:
            frontier = (_around(frontier, size) & points) - part
            part |= frontier
        points -= part
        yield part
