"""How far each point is from a string, in moves that its owner needs to get there.

An empty point takes a move, a friend none, and an enemy string one for each of its liberties.
"""

from typing import Annotated

from goterm.engine.board.board import Board, liberties, string_size
from goterm.engine.board.points import EDGE, EMPTY, MAX_AREA, NEIGHBOURS, POINTS
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Record

FAR = 8  # no distance is this great
MAX_CAPTURE_LIBERTIES = 4  # no way leads through an enemy string with more


class DistanceMap(Record):
    """Filled in by `measure_distances`. It keeps FAR less each distance, so 0 means far."""

    nearness: Annotated[Int8s, POINTS]
    count: int
    points: Annotated[Int16s, MAX_AREA]  # those that are not far
    first: Annotated[Int16s, FAR]  # the points at each distance, as linked lists
    following: Annotated[Int16s, POINTS]


@kernel(inline=True)
def distance_to(distances: DistanceMap, point: int) -> int:
    """The moves needed, those for `point` itself included."""
    return FAR - distances.nearness[point]


@kernel(inline=True)
def moves_to_cross(board: Board, point: int, colour: int) -> int:
    """The moves that `colour` needs to pass through `point`."""
    content = board.colour[point]
    if content == EMPTY:
        return 1
    if content == colour:
        return 0
    if content == EDGE or liberties(board, point) > MAX_CAPTURE_LIBERTIES:
        return FAR
    return liberties(board, point)


@kernel(inline=True)
def _arrive(distances: DistanceMap, board: Board, point: int, distance: int) -> None:
    for _ in range(1 if board.colour[point] == EMPTY else string_size(board, point)):
        distances.nearness[point] = FAR - distance
        distances.points[distances.count] = point
        distances.count += 1
        distances.following[point], distances.first[distance] = distances.first[distance], point
        point = board.next_stone[point]


@kernel
def measure_distances(
    distances: DistanceMap, board: Board, start: int, goal: int, limit: int, spare: int
) -> int:
    """Spread from the string at `start`, and return the distance to that at `goal`, or FAR.

    It goes no further than `limit`, nor more than `spare` past the goal's distance.
    """
    for index in range(distances.count):
        distances.nearness[distances.points[index]] = 0
    distances.count = 0
    for distance in range(FAR):
        distances.first[distance] = 0
    colour, distance = board.colour[start], 0
    _arrive(distances, board, start, 0)
    while distance <= min(limit, distance_to(distances, goal) + spare, FAR - 1):
        point = distances.first[distance]
        if not point:
            distance += 1
            continue
        distances.first[distance] = distances.following[point]
        if board.colour[point] == colour and board.head[point] == board.head[goal]:
            continue
        for step in NEIGHBOURS:
            if not distances.nearness[point + step]:
                onward = distance + moves_to_cross(board, point + step, colour)
                if onward <= min(limit, FAR - 1):
                    _arrive(distances, board, point + step, onward)
    return distance_to(distances, goal)
