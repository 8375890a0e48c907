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
from goterm.engine.board.benson import pass_alive_with_eyes
from goterm.engine.solver.result import Unconditional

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
    inner = frozenset(point for point in region if not position[point]) - _around(alive, size)
    eye_points = captives | (inner - _around(captives, size))
    for one, other in combinations(sorted(eye_points), 2):
        if other not in one.neighbours(size):
            walls = _parts(region - {one, other}, size)
            if all({one, other} <= _around(wall, size) for wall in walls):
                return True
    pairs = (string for string in _parts(captives, size) if len(string) == 2)
    return any(
        liberties <= inner and _can_be_walled(pair, liberties, region, size)
        for pair in pairs
        for liberties in _seki_liberties(*sorted(pair))
    )


def _can_be_walled(pair: Points, liberties: Points, region: Points, size: int) -> bool:
    """Part of the wall may be cut off, if it holds a hinge: it connects through either liberty."""
    rim = _around(pair | liberties, size)
    hinges = {point for point in rim if len(liberties.intersection(point.neighbours(size))) == 2}
    walls = [wall for wall in _parts(region - pair - liberties, size) if wall & rim]
    whole = any(liberties <= _around(wall, size) for wall in walls)
    return whole and (len(walls) == 1 or (len(walls) == 2 and all(w & hinges for w in walls)))


def _seki_liberties(one: Vertex, other: Vertex) -> Iterator[Points]:
    """Capturing two stones gives only one eye, but a wall round them and these four liberties is
    alive in seki: any five of the six points are a living shape.

        . . - .
        - X X -
        . - . .
    """
    up, right = other.row - one.row, other.column - one.column
    ends = Vertex(one.row - up, one.column - right), Vertex(other.row + up, other.column + right)
    for side in (1, -1):
        beside_one = Vertex(one.row + side * right, one.column + side * up)
        beside_other = Vertex(other.row - side * right, other.column - side * up)
        yield frozenset((*ends, beside_one, beside_other))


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
