"""The board's state, and how a move changes it and is taken back.

A string is a ring of stones, known by its head. Its size and exact liberty count stand at the head.
"""

from typing import Annotated

import numpy as np

from goterm.engine.board.points import (
    EDGE,
    EMPTY,
    MAX_AREA,
    NEIGHBOURS,
    NO_POINT,
    PASS,
    POINTS,
    opponent,
)
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Array, Int8s, Int16, Int16s, Int32s, Int64s, Record, as_array

MAX_DEPTH = 2048

ZOBRIST: Int64s = as_array(np.random.default_rng(1).integers(-(2**63), 2**63, (EDGE + 1) * POINTS))
"""A random number for each content of each point, at `content * POINTS + point`."""


class UndoRecord(Record):
    """What `undo` needs to know about one move."""

    point: Int16
    colour: Int16
    ko: Int16
    to_play: Int16
    # A captured string keeps its ring until it is put back; these are what the move wrote over.
    head: Int16
    next_stone: Int16
    stone_count: Int16
    liberty_count: Int16
    merges: Int16
    absorbed: Annotated[Int16s, 4]
    liberties_before_merge: Annotated[Int16s, 4]
    captures: Int16
    captured_heads: Annotated[Int16s, 4]


class Board(Record):
    key: int  # the Zobrist hash of the stones alone
    width: int
    to_play: int
    ko: int  # where `to_play` may not retake, or NO_POINT
    depth: int  # moves that can be undone
    colour: Annotated[Int8s, POINTS]
    head: Annotated[Int16s, POINTS]  # means nothing at a point without a stone
    next_stone: Annotated[Int16s, POINTS]
    stone_count: Annotated[Int16s, POINTS]
    liberty_count: Annotated[Int16s, POINTS]
    captured_count: int  # by the move just played; `undo` does not restore it
    captured: Annotated[Int16s, MAX_AREA]
    stamp: int
    mark: Annotated[Int32s, POINTS]  # scratch: see `new_stamp`
    history: Annotated[Array[UndoRecord], MAX_DEPTH]


@kernel(inline=True)
def stone_key(point: int, colour: int) -> int:
    return ZOBRIST[colour * POINTS + point]


@kernel(inline=True)
def is_stone(board: Board, point: int) -> bool:
    return EMPTY < board.colour[point] < EDGE


@kernel(inline=True)
def liberties(board: Board, stone: int) -> int:
    return board.liberty_count[board.head[stone]]


@kernel(inline=True)
def string_size(board: Board, stone: int) -> int:
    return board.stone_count[board.head[stone]]


@kernel(inline=True)
def touches(board: Board, point: int, head: int) -> bool:
    """Whether `point` is next to the string whose head is `head`."""
    colour, found = board.colour[head], False
    for step in NEIGHBOURS:
        found |= (board.colour[point + step] == colour) & (board.head[point + step] == head)
    return found


@kernel(inline=True)
def earlier_move(board: Board, age: int) -> int:
    """The move that was played `age` moves before the last, or PASS."""
    return board.history[board.depth - 1 - age].point if board.depth > age else PASS


@kernel
def new_stamp(board: Board) -> int:
    """A number that no entry of `board.mark` holds. `play` and `undo` leave the marks alone."""
    if board.stamp == 2**31 - 1:
        board.stamp = 0
        for point in range(POINTS):
            board.mark[point] = 0
    board.stamp += 1
    return board.stamp


@kernel(inline=True)
def is_suicide(board: Board, point: int, colour: int) -> bool:
    """Whether a stone on the empty `point` would capture nothing and have no liberty."""
    for step in NEIGHBOURS:
        content = board.colour[point + step]
        if content == EMPTY:
            return False
        if content != EDGE and (content == colour) == (liberties(board, point + step) > 1):
            return False
    return True


@entry_point(inline=True)
def is_legal(board: Board, point: int, colour: int) -> bool:
    """Whether `colour` may put a stone on `point`, under simple ko and with no suicide."""
    if board.colour[point] != EMPTY or (point == board.ko and colour == board.to_play):
        return False
    return not is_suicide(board, point, colour)


@kernel(inline=True)
def _change_liberties_round(board: Board, point: int, colour: int, change: int) -> None:
    """Adjust each string of `colour` next to `point`, once."""
    first = second = third = NO_POINT
    for step in NEIGHBOURS:
        if board.colour[point + step] == colour:
            head = board.head[point + step]
            if head != first and head != second and head != third:
                board.liberty_count[head] += change
                first, second, third = head, first, second


@kernel(inline=True)
def _rename(board: Board, start: int, head: int) -> None:
    stone = start
    while True:
        board.head[stone] = head
        stone = board.next_stone[stone]
        if stone == start:
            break


@kernel(inline=True)
def _splice(board: Board, first: int, second: int) -> None:
    """Join two rings. Doing it again parts them."""
    after_first = board.next_stone[first]
    board.next_stone[first] = board.next_stone[second]
    board.next_stone[second] = after_first


@kernel(inline=True)
def _merge(board: Board, change: UndoRecord, first: int, second: int) -> None:
    larger = board.stone_count[first] >= board.stone_count[second]
    kept, absorbed = (first, second) if larger else (second, first)
    change.absorbed[change.merges] = absorbed
    change.liberties_before_merge[change.merges] = board.liberty_count[kept]
    change.merges += 1
    stone = absorbed
    while True:
        for step in NEIGHBOURS:
            if board.colour[stone + step] == EMPTY and not touches(board, stone + step, kept):
                board.liberty_count[kept] += 1
        board.head[stone] = kept
        stone = board.next_stone[stone]
        if stone == absorbed:
            break
    board.stone_count[kept] += board.stone_count[absorbed]
    _splice(board, kept, absorbed)


@kernel
def _set_string(board: Board, head: int, colour: int, content: int) -> None:
    """Take a string of `colour` off the board (`content` is EMPTY), or put it back."""
    stone = head
    while True:
        board.colour[stone] = content
        board.key ^= stone_key(stone, colour)
        _change_liberties_round(board, stone, opponent(colour), 1 if content == EMPTY else -1)
        if content == EMPTY:
            board.captured[board.captured_count] = stone
            board.captured_count += 1
        stone = board.next_stone[stone]
        if stone == head:
            break


@kernel(inline=True)
def add_stone(board: Board, change: UndoRecord, point: int, colour: int) -> None:
    """Put a stone on the empty `point` and join it to its friends, capturing nothing."""
    change.head, change.next_stone = board.head[point], board.next_stone[point]
    change.stone_count, change.liberty_count = board.stone_count[point], board.liberty_count[point]
    change.merges = 0
    _change_liberties_round(board, point, colour, -1)
    _change_liberties_round(board, point, opponent(colour), -1)
    board.colour[point] = colour
    board.key ^= stone_key(point, colour)
    board.head[point] = board.next_stone[point] = point
    board.stone_count[point] = 1
    free = 0
    for step in NEIGHBOURS:
        free += board.colour[point + step] == EMPTY
    board.liberty_count[point] = free
    for step in NEIGHBOURS:
        if board.colour[point + step] == colour and board.head[point + step] != board.head[point]:
            _merge(board, change, board.head[point + step], board.head[point])


@entry_point
def play(board: Board, point: int, colour: int) -> None:
    """Play PASS, or on an empty point that is no suicide. Ko is the caller's to check.

    `board.depth` has to be under MAX_DEPTH.
    """
    change = board.history[board.depth]
    change.point, change.colour, change.ko, change.to_play = point, colour, board.ko, board.to_play
    enemy = opponent(colour)
    board.depth += 1
    board.ko, board.to_play, board.captured_count = NO_POINT, enemy, 0
    change.captures = 0
    if point == PASS:
        return
    add_stone(board, change, point, colour)
    for step in NEIGHBOURS:
        if board.colour[point + step] == enemy and liberties(board, point + step) == 0:
            change.captured_heads[change.captures] = board.head[point + step]
            change.captures += 1
            _set_string(board, board.head[point + step], enemy, EMPTY)
    if board.captured_count == 1 and change.merges == 0 and board.liberty_count[point] == 1:
        board.ko = board.captured[0]


@entry_point
def undo(board: Board) -> None:
    """Take back the last `play`."""
    board.depth -= 1
    change = board.history[board.depth]
    point, colour, enemy = change.point, change.colour, opponent(change.colour)
    board.ko, board.to_play = change.ko, change.to_play
    if point == PASS:
        return
    for index in range(change.captures):
        _set_string(board, change.captured_heads[index], enemy, enemy)
    for index in range(change.merges - 1, -1, -1):
        absorbed = change.absorbed[index]
        kept = board.head[absorbed]
        _splice(board, kept, absorbed)
        _rename(board, absorbed, absorbed)
        board.stone_count[kept] -= board.stone_count[absorbed]
        board.liberty_count[kept] = change.liberties_before_merge[index]
    board.colour[point] = EMPTY
    board.key ^= stone_key(point, colour)
    board.head[point], board.next_stone[point] = change.head, change.next_stone
    board.stone_count[point], board.liberty_count[point] = change.stone_count, change.liberty_count
    _change_liberties_round(board, point, colour, 1)
    _change_liberties_round(board, point, enemy, 1)


@kernel
def copy_board(source: Board, target: Board) -> None:
    """Copy the position, without its history."""
    target.key, target.width, target.to_play = source.key, source.width, source.to_play
    target.ko, target.depth, target.captured_count = source.ko, 0, 0
    for point in range(POINTS):
        target.colour[point] = source.colour[point]
        target.head[point] = source.head[point]
        target.next_stone[point] = source.next_stone[point]
        target.stone_count[point] = source.stone_count[point]
        target.liberty_count[point] = source.liberty_count[point]
