"""Quick looks at a move, and the ways to attack or strengthen a weak string."""

from goterm.board.board import Board, liberties, new_stamp, string_size
from goterm.board.points import EMPTY, NEIGHBOURS, PASS, opponent
from goterm.jit.kernel import kernel
from goterm.tactics.stack import Frame, offer
from goterm.tactics.words import Why

PLENTY = 6  # liberties are not counted past this


@kernel
def liberties_after(board: Board, point: int, colour: int) -> int:
    """The liberties, up to PLENTY, of a stone on the empty `point`. Captures count roughly."""
    stamp, count = new_stamp(board), 0
    board.mark[point] = stamp
    for step in NEIGHBOURS:
        near = point + step
        if board.colour[near] == EMPTY:
            board.mark[near] = stamp
            count += 1
        elif board.colour[near] == opponent(colour) and liberties(board, near) == 1:
            count += 1
    for step in NEIGHBOURS:
        stone = point + step
        if board.colour[stone] != colour or liberties(board, stone) == 1:
            continue
        if liberties(board, stone) > PLENTY:
            return PLENTY
        while board.mark[stone] != stamp:
            board.mark[stone] = stamp
            for onward in NEIGHBOURS:
                if board.colour[stone + onward] == EMPTY and board.mark[stone + onward] != stamp:
                    board.mark[stone + onward] = stamp
                    count += 1
            stone = board.next_stone[stone]
    return min(count, PLENTY)


@kernel
def shape_merit(board: Board, point: int) -> int:
    """How urgent `point` looks for the side to move, from 0 to about 100."""
    colour = board.to_play
    mine = liberties_after(board, point, colour)
    merit = 5 * liberties_after(board, point, opponent(colour)) + 3 * mine + 20 * (mine > 1)
    for step in NEIGHBOURS:
        near = point + step
        if board.colour[near] == opponent(colour):
            if liberties(board, near) == 1:
                merit += 20 + 3 * min(string_size(board, near), 4)
            elif liberties(board, near) == 2 and mine > 1:
                merit += 8
        elif board.colour[near] == colour and liberties(board, near) == 1 and mine > 1:
            merit += 15
    return merit


@kernel
def rate_by_shape(frame: Frame, board: Board) -> None:
    if frame.offers > 1:
        for index in range(frame.offers):
            if frame.point[index] != PASS:
                frame.merit[index] += shape_merit(board, frame.point[index])


@kernel
def offer_liberties(frame: Frame, board: Board, stone: int, cost: int, motive: int) -> None:
    if cost <= frame.allowance:
        for _ in range(string_size(board, stone)):
            for step in NEIGHBOURS:
                if board.colour[stone + step] == EMPTY:
                    offer(frame, board, stone + step, cost, motive)
            stone = board.next_stone[stone]


@kernel
def offer_rescues(frame: Frame, board: Board, stone: int, cost: int) -> None:
    """Moves for a weak string of the side to play: extend, capture, or give atari."""
    if cost > frame.allowance:
        return
    offer_liberties(frame, board, stone, cost, Why.RESCUES)
    enemy, own = opponent(board.to_play), liberties(board, stone)
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            if board.colour[stone + step] == enemy and liberties(board, stone + step) <= 2:
                theirs = liberties(board, stone + step)
                extra = 0 if theirs == 1 else 1 if own > 1 else 3
                offer_liberties(frame, board, stone + step, cost + extra, Why.COUNTERATTACKS)
        stone = board.next_stone[stone]


@kernel
def offer_preparations(frame: Frame, board: Board, point: int, cost: int) -> None:
    """If a move on `point` would be self-atari, the moves that could make it safe."""
    if cost > frame.allowance or liberties_after(board, point, board.to_play) > 1:
        return
    for step in NEIGHBOURS:
        near = point + step
        if board.colour[near] == EMPTY:
            offer(frame, board, near, cost, Why.PREPARES)
        elif board.colour[near] == board.to_play:
            offer_rescues(frame, board, near, cost)
        elif board.colour[near] == opponent(board.to_play) and liberties(board, near) == 2:
            offer_liberties(frame, board, near, cost + 1, Why.PREPARES)
