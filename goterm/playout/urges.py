"""The answers that the last move calls for: to ataris, in capturing races, and in eye spaces."""

from typing import Annotated

from goterm.board.board import Board, liberties, new_stamp, string_size
from goterm.board.points import EDGE, EMPTY, MAX_AREA, NEIGHBOURS, POINTS, opponent
from goterm.board.strings import find_adjacent_enemies, find_liberties, first_liberty
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s, Int64s, Record
from goterm.playout.features import (
    COUNTER_ATARI,
    COUNTER_TAKE,
    DIVIDE_EYE,
    FLEE,
    HARRY,
    LADDER,
    NAKADE,
    RACE_FILL,
    RACE_GAIN,
    RUN,
    SIZE_CLASSES,
    STRETCH,
    TAKE_ATTACKER,
    TAKE_DOOMED,
    TAKE_RUNNER,
)
from goterm.playout.glances import (
    LADDER_PLIES,
    LARGEST_NAKADE,
    atari_captures,
    can_capture_neighbour,
    degree,
    empty_neighbours,
    falls_to_ladder,
    liberties_after,
    two_liberties,
    vital_degree,
)

RACE_LIBERTIES = 3
MOST_NEIGHBOURS = 16


class Urges(Record):
    count: int
    points: Annotated[Int16s, MAX_AREA]
    kinds: Annotated[Int64s, POINTS]  # a bit for each urge that a point answers
    neighbours: Annotated[Int16s, MOST_NEIGHBOURS]  # scratch, like the two below
    liberties: Annotated[Int16s, RACE_LIBERTIES]
    space: Annotated[Int16s, LARGEST_NAKADE]


@kernel(inline=True)
def _add(urges: Urges, point: int, kind: int, size: int) -> None:
    if not urges.kinds[point]:
        urges.points[urges.count] = point
        urges.count += 1
    urges.kinds[point] |= 1 << kind * SIZE_CLASSES + (size > 1) + (size > 3)


@kernel
def _attack(board: Board, urges: Urges, stone: int) -> None:
    """Go for the string of the last move, if it is short of liberties."""
    size = string_size(board, stone)
    if liberties(board, stone) == 1:
        point = first_liberty(board, stone)
        runs = liberties_after(board, point, board.colour[stone], 2) == 2
        runs = runs or can_capture_neighbour(board, stone)
        _add(urges, point, TAKE_RUNNER if runs else TAKE_DOOMED, size)
    elif liberties(board, stone) == 2:
        first, second = two_liberties(board, stone)
        for atari, escape in ((first, second), (second, first)):
            works = atari_captures(board, stone, atari, escape, LADDER_PLIES)
            _add(urges, atari, LADDER if works else HARRY, size)


@kernel
def _defend(board: Board, urges: Urges, stone: int) -> None:
    """Gain liberties for a string that has just lost one, or take them from its neighbours."""
    size, count = string_size(board, stone), liberties(board, stone)
    if count == 1:
        gain, fill, take = RUN, TAKE_ATTACKER, TAKE_ATTACKER
    elif count == 2:
        gain = FLEE if falls_to_ladder(board, stone) else STRETCH
        fill, take = COUNTER_ATARI, COUNTER_TAKE
    else:
        gain, fill, take = RACE_GAIN, RACE_FILL, RACE_FILL
    for index in range(find_liberties(board, stone, urges.liberties)):
        point = urges.liberties[index]
        if liberties_after(board, point, board.colour[stone], count + 1) > count:
            _add(urges, point, gain, size)
    for which in range(find_adjacent_enemies(board, stone, urges.neighbours)):
        enemy = urges.neighbours[which]
        if liberties(board, enemy) <= count:
            kind = take if liberties(board, enemy) == 1 else fill
            for index in range(find_liberties(board, enemy, urges.liberties)):
                _add(urges, urges.liberties[index], kind, size)


@kernel
def _eye_space(board: Board, start: int, wall: int, shape: Int16s) -> int:
    """List the space that `wall` encloses round `start`. Its size, or 0 if it is too large."""
    stamp, size, index = new_stamp(board), 1, 0
    shape[0], board.mark[start] = start, stamp
    while index < size:
        for step in NEIGHBOURS:
            point = shape[index] + step
            content = board.colour[point]
            if content != wall and content != EDGE and board.mark[point] != stamp:
                if size == len(shape) or (
                    content != EMPTY and liberties(board, point) >= len(shape)
                ):
                    return 0
                shape[size], board.mark[point] = point, stamp
                size += 1
        index += 1
    return size


@kernel
def _vital_points(board: Board, urges: Urges, start: int, wall: int) -> None:
    """Kill an eye space of the opponent's, or divide one of our own."""
    size = _eye_space(board, start, wall, urges.space)
    if size < 3:
        return
    shape, ours = urges.space[:size], wall == board.to_play
    needed = 2 if ours else vital_degree(shape)
    best = 0
    for index in range(size):
        if board.colour[shape[index]] == EMPTY:
            best = max(best, degree(shape, shape[index]))
    for index in range(size if 0 < needed <= best else 0):
        if board.colour[shape[index]] == EMPTY and degree(shape, shape[index]) == best:
            _add(urges, shape[index], DIVIDE_EYE if ours else NAKADE, size - 2)


@kernel
def find_urges(board: Board, urges: Urges, last: int) -> None:
    """List the answers of the side to move to the move at `last`, which may be a pass."""
    for index in range(urges.count):
        urges.kinds[urges.points[index]] = 0
    urges.count = 0
    colour = board.to_play
    if board.colour[last] != opponent(colour):
        return
    _attack(board, urges, last)
    for step in NEIGHBOURS:
        point = last + step
        if board.colour[point] == colour and liberties(board, point) <= RACE_LIBERTIES:
            _defend(board, urges, point)
        elif board.colour[point] == EMPTY and empty_neighbours(board, point) < 3:
            _vital_points(board, urges, point, opponent(colour))
    if liberties(board, last) < LARGEST_NAKADE and string_size(board, last) < LARGEST_NAKADE - 1:
        _vital_points(board, urges, last, colour)
