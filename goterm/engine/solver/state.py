"""A position of the safety game, and its rules. States are copied, so there is no undo."""

from typing import Annotated

import numpy as np

from goterm.engine.solver.sets import NO_MOVE, PASS, around, flood, unbreathing
from goterm.jit.kernel import kernel
from goterm.jit.point_set import SIDE, PointSet, count, first, only
from goterm.jit.records import Array, Int64s, Record, as_array

DEFENDER, ATTACKER, NOBODY = 0, 1, 2

_AREA = SIDE * SIDE
_KO, _TURN = 2 * _AREA, 3 * _AREA
_KEYS: Int64s = as_array(np.random.default_rng(1976).integers(-(2**63), 2**63, _TURN + 1))


class State(Record):
    stones: Annotated[Array[PointSet], 2]  # the defender's, then the attacker's
    empty: PointSet
    mover: int
    ko: int  # where the defender may not retake, or NO_MOVE
    key: int  # a hash of all that differs from the root


@kernel(inline=True)
def whole_board(state: State) -> PointSet:
    return state.empty | state.stones[DEFENDER] | state.stones[ATTACKER]


@kernel
def liberties_at(state: State, point: int, side: int) -> PointSet:
    return around(flood(only(point), state.stones[side])) & state.empty


@kernel(inline=True)
def captured_by(state: State, move: int) -> PointSet:
    return unbreathing(around(only(move)), state.stones[1 - state.mover], state.empty - only(move))


@kernel
def is_suicide(state: State, move: int) -> bool:
    stone = only(move)
    if not unbreathing(stone, state.stones[state.mover] | stone, state.empty - stone):
        return False
    return not captured_by(state, move)


@kernel
def play(before: State, move: int, after: State) -> None:
    """`move` is PASS, or an empty point that is no suicide."""
    mover, other = before.mover, 1 - before.mover
    stone, captured = only(move), captured_by(before, move)
    key = before.key ^ _KEYS[_TURN]
    if before.ko != NO_MOVE:
        key ^= _KEYS[_KO + before.ko]
    if move != PASS:
        key ^= _KEYS[mover * _AREA + move]
    ko = NO_MOVE
    if captured and mover == ATTACKER and count(captured) == 1:
        shelter = around(stone) & (before.empty | before.stones[mover])
        if not shelter:
            ko = first(captured)
            key ^= _KEYS[_KO + ko]
    after.stones[mover] = before.stones[mover] | stone
    after.stones[other] = before.stones[other] - captured
    after.empty = (before.empty - stone) | captured
    while captured:
        key ^= _KEYS[other * _AREA + first(captured)]
        captured -= only(first(captured))
    after.mover, after.ko, after.key = other, ko, key
