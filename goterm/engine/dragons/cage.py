"""A small fight as a graph of at most 62 cells, so that sets of stones are bit masks.

A cell is a point of the arena, or the whole of a large string. Strings that cannot be captured
inside the arena are left out, and only mark the cells that touch them.
"""

from typing import Annotated

from goterm.engine.board.board import Board, string_size
from goterm.engine.board.points import (
    BLACK,
    DIAGONALS,
    EDGE,
    EMPTY,
    MAX_AREA,
    NEIGHBOURS,
    POINTS,
    WHITE,
    column_of,
    opponent,
    row_of,
)
from goterm.engine.dragons.owl.arena import Arena
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Int64s, Record

MAX_CELLS = 62
LARGE_STRING = 7  # stones; no killing shape is as large
REMOTE = 3
BYTES = 8
UNSEEN, WALL, OUTSIDE = -1, -2, -3  # what a point is, if it is no cell


class Cage(Record):
    defender: int
    cells: int
    defenders: int
    attackers: int
    rim: int  # open to the attacker alone
    anchored: int  # where the attacker's stones are safe
    exits: int  # where the defender's are
    remote: int  # too far from the dragon for an eye, until it builds there
    large: int  # the attacker's large strings, whose capture is life
    point: Annotated[Int16s, MAX_CELLS]  # cell 0 is the target string
    adjacent: Annotated[Int64s, 8 * BYTES]
    corners: Annotated[Int64s, MAX_CELLS]
    flaws: Annotated[Int8s, MAX_CELLS]  # walls on its diagonals; the edge counts as one
    marks: Annotated[Int64s, MAX_CELLS]  # a bit for each point, the same in every cage
    beside_byte: Annotated[Int64s, 256 * BYTES]
    cell: Annotated[Int16s, POINTS]
    listed: int
    queue: Annotated[Int16s, MAX_AREA]


@kernel(inline=True)
def beside(cage: Cage, cells: int) -> int:
    """The cells next to any of these."""
    found = 0
    for byte in range(BYTES):
        found |= cage.beside_byte[256 * byte + (cells >> 8 * byte & 255)]
    return found


@kernel(inline=True)
def flood(cage: Cage, seeds: int, within: int) -> int:
    reached, before = seeds & within, 0
    while reached != before:
        reached, before = reached | beside(cage, reached) & within, reached
    return reached


@kernel(inline=True)
def everything(cage: Cage) -> int:
    return (1 << cage.cells) - 1


@kernel
def _is_beyond_reach(arena: Arena, board: Board, stone: int) -> bool:
    """Whether the string is a haven, or has a liberty that its opponent may not fill."""
    hunter = opponent(board.colour[stone])
    needed = BLACK | WHITE if hunter == arena.defender else hunter
    for index in range(arena.haven_count):
        haven = arena.havens[index]
        if board.colour[haven] == arena.defender and board.head[haven] == board.head[stone]:
            return True
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            if (
                board.colour[stone + step] == EMPTY
                and arena.open_to[stone + step] & needed != needed
            ):
                return True
        stone = board.next_stone[stone]
    return False


@kernel(inline=True)
def _add(cage: Cage, point: int, new_cell: bool) -> None:
    if new_cell:
        cage.point[min(cage.cells, MAX_CELLS - 1)] = point
        cage.cells += 1
    cage.cell[point], cage.queue[cage.listed] = cage.cells - 1, point
    cage.listed += 1


@kernel
def _visit(cage: Cage, arena: Arena, board: Board, point: int) -> None:
    if board.colour[point] == EMPTY:
        if arena.open_to[point] & opponent(arena.defender):
            _add(cage, point, True)
        else:
            cage.cell[point] = OUTSIDE
        return
    size, left_out = string_size(board, point), _is_beyond_reach(arena, board, point)
    whole = size >= LARGE_STRING or cage.cells == 0
    for index in range(size):
        if left_out:
            cage.cell[point] = OUTSIDE if board.colour[point] == arena.defender else WALL
        else:
            _add(cage, point, index == 0 or not whole)
        point = board.next_stone[point]


@kernel(inline=True)
def _is_rim(arena: Arena, board: Board, point: int) -> bool:
    return board.colour[point] == EMPTY and not arena.open_to[point] & arena.defender


@kernel
def _link(cage: Cage, arena: Arena, board: Board, point: int) -> None:
    cell, content = cage.cell[point], board.colour[point]
    bit, on_edge = 1 << cell, False
    cage.defenders |= bit * (content == arena.defender)
    cage.attackers |= bit * (content == opponent(arena.defender))
    cage.large |= bit * (content == opponent(arena.defender) and cage.point[cell] != point)
    cage.remote |= bit * (arena.distance[point] >= REMOTE)
    cage.rim |= bit * _is_rim(arena, board, point)
    for step in NEIGHBOURS:
        other = cage.cell[point + step]
        if other >= 0 and other != cell:
            cage.adjacent[cell] |= 1 << other
        open_air = other == OUTSIDE and board.colour[point + step] == EMPTY
        cage.anchored |= bit * (other == WALL or open_air)
        cage.exits |= bit * (other == OUTSIDE)
    if cage.point[cell] == point:
        for step in DIAGONALS:
            other = cage.cell[point + step]
            on_edge |= board.colour[point + step] == EDGE
            if other >= 0:
                cage.corners[cell] |= 1 << other
            elif board.colour[point + step] == opponent(arena.defender):
                cage.flaws[cell] += 1
        cage.flaws[cell] += on_edge
        cage.marks[cell] = 1 << row_of(point) % 8 * 8 + column_of(point) % 8


@kernel
def build_cage(cage: Cage, arena: Arena, board: Board) -> bool:
    """Describe the fight on `board`, unless it is too large or the target is out already."""
    for point in range(POINTS):
        cage.cell[point] = UNSEEN
    cage.cells = cage.listed = index = 0
    _visit(cage, arena, board, arena.target)
    while index < cage.listed:
        point, index = cage.queue[index], index + 1
        for step in NEIGHBOURS:
            unseen = cage.cell[point + step] == UNSEEN and board.colour[point + step] != EDGE
            if unseen and not _is_rim(arena, board, point):
                _visit(cage, arena, board, point + step)
    if not 0 < cage.cells <= MAX_CELLS:
        return False
    cage.defenders = cage.attackers = cage.rim = cage.anchored = cage.exits = 0
    cage.remote, cage.large, cage.defender = 0, 0, arena.defender
    for cell in range(MAX_CELLS):
        cage.adjacent[cell] = cage.corners[cell] = cage.flaws[cell] = 0
    for index in range(cage.listed):
        _link(cage, arena, board, cage.queue[index])
    cage.anchored |= cage.rim
    cage.exits &= ~cage.rim
    for byte in range(BYTES):
        for bit in range(8):
            for lower in range(256 * byte, 256 * byte + (1 << bit)):
                links = cage.beside_byte[lower] | cage.adjacent[8 * byte + bit]
                cage.beside_byte[lower + (1 << bit)] = links
    return True
