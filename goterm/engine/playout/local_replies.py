"""The answers that the last move calls for: to ataris, in capturing races, and in eye spaces."""

from typing import Annotated

from goterm.engine.board.board import Board, liberties, new_stamp, string_size
from goterm.engine.board.points import EDGE, EMPTY, MAX_AREA, NEIGHBOURS, POINTS, opponent
from goterm.engine.board.strings import find_liberties, first_liberty
from goterm.engine.playout.features import (
    AVOID_LADDER,
    CAPTURE_ATTACKER,
    CAPTURE_RUNNER,
    CAPTURE_TRAPPED,
    COUNTER_ATARI,
    COUNTER_CAPTURE,
    DIVIDE_EYE,
    EXTEND_FROM_ATARI,
    GAIN_LIBERTIES,
    LADDER,
    NAKADE,
    PLAIN_ATARI,
    RACE_FILL,
    RACE_GAIN,
    SIZE_CLASSES,
)
from goterm.engine.playout.ladders import LADDER_PLIES, atari_captures, falls_to_ladder
from goterm.engine.playout.liberties import (
    SIDES,
    can_capture_neighbour,
    liberties_after,
    two_liberties,
)
from goterm.engine.playout.nakade import LARGEST_NAKADE, degree, vital_degree
from goterm.jit.intrinsics import lowest_bit
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s, Int64s, Record

RACE_LIBERTIES = 3
MOST_NEIGHBOURS = 16


class LocalReplies(Record):
    count: int
    points: Annotated[Int16s, MAX_AREA + 1]
    kinds: Annotated[Int64s, POINTS]  # a bit for each kind of reply that a move here would be
    # Scratch, with room to write an entry before deciding to keep it.
    neighbours: Annotated[Int16s, MOST_NEIGHBOURS + 1]
    liberties: Annotated[Int16s, RACE_LIBERTIES + 1]
    space: Annotated[Int16s, LARGEST_NAKADE + len(NEIGHBOURS)]


@kernel(inline=True)
def _add(replies: LocalReplies, point: int, kind: int, size: int) -> None:
    replies.points[replies.count] = point
    replies.count += replies.kinds[point] == 0
    replies.kinds[point] |= 1 << kind * SIZE_CLASSES + (size > 1) + (size > 3)


@kernel
def _attack(board: Board, replies: LocalReplies, stone: int) -> None:
    """Go for the string of the last move, if it is short of liberties."""
    size = string_size(board, stone)
    if liberties(board, stone) == 1:
        point = first_liberty(board, stone)
        runs = liberties_after(board, point, board.colour[stone], 2) == 2
        runs = runs or can_capture_neighbour(board, stone)
        _add(replies, point, CAPTURE_RUNNER if runs else CAPTURE_TRAPPED, size)
    elif liberties(board, stone) == 2:
        first, second = two_liberties(board, stone)
        for atari, escape in ((first, second), (second, first)):
            works = atari_captures(board, stone, atari, escape, LADDER_PLIES)
            _add(replies, atari, LADDER if works else PLAIN_ATARI, size)


@kernel
def _list_liberties_and_rivals(board: Board, replies: LocalReplies, stone: int) -> int:
    """List a string's liberties, and its neighbours that have no more. Counts the latter."""
    enemy, count = opponent(board.colour[stone]), liberties(board, stone)
    stamp, free, weak = new_stamp(board), 0, 0
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            point, content = stone + step, board.colour[stone + step]
            known_by = board.head[point] if content == enemy else point
            is_new = board.mark[known_by] != stamp
            board.mark[known_by] = stamp
            replies.liberties[free], replies.neighbours[weak] = point, point
            free += is_new & (content == EMPTY)
            is_weak = (content == enemy) & (liberties(board, point) <= count)
            weak += is_new & is_weak & (weak < MOST_NEIGHBOURS)
        stone = board.next_stone[stone]
    return weak


@kernel
def _defend(board: Board, replies: LocalReplies, stone: int) -> None:
    """Gain liberties for a string that has just lost one, or take them from its neighbours."""
    size, count = string_size(board, stone), liberties(board, stone)
    if count == 1:
        gain, fill, take = EXTEND_FROM_ATARI, CAPTURE_ATTACKER, CAPTURE_ATTACKER
    elif count == 2:
        gain = AVOID_LADDER if falls_to_ladder(board, stone) else GAIN_LIBERTIES
        fill, take = COUNTER_ATARI, COUNTER_CAPTURE
    else:
        gain, fill, take = RACE_GAIN, RACE_FILL, RACE_FILL
    weak = _list_liberties_and_rivals(board, replies, stone)
    for index in range(count):
        point = replies.liberties[index]
        if liberties_after(board, point, board.colour[stone], count + 1) > count:
            _add(replies, point, gain, size)
    for which in range(weak):
        enemy = replies.neighbours[which]
        kind = take if liberties(board, enemy) == 1 else fill
        for index in range(find_liberties(board, enemy, replies.liberties)):
            _add(replies, replies.liberties[index], kind, size)


@kernel(inline=True)
def _eye_space(board: Board, replies: LocalReplies, start: int, wall: int) -> int:
    """List the space that `wall` encloses round `start`, until it is too large. Its size."""
    stamp, size, index = new_stamp(board), 1, 0
    replies.space[0], board.mark[start] = start, stamp
    while (index < size) & (size <= LARGEST_NAKADE):
        centre = replies.space[index]
        for step in NEIGHBOURS:
            point, content = centre + step, board.colour[centre + step]
            replies.space[size] = point
            size += (content != wall) & (content != EDGE) & (board.mark[point] != stamp)
            board.mark[point] = stamp
        index += 1
    return size


@kernel
def _vital_points(board: Board, replies: LocalReplies, start: int, wall: int) -> None:
    """Kill an eye space of the opponent's, or divide one of our own."""
    size = _eye_space(board, replies, start, wall)
    if not 3 <= size <= LARGEST_NAKADE:
        return
    shape, ours = replies.space[:size], wall == board.to_play
    needed = 2 if ours else vital_degree(shape)
    best = 0
    for index in range(size):
        if board.colour[shape[index]] == EMPTY:
            best = max(best, degree(shape, shape[index]))
    for index in range(size if 0 < needed <= best else 0):
        if board.colour[shape[index]] == EMPTY and degree(shape, shape[index]) == best:
            _add(replies, shape[index], DIVIDE_EYE if ours else NAKADE, size - 2)


@kernel(inline=True)
def _is_walled(board: Board, point: int, intruder: int) -> bool:
    """Whether `point` could be in a small eye space that `intruder` would like to kill."""
    inside = roomy = 0
    for step in NEIGHBOURS:
        intrudes = board.colour[point + step] == intruder
        inside += intrudes | (board.colour[point + step] == EMPTY)
        roomy |= intrudes & (string_size(board, point + step) >= LARGEST_NAKADE - 1)
    return (inside > 0) & (inside < 4 - (intruder == board.to_play)) & (roomy == 0)


@kernel
def find_local_replies(board: Board, replies: LocalReplies, last: int) -> None:
    """List the answers of the side to move to the move at `last`, which may be a pass."""
    for index in range(replies.count):
        replies.kinds[replies.points[index]] = 0
    replies.count = 0
    colour = board.to_play
    if board.colour[last] != opponent(colour):
        return
    _attack(board, replies, last)
    pressed = enclosed = 0
    for side in range(len(NEIGHBOURS)):
        point = last + NEIGHBOURS[side]
        # A lone stone with three liberties is in no race, and is the commonest case by far.
        short = liberties(board, point) <= RACE_LIBERTIES - (string_size(board, point) == 1)
        pressed |= ((board.colour[point] == colour) & short) << side
        enclosed |= ((board.colour[point] == EMPTY) & _is_walled(board, point, colour)) << side
    while pressed:
        _defend(board, replies, last + SIDES[lowest_bit(pressed)])
        pressed &= pressed - 1
    while enclosed:
        _vital_points(board, replies, last + SIDES[lowest_bit(enclosed)], opponent(colour))
        enclosed &= enclosed - 1
    if (liberties(board, last) + string_size(board, last) <= LARGEST_NAKADE) & _is_walled(
        board, last, opponent(colour)
    ):
        _vital_points(board, replies, last, colour)
