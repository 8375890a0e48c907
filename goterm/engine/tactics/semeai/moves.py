"""The moves of a capturing race.

Liberties fall into classes, as in Müller's "Race to Capture" (1999): outside, shared and in an eye.
Most of a class are alike, so its best move is free and the others use up depth. That leaves a tree
narrow enough to read twenty liberties to the end, with nakade and seki played out, not counted.
"""

from typing import Annotated

from goterm.engine.board.board import Board, is_suicide, liberties, touches
from goterm.engine.board.points import EDGE, EMPTY, MAX_AREA, NEIGHBOURS, NO_POINT, POINTS
from goterm.engine.board.strings import captures, find_adjacent_enemies, find_liberties
from goterm.engine.tactics.alpha_beta import ReadingFrame, offer
from goterm.engine.tactics.liberty_moves import involve, offer_round
from goterm.engine.tactics.move_ordering import liberties_after
from goterm.engine.tactics.reasons import Why
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s, Int64s, Record

LARGEST_EYE = 10

# The depth that a move costs when it is not the best of its class, because...
ALIKE_COST = 3  # it is no different from the best
AIMLESS_COST = 3  # it gains nothing
EARLY_COST = 1  # it fills a shared liberty while there are outside ones
ROUND_COST = 1  # it lies next to a liberty on which more than one liberty hangs

WEAK_WALL = 3  # a surrounding string with so few liberties may be attacked
CLOSE_RACE = 2  # a string that leads by more has no urgent need to extend
VITAL = 20  # the centrality above which a point in an eye is worth a move at any time


class RaceString(Record):
    """One string of the race, and its liberties by class."""

    stone: int
    count: int
    liberties: Annotated[Int16s, 40]
    enemies: Annotated[Int16s, 40]
    eyes: int
    eye_start: Annotated[Int16s, 41]  # where each eye begins in `eye_points`
    eye_points: Annotated[Int16s, MAX_AREA]  # enemy stones among them
    stamp: int
    mark: Annotated[Int64s, POINTS]  # `stamp` in an eye, and one more on other points seen


@kernel(inline=True)
def in_eye(side: RaceString, point: int) -> bool:
    return side.mark[point] == side.stamp


@kernel
def _explore(side: RaceString, board: Board, start: int, rival: int) -> None:
    """Record the region at `start` as an eye if it is small, and the rival is not in it."""
    colour, first = board.colour[side.stone], side.eye_start[side.eyes]
    side.eye_points[first], side.mark[start] = start, side.stamp
    index, end, closed = first, first + 1, True
    while closed and index < end:
        for step in NEIGHBOURS:
            near = side.eye_points[index] + step
            content = board.colour[near]
            if content == colour or content == EDGE or in_eye(side, near):
                continue
            is_rival = content != EMPTY and board.head[near] == board.head[rival]
            if is_rival or side.mark[near] > side.stamp or end - first == LARGEST_EYE:
                closed = False
            else:
                side.eye_points[end], side.mark[near] = near, side.stamp
                end += 1
        index += 1
    if closed:
        side.eyes += 1
        side.eye_start[side.eyes] = end
    else:
        for index in range(first, end):
            side.mark[side.eye_points[index]] = side.stamp + 1


@kernel
def classify_liberties(side: RaceString, board: Board, rival: int) -> None:
    side.count = find_liberties(board, side.stone, side.liberties)
    side.stamp += 2
    side.eyes = 0
    for index in range(side.count):
        if side.mark[side.liberties[index]] < side.stamp:
            _explore(side, board, side.liberties[index], rival)


@kernel
def has_two_eyes(side: RaceString, board: Board) -> bool:
    """Whether the string alone walls in two eyes, every empty point of which it touches."""
    colour, head, sure = board.colour[side.stone], board.head[side.stone], 0
    for eye in range(side.eyes if side.eyes > 1 else 0):
        whole = True
        for index in range(side.eye_start[eye], side.eye_start[eye + 1]):
            point = side.eye_points[index]
            whole &= board.colour[point] != EMPTY or touches(board, point, head)
            for step in NEIGHBOURS:
                whole &= board.colour[point + step] != colour or board.head[point + step] == head
        sure += whole
    return sure >= 2


@kernel
def _gain(board: Board, point: int, stone: int) -> int:
    """Roughly the liberties that the string at `stone` gains by extending to `point`."""
    head, gain, friend = board.head[stone], -1, NO_POINT
    for step in NEIGHBOURS:
        near = point + step
        if board.colour[near] == EMPTY:
            gain += not touches(board, near, head)
        elif board.colour[near] == board.colour[stone]:
            if board.head[near] != head and board.head[near] != friend:
                friend = board.head[near]
                gain += min(liberties(board, near) - 1, 4)
        elif board.colour[near] != EDGE:
            gain += liberties(board, near) == 1
    return gain


@kernel
def _offer_with_merit(
    frame: ReadingFrame, board: Board, point: int, cost: int, merit: int, motive: int
) -> None:
    before = frame.offers
    offer(frame, board, point, cost, motive)
    if frame.offers > before:
        frame.merit[before] = merit


@kernel
def _offer_outside(frame: ReadingFrame, board: Board, own: RaceString, enemy: RaceString) -> bool:
    """Offer the enemy's outside liberties, and say whether any can be filled safely."""
    best, best_merit = NO_POINT, -100
    for index in range(enemy.count):
        point = enemy.liberties[index]
        if in_eye(enemy, point) or touches(board, point, board.head[own.stone]):
            continue
        gain, room = _gain(board, point, enemy.stone), liberties_after(board, point, board.to_play)
        merit = 50 + 12 * gain + 3 * room
        plain = gain < 0 and room > 2
        if room > 1 and merit > best_merit:
            best, best_merit = point, merit
        _offer_with_merit(frame, board, point, ALIKE_COST if plain else 1, merit, Why.TAKES_LIBERTY)
        if not plain:
            offer_round(frame, board, point, ROUND_COST if room > 1 else 0)
    if best != NO_POINT:
        offer(frame, board, best, 0, Why.TAKES_LIBERTY)
    return best != NO_POINT


@kernel
def _offer_approaches(
    frame: ReadingFrame, board: Board, own: RaceString, enemy: RaceString
) -> None:
    """With no safe outside liberty left, connecting in order to approach one is free."""
    for index in range(enemy.count):
        point = enemy.liberties[index]
        if in_eye(enemy, point) or touches(board, point, board.head[own.stone]):
            continue
        for step in NEIGHBOURS:
            near = point + step
            if board.colour[near] == EMPTY:
                offer(frame, board, near, 0, Why.PREPARES)
            elif board.colour[near] == board.to_play:
                involve(frame, board, near, 0)


@kernel
def _offer_own_liberties(
    frame: ReadingFrame, board: Board, own: RaceString, enemy: RaceString, late: bool
) -> None:
    """Shared liberties, which are filled last, and extensions."""
    shared, shared_merit, extension, most = NO_POINT, -100, NO_POINT, 0
    for index in range(own.count):
        point = own.liberties[index]
        gain = _gain(board, point, own.stone)
        if touches(board, point, board.head[enemy.stone]):
            swing = gain + _gain(board, point, enemy.stone) + 2
            merit = 20 + 12 * swing
            if merit > shared_merit:
                shared, shared_merit = point, merit
            _offer_with_merit(
                frame, board, point, 1 if swing else ALIKE_COST, merit, Why.SHARED_LIBERTY
            )
            if swing:
                offer_round(frame, board, point, ROUND_COST)
        elif not in_eye(own, point):
            cost = 1 if gain >= 0 else AIMLESS_COST
            _offer_with_merit(frame, board, point, cost, 40 + 12 * gain, Why.EXTENDS)
            if gain >= 0:
                offer_round(frame, board, point, ROUND_COST)
        if gain > most:
            extension, most = point, gain
    if shared != NO_POINT:
        offer(
            frame, board, shared, 0 if late or shared_merit > 32 else EARLY_COST, Why.SHARED_LIBERTY
        )
    if extension != NO_POINT and own.count <= enemy.count + CLOSE_RACE:
        offer(frame, board, extension, 0, Why.EXTENDS)


@kernel
def _centrality(side: RaceString, board: Board, point: int) -> int:
    """How much of its eye lies round `point`. The vital point has the most."""
    total = 0
    for step in NEIGHBOURS:
        if in_eye(side, point + step):
            total += 8 + (board.colour[point + step] != EMPTY)
            for onward in NEIGHBOURS:
                total += in_eye(side, point + step + onward)
    return total


@kernel
def _offer_eyes(frame: ReadingFrame, board: Board, side: RaceString, late: bool) -> None:
    own = board.colour[side.stone] == board.to_play
    for eye in range(side.eyes):
        start, end = side.eye_start[eye], side.eye_start[eye + 1]
        vital, most = NO_POINT, 0 if late and not own else VITAL
        for index in range(start, end):
            point = side.eye_points[index]
            if board.colour[point] != EMPTY or is_suicide(board, point, board.to_play):
                continue
            merit = _centrality(side, board, point)
            if merit > most:
                vital, most = point, merit
            if captures(board, point, board.to_play):
                cost = int(own and side.count > 2)
            elif own:
                cost = 1 if end - start > 2 else AIMLESS_COST
            else:
                cost = 1
            _offer_with_merit(frame, board, point, cost, 10 + 3 * merit // 4, Why.IN_EYE)
        if vital != NO_POINT:
            offer(frame, board, vital, 0, Why.IN_EYE)


@kernel
def _involve_neighbours(frame: ReadingFrame, board: Board, side: RaceString, rival: int) -> None:
    """The weak strings among those that hem `side` in."""
    for index in range(find_adjacent_enemies(board, side.stone, side.enemies)):
        head = side.enemies[index]
        count = liberties(board, head)
        if head != board.head[rival] and count <= WEAK_WALL and not in_eye(side, head):
            involve(frame, board, head, count - 1 + (board.colour[head] == board.to_play))


@kernel
def offer_race_moves(frame: ReadingFrame, board: Board, own: RaceString, enemy: RaceString) -> bool:
    """Offer the moves of `own`, and say whether it has no safe outside liberty left to fill."""
    if enemy.count == 1:
        _offer_with_merit(frame, board, enemy.liberties[0], 0, 500, Why.TAKES_LIBERTY)
    if own.count == 1:
        involve(frame, board, own.stone, 0)
        return False
    late = not _offer_outside(frame, board, own, enemy)
    _offer_own_liberties(frame, board, own, enemy, late)
    _offer_eyes(frame, board, enemy, late)
    _offer_eyes(frame, board, own, late)
    if late:
        _offer_approaches(frame, board, own, enemy)
    _involve_neighbours(frame, board, own, enemy.stone)
    _involve_neighbours(frame, board, enemy, own.stone)
    return late
