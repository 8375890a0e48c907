"""Benson's algorithm (1976): the strings that cannot be captured even if their owner always passes.

A region is a connected set of points without the owner's stones. It is vital to a string if each of
its empty points is a liberty of that string. Strings with fewer than two vital regions are dropped,
then regions next to a dropped string, and so on. What remains is pass-alive.
"""

from typing import Annotated

from goterm.engine.board.board import Board, touches
from goterm.engine.board.points import EDGE, EMPTY, MAX_AREA, NEIGHBOURS, POINTS
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Int8s, Int16s, Record


class Benson(Record):
    alive: Annotated[Int8s, POINTS]  # 1 on each pass-alive stone
    eye: Annotated[Int8s, POINTS]  # 1 on each point of a region that is vital to such stones
    regions: int
    region_start: Annotated[Int16s, MAX_AREA + 1]  # where each region begins in `points`
    points: Annotated[Int16s, MAX_AREA]
    seen: Annotated[Int8s, POINTS]
    vital_count: Annotated[Int16s, POINTS]  # by string head


@kernel
def _find_regions(board: Board, colour: int, benson: Benson) -> None:
    for point in range(POINTS):
        benson.seen[point] = board.colour[point] == colour or board.colour[point] == EDGE
    benson.regions = end = 0
    for start in range(POINTS):
        if benson.seen[start]:
            continue
        benson.seen[start], benson.points[end] = 1, start
        index, end = end, end + 1
        while index < end:
            for step in NEIGHBOURS:
                point = benson.points[index] + step
                if not benson.seen[point]:
                    benson.seen[point], benson.points[end] = 1, point
                    end += 1
            index += 1
        benson.regions += 1
        benson.region_start[benson.regions] = end


@kernel
def _is_vital(board: Board, region: Int16s, head: int) -> bool:
    for index in range(len(region)):
        if board.colour[region[index]] == EMPTY and not touches(board, region[index], head):
            return False
    return True


@kernel
def _credit_region(board: Board, colour: int, benson: Benson, region: Int16s) -> None:
    """If only surviving strings surround `region`, count it for each that it is vital to."""
    liberty = 0
    for index in range(len(region)):
        point = region[index]
        benson.eye[point] = 0
        if board.colour[point] == EMPTY:
            liberty = point
        for step in NEIGHBOURS:
            if board.colour[point + step] == colour and not benson.alive[board.head[point + step]]:
                return
    first = second = third = 0
    for step in NEIGHBOURS:
        if liberty and board.colour[liberty + step] == colour:
            head = board.head[liberty + step]
            if head != first and head != second and head != third:
                first, second, third = head, first, second
                if _is_vital(board, region, head):
                    benson.vital_count[head] += 1
                    for index in range(len(region)):
                        benson.eye[region[index]] = 1


@entry_point
def find_pass_alive(board: Board, colour: int, benson: Benson) -> None:
    """Fill in `benson.alive` and `benson.eye` for one colour."""
    _find_regions(board, colour, benson)
    for point in range(POINTS):
        benson.alive[point] = board.colour[point] == colour
    dropped = True
    while dropped:
        for point in range(POINTS):
            benson.vital_count[point] = benson.eye[point] = 0
        for region in range(benson.regions):
            start, end = benson.region_start[region], benson.region_start[region + 1]
            _credit_region(board, colour, benson, benson.points[start:end])
        dropped = False
        for point in range(POINTS):
            if benson.alive[point] and benson.vital_count[board.head[point]] < 2:
                benson.alive[point], dropped = 0, True
