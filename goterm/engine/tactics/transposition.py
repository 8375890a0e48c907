"""A transposition table for depth-first readers. It keeps bounds, since they cut off early.

A stored lower bound holds as long as the opponent has no more depth left than it had then, and an
upper bound as long as the side to move has no more.
"""

from typing import Annotated

from goterm.engine.board.board import Board
from goterm.engine.board.hashing import mix, scramble
from goterm.engine.board.points import NO_POINT
from goterm.engine.tactics.outcome import LOSS, WIN
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8, Int16, Record

ENTRIES = 1 << 16


class TranspositionEntry(Record):
    key: int
    zone: int  # in a race: see semeai/search.py
    move: Int16
    lower: Int8
    upper: Int8
    their_depth: Int8  # the opponent's, when the lower bound was found
    own_depth: Int8  # that of the side to move, when the upper bound was found


class TranspositionTable(Record):
    question: int  # part of every key, so adding 1 empties the table
    entries: Annotated[Array[TranspositionEntry], ENTRIES]


@kernel(inline=True)
def node_key(table: TranspositionTable, board: Board, rights: int) -> int:
    """A hash of the stones, the turn, the ko, and the rights to retake it.

    Its low bits are the same in every question, so an answer does not depend on those before it.
    """
    rest = rights << 12 | (board.ko + 1) << 2 | board.to_play
    return board.key ^ scramble(mix(rest)) ^ table.question << 32


@kernel(inline=True)
def look_up(
    table: TranspositionTable, key: int, own_depth: int, their_depth: int
) -> tuple[int, int, int, int]:
    """The least and the most that the side to move gets, the best move, and the zone."""
    entry = table.entries[key & ENTRIES - 1]
    if entry.key != key:
        return LOSS, WIN, NO_POINT, 0
    lower = entry.lower if entry.their_depth >= their_depth else LOSS
    upper = entry.upper if entry.own_depth >= own_depth else WIN
    return lower, upper, entry.move, entry.zone


@kernel(inline=True)
def store(
    table: TranspositionTable,
    key: int,
    own_depth: int,
    their_depth: int,
    lower: int,
    upper: int,
    move: int,
    zone: int,
) -> None:
    entry = table.entries[key & ENTRIES - 1]
    if entry.key != key:
        entry.key, entry.lower, entry.upper, entry.move = key, LOSS, WIN, NO_POINT
    if lower > LOSS or upper < entry.lower:
        entry.lower, entry.their_depth = lower, their_depth
    if upper < WIN or lower > entry.upper:
        entry.upper, entry.own_depth = upper, own_depth
    if move != NO_POINT:
        entry.move = move
    entry.zone = zone
