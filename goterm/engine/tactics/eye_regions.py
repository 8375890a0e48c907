"""The small regions that a string's colour shuts in, which count as its inside liberties."""

from typing import Annotated

from goterm.engine.board.board import Board, touches
from goterm.engine.board.points import EDGE, EMPTY, MAX_AREA, NEIGHBOURS, POINTS
from goterm.engine.board.strings import find_liberties
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Int32s, Record

LARGEST_EYE = 10
MOST_LIBERTIES = 40


class EyeRegions(Record):
    """Those of one string. Filled in by `find_eye_regions`."""

    stone: int
    count: int
    start: Annotated[Int16s, MOST_LIBERTIES + 1]  # where each region begins in `points`
    points: Annotated[Int16s, MAX_AREA]  # enemy stones among them
    intruders: Annotated[Int8s, MOST_LIBERTIES]  # the number of those in each region
    region: Annotated[Int8s, POINTS]  # to which a point in an eye belongs
    liberty_count: int
    liberties: Annotated[Int16s, MOST_LIBERTIES]
    stamp: int
    mark: Annotated[Int32s, POINTS]  # `stamp` in an eye, and one more on other points seen


@kernel(inline=True)
def in_eye(eyes: EyeRegions, point: int) -> bool:
    return eyes.mark[point] == eyes.stamp


@kernel(inline=True)
def region_size(eyes: EyeRegions, region: int) -> int:
    return eyes.start[region + 1] - eyes.start[region]


@kernel
def _explore(eyes: EyeRegions, board: Board, start: int, rival: int) -> None:
    """Record the region at `start` as an eye if it is small, and the rival is not in it."""
    colour, first = board.colour[eyes.stone], eyes.start[eyes.count]
    eyes.points[first], eyes.mark[start] = start, eyes.stamp
    index, end, closed = first, first + 1, True
    while closed and index < end:
        for step in NEIGHBOURS:
            near = eyes.points[index] + step
            content = board.colour[near]
            if content == colour or content == EDGE or in_eye(eyes, near):
                continue
            is_rival = content != EMPTY and board.head[near] == board.head[rival]
            if is_rival or eyes.mark[near] > eyes.stamp or end - first == LARGEST_EYE:
                closed = False
            else:
                eyes.points[end], eyes.mark[near] = near, eyes.stamp
                end += 1
        index += 1
    intruders = 0
    for index in range(first, end):
        point = eyes.points[index]
        eyes.mark[point], eyes.region[point] = eyes.stamp + (not closed), eyes.count
        intruders += board.colour[point] != EMPTY
    if closed:
        eyes.intruders[eyes.count] = intruders
        eyes.count += 1
        eyes.start[eyes.count] = end


@kernel
def find_eye_regions(eyes: EyeRegions, board: Board, stone: int, rival: int) -> None:
    """A region that holds the string at `rival` is no eye: its liberties are shared ones."""
    if eyes.stamp > 2**30:
        eyes.stamp = 0
        for point in range(POINTS):
            eyes.mark[point] = 0
    eyes.stone, eyes.count = stone, 0
    eyes.stamp += 2
    eyes.liberty_count = find_liberties(board, stone, eyes.liberties)
    for index in range(eyes.liberty_count):
        if eyes.mark[eyes.liberties[index]] < eyes.stamp:
            _explore(eyes, board, eyes.liberties[index], rival)


@kernel
def has_two_eyes(eyes: EyeRegions, board: Board) -> bool:
    """Whether the string alone walls in two eyes, every empty point of which it touches."""
    colour, head, sure = board.colour[eyes.stone], board.head[eyes.stone], 0
    for region in range(eyes.count if eyes.count > 1 else 0):
        whole = True
        for index in range(eyes.start[region], eyes.start[region + 1]):
            point = eyes.points[index]
            whole &= board.colour[point] != EMPTY or touches(board, point, head)
            for step in NEIGHBOURS:
                whole &= board.colour[point + step] != colour or board.head[point + step] == head
        sure += whole
    return sure >= 2
