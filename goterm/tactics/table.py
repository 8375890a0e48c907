"""A transposition table for depth-first readers. It keeps bounds, since they cut off early."""

from typing import Annotated

from goterm.board.board import Board
from goterm.board.points import NO_POINT
from goterm.jit.intrinsics import shift_right, wrapping_multiply
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8, Int16, Record
from goterm.tactics.outcome import LOSS, UNKNOWN, WIN

ENTRIES = 1 << 18
_SCRAMBLE = 0x2545F4914F6CDD1D


class Entry(Record):
    key: int
    move: Int16
    depth: Int16
    lower: Int8
    upper: Int8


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
def look_up(table: Table, key: int, depth: int, alpha: int, beta: int) -> tuple[int, int]:
    """The result, if reading to `depth` settled it for this window, else UNKNOWN; and the move."""
    entry = table.entries[shift_right(key, 20) % ENTRIES]
    if entry.key != key:
        return UNKNOWN, NO_POINT
    if entry.depth >= depth:
        if entry.lower >= beta or entry.lower == entry.upper:
            return entry.lower, entry.move
        if entry.upper <= alpha:
            return entry.upper, entry.move
    return UNKNOWN, entry.move


@kernel(inline=True)
def store(
    table: Table, key: int, depth: int, alpha: int, beta: int, result: int, move: int
) -> None:
    """Keep the result of a node that was entered with the window from `alpha` to `beta`."""
    entry = table.entries[shift_right(key, 20) % ENTRIES]
    entry.key, entry.depth, entry.move = key, depth, move
    entry.lower = result if result > alpha else LOSS
    entry.upper = result if result < beta else WIN
