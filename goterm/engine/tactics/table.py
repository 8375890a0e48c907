"""A transposition table for depth-first readers. It keeps bounds, since they cut off early.

What a side can achieve stays true until its opponent has more fuel than it had then.
"""

from typing import Annotated

from goterm.engine.board.board import Board
from goterm.engine.board.points import NO_POINT
from goterm.engine.tactics.outcome import LOSS, WIN
from goterm.jit.intrinsics import shift_right, wrapping_multiply
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8, Int16, Record

ENTRIES = 1 << 17
_SCRAMBLE = 0x2545F4914F6CDD1D


class Entry(Record):
    key: int
    zone: int
    move: Int16
    lower: Int8
    upper: Int8
    their_fuel: Int8  # against which the lower bound was read
    own_fuel: Int8  # with which the upper bound was


class Table(Record):
    question: int  # part of every key, so adding 1 empties the table
    entries: Annotated[Array[Entry], ENTRIES]


@kernel(inline=True)
def node_key(table: Table, board: Board, state: int) -> int:
    """A hash of the stones, the turn, the ko, and the reader's own `state` (under 2**20)."""
    rest = table.question << 32 | state << 12 | (board.ko + 1) << 2 | board.to_play
    rest = wrapping_multiply(rest, _SCRAMBLE)
    return board.key ^ wrapping_multiply(rest ^ shift_right(rest, 29), _SCRAMBLE)


@kernel(inline=True)
def look_up(table: Table, key: int, own_fuel: int, their_fuel: int) -> tuple[int, int, int, int]:
    """The least and the most that the side to move gets, the best move, and the zone."""
    entry = table.entries[shift_right(key, 20) % ENTRIES]
    if entry.key != key:
        return LOSS, WIN, NO_POINT, 0
    lower = entry.lower if entry.their_fuel >= their_fuel else LOSS
    upper = entry.upper if entry.own_fuel >= own_fuel else WIN
    return lower, upper, entry.move, entry.zone


@kernel(inline=True)
def store(
    table: Table,
    key: int,
    own_fuel: int,
    their_fuel: int,
    lower: int,
    upper: int,
    move: int,
    zone: int,
) -> None:
    entry = table.entries[shift_right(key, 20) % ENTRIES]
    if entry.key != key:
        entry.key, entry.lower, entry.upper, entry.move = key, LOSS, WIN, NO_POINT
    if lower > LOSS or upper < entry.lower:
        entry.lower, entry.their_fuel = lower, their_fuel
    if upper < WIN or lower > entry.upper:
        entry.upper, entry.own_fuel = upper, own_fuel
    if move != NO_POINT:
        entry.move = move
    entry.zone = zone
