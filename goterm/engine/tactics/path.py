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


class Reach(Record):
    """Start it with `measure`. Distances are kept as FAR less the distance, so 0 is far."""

    nearness: Annotated[Int8s, POINTS]
    count: int
    points: Annotated[Int16s, MAX_AREA]  # those that are not far
    first: Annotated[Int16s, FAR]  # the points at each distance, as linked lists
    following: Annotated[Int16s, POINTS]


@kernel(inline=True)
def distance_to(reach: Reach, point: int) -> int:
    """The moves needed, those for `point` itself included."""
    return FAR - reach.nearness[point]


@kernel(inline=True)
def toll(board: Board, point: int, colour: int) -> int:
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
def _arrive(reach: Reach, board: Board, point: int, distance: int) -> None:
    for _ in range(1 if board.colour[point] == EMPTY else string_size(board, point)):
        reach.nearness[point] = FAR - distance
        reach.points[reach.count] = point
        reach.count += 1
        reach.following[point], reach.first[distance] = reach.first[distance], point
        point = board.next_stone[point]


@kernel
def measure(reach: Reach, board: Board, start: int, goal: int, limit: int, spare: int) -> int:
    """Spread from the string at `start`, and return the distance to that at `goal`, or FAR.

    It goes no further than `limit`, nor more than `spare` past the goal's distance.
    """
    for index in range(reach.count):
        reach.nearness[reach.points[index]] = 0
    reach.count = 0
    for distance in range(FAR):
        reach.first[distance] = 0
    colour, distance = board.colour[start], 0
    _arrive(reach, board, start, 0)
    while distance <= min(limit, distance_to(reach, goal) + spare, FAR - 1):
        point = reach.first[distance]
        if not point:
            distance += 1
            continue
        reach.first[distance] = reach.following[point]
        if board.colour[point] == colour and board.head[point] == board.head[goal]:
            continue
        for step in NEIGHBOURS:
            if not reach.nearness[point + step]:
                onward = distance + toll(board, point + step, colour)
                if onward <= min(limit, FAR - 1):
                    _arrive(reach, board, point + step, onward)
    return distance_to(reach, goal)
