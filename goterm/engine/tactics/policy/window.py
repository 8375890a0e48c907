"""The empty points that the network looks at, which are also the only moves that are tried.

The window spreads from the fight, along empty points and through weak strings, until it is full.
"""

from typing import Annotated

from goterm.engine.board.board import Board, is_stone, liberties, string_size
from goterm.engine.board.points import EMPTY, NEIGHBOURS, POINTS, opponent
from goterm.engine.tactics.distance import distance_to, moves_to_cross
from goterm.engine.tactics.fight import CONNECTION, DETOUR, Fight
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Record

CAPTURE_POINTS, MAX_POINTS = 26, 30  # a connection has the most

# Remoteness grows by 1 from a string to its liberties, by 2 from one empty point to the next, and
# into a string by one less than its liberties.
TOO_REMOTE = 10
WEAK_LIBERTIES = 6
_QUEUE = 1024


class Window(Record):
    count: int
    points: Annotated[Int16s, MAX_POINTS + 1]  # places start at 1
    place: Annotated[Int8s, POINTS]  # or 0
    closeness: Annotated[Int8s, POINTS]  # TOO_REMOTE less a point's or a head's remoteness
    queued: int
    queue: Annotated[Int16s, _QUEUE]
    first: Annotated[Int16s, TOO_REMOTE]  # the queue's items at each remoteness, as linked lists
    following: Annotated[Int16s, _QUEUE]


@kernel(inline=True)
def _reach(window: Window, point: int, remoteness: int) -> None:
    if TOO_REMOTE - remoteness > window.closeness[point] and window.queued < _QUEUE - 1:
        window.closeness[point] = TOO_REMOTE - remoteness
        window.queued += 1
        window.queue[window.queued] = point
        window.following[window.queued] = window.first[remoteness]
        window.first[remoteness] = window.queued


@kernel(inline=True)
def _reach_string(window: Window, board: Board, stone: int, remoteness: int) -> None:
    if liberties(board, stone) <= WEAK_LIBERTIES:
        _reach(window, board.head[stone], remoteness + liberties(board, stone) - 1)


@kernel(inline=True)
def detour_by(fight: Fight, board: Board, point: int) -> int:
    """How much longer than the shortest is the way between the two strings through `point`."""
    way = distance_to(fight.from_first, point) + distance_to(fight.from_second, point)
    return way - moves_to_cross(board, point, fight.first_colour) - fight.length


@kernel
def _reach_ways(window: Window, fight: Fight, board: Board) -> None:
    for index in range(fight.from_second.count):
        point = fight.from_second.points[index]
        detour = max(detour_by(fight, board, point), 0)
        if detour <= DETOUR and fight.from_first.nearness[point]:
            if board.colour[point] == EMPTY:
                _reach(window, point, 1 + detour)
            else:
                _reach_string(window, board, point, detour)


@kernel
def _spread_from(window: Window, board: Board, point: int, remoteness: int) -> None:
    if board.colour[point] == EMPTY:
        window.count += 1
        window.points[window.count], window.place[point] = point, window.count
        for step in NEIGHBOURS:
            if board.colour[point + step] == EMPTY:
                _reach(window, point + step, remoteness + 2)
            elif is_stone(board, point + step):
                _reach_string(window, board, point + step, remoteness)
        return
    enemy = opponent(board.colour[point])
    for _ in range(string_size(board, point)):
        for step in NEIGHBOURS:
            if board.colour[point + step] == EMPTY:
                _reach(window, point + step, remoteness + 1)
            elif board.colour[point + step] == enemy:
                _reach_string(window, board, point + step, remoteness)
        point = board.next_stone[point]


@kernel
def find_window(window: Window, fight: Fight, board: Board) -> None:
    """The fight has to have been surveyed."""
    for point in range(POINTS):
        window.place[point] = window.closeness[point] = 0
    for remoteness in range(TOO_REMOTE):
        window.first[remoteness] = 0
    window.count = window.queued = 0
    if fight.goal == CONNECTION:
        _reach_ways(window, fight, board)
        full = MAX_POINTS
    else:
        _reach(window, board.head[fight.first], 0)
        full = CAPTURE_POINTS
    for remoteness in range(TOO_REMOTE):
        while window.first[remoteness] and window.count < full:
            item = window.first[remoteness]
            point, window.first[remoteness] = window.queue[item], window.following[item]
            if window.closeness[point] == TOO_REMOTE - remoteness:
                _spread_from(window, board, point, remoteness)
