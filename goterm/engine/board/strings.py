"""Questions about strings and moves. Lists go into the caller's array; the length is returned."""

from goterm.engine.board.board import Board, liberties, new_stamp
from goterm.engine.board.points import DIAGONALS, EDGE, EMPTY, NEIGHBOURS, opponent
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s


@kernel
def find_liberties(board: Board, stone: int, found: Int16s) -> int:
    """The liberties of the string at `stone`, as many as `found` can hold."""
    wanted = min(liberties(board, stone), len(found))
    stamp, count = new_stamp(board), 0
    while count < wanted:
        for step in NEIGHBOURS:
            point = stone + step
            if board.colour[point] == EMPTY and board.mark[point] != stamp and count < wanted:
                board.mark[point] = stamp
                found[count] = point
                count += 1
        stone = board.next_stone[stone]
    return count


@kernel
def first_liberty(board: Board, stone: int) -> int:
    """A liberty of the string at `stone`, which has to have one."""
    while True:
        for step in NEIGHBOURS:
            if board.colour[stone + step] == EMPTY:
                return stone + step
        stone = board.next_stone[stone]


@kernel
def find_adjacent_enemies(board: Board, stone: int, found: Int16s) -> int:
    """The heads of the enemy strings that touch the string at `stone`, as many as fit."""
    enemy, stamp, count = opponent(board.colour[stone]), new_stamp(board), 0
    for _ in range(board.stone_count[board.head[stone]]):
        for step in NEIGHBOURS:
            if board.colour[stone + step] == enemy:
                head = board.head[stone + step]
                if board.mark[head] != stamp and count < len(found):
                    board.mark[head] = stamp
                    found[count] = head
                    count += 1
        stone = board.next_stone[stone]
    return count


@kernel(inline=True)
def captures(board: Board, point: int, colour: int) -> bool:
    """Whether `colour` would take stones by playing on the empty `point`."""
    for step in NEIGHBOURS:
        if board.colour[point + step] == opponent(colour) and liberties(board, point + step) == 1:
            return True
    return False


@kernel(inline=True)
def is_eye(board: Board, point: int, colour: int) -> bool:
    """Whether the empty `point` is a one-point eye that its diagonals do not make false."""
    for step in NEIGHBOURS:
        if board.colour[point + step] != colour and board.colour[point + step] != EDGE:
            return False
    enemies, on_edge = 0, False
    for step in DIAGONALS:
        enemies += board.colour[point + step] == opponent(colour)
        on_edge |= board.colour[point + step] == EDGE
    return enemies + on_edge < 2
