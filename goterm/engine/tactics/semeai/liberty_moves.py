"""The moves of the other strings that a race draws in, which are much the same for both sides.

The race names the weak strings round it. Their liberties are offered, then the points next to
those, and then the moves of the weak strings nearby, each step further out at a higher cost.
"""

from goterm.engine.board.board import Board, is_stone, liberties, string_size
from goterm.engine.board.points import DIAGONALS, EMPTY, NEIGHBOURS, opponent
from goterm.engine.playout.liberties import liberties_after
from goterm.engine.tactics.reasons import Why
from goterm.engine.tactics.semeai.search import ReadingFrame, offer
from goterm.jit.kernel import kernel

WEAK_LIBERTIES = 3  # a string with so few joins the fight if it touches a liberty at stake
MOST_LIBERTIES = 5  # no string with more joins a fight

# What a move costs beyond the point that suggests it.
NEXT_COST = 1
DIAGONAL_COST = 3


@kernel
def involve(frame: ReadingFrame, board: Board, stone: int, cost: int) -> None:
    """Bring a string into the fight. `cost` is that of a move on one of its liberties."""
    if cost > frame.depth:
        return
    head = board.head[stone]
    for index in range(frame.strings):
        if frame.string[index] == head:
            frame.string_cost[index] = min(frame.string_cost[index], cost)
            return
    if frame.strings < len(frame.string):
        frame.string[frame.strings], frame.string_cost[frame.strings] = head, cost
        frame.strings += 1


@kernel
def offer_round(frame: ReadingFrame, board: Board, point: int, cost: int) -> None:
    """Offer what lies next to a point that costs `cost`: more cheaply if it needs preparing."""
    if cost >= frame.depth:
        return
    unready = liberties_after(board, point, board.to_play, 2) <= 1
    for step in NEIGHBOURS:
        near = point + step
        if board.colour[near] == EMPTY:
            if unready:
                offer(frame, board, near, cost + 1, Why.PREPARES)
            else:
                offer(frame, board, near, cost + NEXT_COST, Why.NEARBY)
        elif is_stone(board, near) and liberties(board, near) <= WEAK_LIBERTIES:
            helps = unready and board.colour[near] == board.to_play
            extra = 1 if helps else liberties(board, near)
            involve(frame, board, near, cost + extra)
    if cost + DIAGONAL_COST <= frame.depth:
        for step in DIAGONALS:
            offer(frame, board, point + step, cost + DIAGONAL_COST, Why.NEARBY)


@kernel
def _offer_for_string(frame: ReadingFrame, board: Board, stone: int, cost: int) -> None:
    colour, count = board.colour[stone], liberties(board, stone)
    own = colour == board.to_play
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            near = stone + step
            if board.colour[near] == EMPTY:
                offer(frame, board, near, cost, Why.EXTENDS if own else Why.TAKES_LIBERTY)
                if count > 1 or not own:
                    offer_round(frame, board, near, cost)
            elif board.colour[near] == opponent(colour):
                theirs = liberties(board, near)
                if theirs <= min(count + own, MOST_LIBERTIES):
                    extra = theirs - own + (theirs > count)
                    involve(frame, board, near, cost + extra)
        stone = board.next_stone[stone]


@kernel
def offer_liberty_moves(frame: ReadingFrame, board: Board) -> None:
    """Offer the moves of each string involved, and of those that it draws in."""
    index = 0
    while index < frame.strings:
        _offer_for_string(frame, board, frame.string[index], frame.string_cost[index])
        index += 1
