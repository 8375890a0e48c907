"""A position of the games in docs/proofs.md, and their rules. States are copied, with no undo."""

from typing import Annotated

import numpy as np

from goterm.engine.board.sets import around, unbreathing
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.point_set import SIDE, PointSet, count, first, only
from goterm.jit.records import Array, Int16s, Int64s, Record, as_array

DEFENDER, ATTACKER, NOBODY = 0, 1, 2
VACANT = 2  # a point's content is a side, or this
PASS = -1  # `only(PASS)` is the empty set
NO_MOVE = -2
MAX_TARGETS = 62

# Ko threats are counted for the attacker, so the defender's are negative.
THREATS = 6  # what the side that wins every ko has
ANY_THREATS = 99  # any finite number
LIFE = 100  # no end of them, and endless play is the attacker's win: the game for life

_AREA = SIDE * SIDE
_KO, _THREATS, _TARGETS, _TURN, _WAITING = 2 * _AREA, 3 * _AREA + LIFE, 4 * _AREA, 0, 1
_KEYS: Int64s = as_array(np.random.default_rng(1976).integers(-(2**63), 2**63, 5 * _AREA))
_FLAG_KEYS = (0x2545F4914F6CDD1D, 0x1D8E4E27C47D124F)

Marks = Annotated[Int64s, 3]
"""For each content, the frame's `bits` of the points that have it."""


class FrameSets(Record):
    """A frame as kernels see it."""

    points: PointSet  # in play
    outside: Annotated[Array[PointSet], 2]  # each side's
    rim: PointSet  # the points next to one that is out of play
    ways_out: PointSet  # a target's string is alive if it covers one of these
    anchors: PointSet  # an attacking string is sure to live if it covers one of these
    sure: PointSet  # such strings at the root
    useful: PointSet  # the points that a side trying to win considers
    target_points: Annotated[Int16s, MAX_TARGETS]
    marked: PointSet  # the root's 64 empty points nearest the group
    bits: Annotated[Int64s, _AREA]  # one for each of those


class State(Record):
    stones: Annotated[Array[PointSet], 2]  # the defender's, then the attacker's
    empty: PointSet
    targets: PointSet
    standing: int  # the same, as a bit for each of the frame's `target_points`
    mover: int
    ko: int  # where the mover needs a threat to retake, or NO_MOVE
    threats: int
    waiting: bool  # the last move was a pass by the side that gains if both pass
    marks: Marks
    stones_key: int  # a hash of the stones and targets that differ from the root's


@kernel(inline=True)
def key_of(state: State) -> int:
    key = state.stones_key ^ _KEYS[_THREATS + state.threats]
    key ^= state.mover * _FLAG_KEYS[_TURN] ^ state.waiting * _FLAG_KEYS[_WAITING]
    return key ^ _KEYS[_KO + state.ko] if state.ko >= 0 else key


@kernel(inline=True)
def threats_of(state: State, side: int) -> int:
    return state.threats if side == ATTACKER else -state.threats


@kernel(inline=True)
def is_standstill(state: State) -> bool:
    """Whether a pass would only repeat the position, and lose the game for the mover."""
    return state.waiting and state.threats >= 0


@entry_point
def stone_without_liberty(frame: FrameSets, state: State) -> int:
    """Or NO_MOVE. Zones cannot be built on a board that has one."""
    for side in range(2):
        stones = state.stones[side]
        stifled = unbreathing(stones, stones, state.empty | frame.outside[side])
        if stifled:
            return first(stifled)
    return NO_MOVE


@kernel
def captured_by(frame: FrameSets, state: State, move: int) -> PointSet:
    other, stone = 1 - state.mover, only(move)
    liberties = (state.empty - stone) | frame.outside[other]
    return unbreathing(around(stone), state.stones[other], liberties)


@kernel(inline=True)
def _is_alone(frame: FrameSets, state: State, stone: PointSet) -> bool:
    return not around(stone) & (
        state.empty | state.stones[state.mover] | frame.outside[state.mover]
    )


@kernel
def is_suicide(frame: FrameSets, state: State, move: int) -> bool:
    stone = only(move)
    liberties = (state.empty - stone) | frame.outside[state.mover]
    if not unbreathing(stone, state.stones[state.mover] | stone, liberties):
        return False
    return not captured_by(frame, state, move)


@entry_point
def is_playable(frame: FrameSets, state: State, move: int) -> bool:
    """Whether the mover may play on an empty point. In the game for life the defender takes no ko,
    since the attacker would only retake it."""
    if move == state.ko and threats_of(state, state.mover) <= 0:
        return False
    if state.threats == LIFE and state.mover == DEFENDER and _is_alone(frame, state, only(move)):
        return count(captured_by(frame, state, move)) > 1
    return not is_suicide(frame, state, move)


@entry_point
def play(frame: FrameSets, before: State, move: int, after: State) -> None:
    """`move` is PASS, or playable."""
    mover, other, threats = before.mover, 1 - before.mover, before.threats
    stone, captured = only(move), captured_by(frame, before, move)
    key, standing, ko, placed, taken = before.stones_key, before.standing, NO_MOVE, 0, 0
    if move != PASS:
        key, placed = key ^ _KEYS[mover * _AREA + move], frame.bits[move]
    elif before.waiting and threats < 0:
        threats = 0
    if move == before.ko and threats != LIFE:
        threats += 1 if mover == DEFENDER else -1
    if captured and count(captured) == 1 and _is_alone(frame, before, stone):
        ko = first(captured)
    after.stones[mover] = before.stones[mover] | stone
    after.stones[other] = before.stones[other] - captured
    after.empty = (before.empty - stone) | captured
    if captured & before.targets:
        for index in range(MAX_TARGETS):
            if standing >> index & 1 and captured & only(frame.target_points[index]):
                standing ^= 1 << index
                key ^= _KEYS[_TARGETS + index]
    after.targets = before.targets - captured
    while captured:
        key ^= _KEYS[other * _AREA + first(captured)]
        taken |= frame.bits[first(captured)]
        captured -= only(first(captured))
    after.waiting = move == PASS and (mover == ATTACKER) == (threats < 0 or threats == LIFE)
    after.mover, after.ko, after.threats = other, ko, threats
    after.standing, after.stones_key = standing, key
    after.marks[mover] = before.marks[mover] ^ placed
    after.marks[other] = before.marks[other] ^ taken
    after.marks[VACANT] = before.marks[VACANT] ^ placed ^ taken
