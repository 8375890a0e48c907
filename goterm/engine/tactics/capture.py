"""Capturing and saving one string: ladders, nets, snapbacks and ko.

Attack and defence are one search. The string is safe once it has five liberties, and also if the
attacker runs out of depth. At depth 0 only ataris are tried, which reads a ladder.
"""

from typing import Annotated

from goterm.engine.board.board import Board, earlier_move, liberties, string_size, touches
from goterm.engine.board.points import EMPTY, NEIGHBOURS, NO_POINT, PASS, opponent
from goterm.engine.board.strings import find_liberties, first_liberty
from goterm.engine.tactics.alpha_beta import (
    ReadingFrame,
    ReadingStack,
    conclude,
    new_question,
    offer,
    open_node,
    open_root,
    play_next,
    result_for,
    take_back,
)
from goterm.engine.tactics.ko import REFUSED, rights_after
from goterm.engine.tactics.liberty_moves import involve, offer_liberty_moves, offer_round
from goterm.engine.tactics.move_ordering import liberties_after, rate_by_shape
from goterm.engine.tactics.node_log import NodeLog, enter, leave
from goterm.engine.tactics.outcome import BAD_KO, LOSS, UNKNOWN, WIN
from goterm.engine.tactics.reasons import Why
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Int16s, Record

SAFE_LIBERTIES = 5

# A ladder is read at depth 0, a net at 1 or 2, and most strings of three or four liberties at 3 to
# 10. The two tables are indexed by the string's liberties.
LADDER = 0
FILL_COST = (0, 0, 0, 1, 2)  # the depth that the attacker spends on taking one
LEAST_DEPTH = (0, 0, 0, 1, 3)  # an attacker with less depth left cannot capture the string
REFUND = 2
QUICK_NODES = 400  # `quick_result` reads at most this many nodes, times its depth plus one

GAIN_MERIT = 8  # added to a move on a liberty, for each liberty that the string would gain there


class CaptureReader(Record):
    """All that capture reading needs besides a board. One thread at a time may use it."""

    target: int
    liberties: Annotated[Int16s, SAFE_LIBERTIES]
    stack: ReadingStack
    log: NodeLog  # used by `quick_result`, which leaves its move in `log.move`


@kernel
def _way_out(tactics: CaptureReader, board: Board, needed: int) -> int:
    """A liberty where the string would extend to `needed` liberties or more, or NO_POINT."""
    for index in range(find_liberties(board, tactics.target, tactics.liberties)):
        point = tactics.liberties[index]
        if point != board.ko and liberties_after(board, point, tactics.stack.holder) >= needed:
            return point
    return NO_POINT


@kernel
def _offer_attacks(tactics: CaptureReader, frame: ReadingFrame, board: Board) -> None:
    count = liberties(board, tactics.target)
    cost = FILL_COST[count]
    involve(frame, board, tactics.target, cost)
    if board.ko != NO_POINT or count == 1:
        offer(frame, board, PASS, cost + 1, Why.WAITS)
    last = earlier_move(board, 0)
    if last != PASS:  # an answer to an atari is free
        for step in NEIGHBOURS:
            if board.colour[last + step] == board.to_play and liberties(board, last + step) == 1:
                involve(frame, board, last + step, 0)
    offer_liberty_moves(frame, board)


@kernel
def _offer_defences(tactics: CaptureReader, frame: ReadingFrame, board: Board, ply: int) -> None:
    target = tactics.target
    if liberties(board, target) > 1:
        involve(frame, board, target, 0)
    elif string_size(board, target) == 1:
        # It may let itself be taken, and prepare a snapback or a ko.
        involve(frame, board, target, 0)
        offer_round(frame, board, first_liberty(board, target), 0)
    else:
        depth, frame.depth = frame.depth, 0  # nothing else will do in atari
        involve(frame, board, target, 0)
        offer_liberty_moves(frame, board)
        frame.depth = depth
        return
    offer_liberty_moves(frame, board)
    if ply:
        offer(frame, board, PASS, 0, Why.WAITS)


@kernel
def _rate(tactics: CaptureReader, frame: ReadingFrame, board: Board) -> None:
    """Favour the liberties on which the string would gain the most."""
    rate_by_shape(frame, board)
    head, defender = board.head[tactics.target], tactics.stack.holder
    for index in range(frame.offers):
        point = frame.point[index]
        if point != PASS and board.colour[head] == defender and touches(board, point, head):
            gain = liberties_after(board, point, defender) - liberties(board, head)
            frame.merit[index] += GAIN_MERIT * gain


@kernel
def _judge(tactics: CaptureReader, board: Board, log: NodeLog, ply: int) -> int:
    """Leave the node if a look at the string settles it. Otherwise UNKNOWN."""
    target, defender, frame = tactics.target, tactics.stack.holder, tactics.stack.frames[ply]
    if board.colour[target] != defender:
        # One stone may come back, in a snapback or a ko.
        if board.ko == target and rights_after(board, frame.rights, target) != REFUSED:
            return leave(log, BAD_KO, Why.TAKEN_IN_KO, NO_POINT)
        taker = earlier_move(board, 0)
        if board.ko == NO_POINT and board.captured_count == 1 and liberties(board, taker) == 1:
            return UNKNOWN
        return leave(log, -result_for(board, defender), Why.CAPTURED, NO_POINT)
    if liberties(board, target) >= SAFE_LIBERTIES:
        return leave(log, result_for(board, defender), Why.MANY_LIBERTIES, NO_POINT)
    if board.to_play == defender and ply:
        enough = SAFE_LIBERTIES
        while frame.their_depth < LEAST_DEPTH[enough - 1]:
            enough -= 1
        if liberties(board, target) >= enough:
            return leave(log, WIN, Why.OUT_OF_REACH, NO_POINT)
        way_out = _way_out(tactics, board, enough)
        if way_out != NO_POINT:
            return leave(log, WIN, Why.RUNS, way_out)
    return UNKNOWN


@kernel
def _read(tactics: CaptureReader, board: Board, log: NodeLog, ply: int) -> int:
    enter(log, board)
    stack, frame = tactics.stack, tactics.stack.frames[ply]
    result = _judge(tactics, board, log, ply) or open_node(stack, board, log, ply)
    if result != UNKNOWN:
        return result
    if board.colour[tactics.target] == EMPTY:
        offer(frame, board, tactics.target, 0, Why.RETAKES)
    elif board.to_play == stack.holder:
        _offer_defences(tactics, frame, board, ply)
    else:
        _offer_attacks(tactics, frame, board)
    if frame.offers > 1:
        _rate(tactics, frame, board)
    while play_next(stack, board, log, ply):
        take_back(stack, board, log, ply, _read(tactics, board, log, ply + 1))
    return conclude(stack, board, log, ply)


@entry_point
def start_capture(tactics: CaptureReader, board: Board, stone: int, first_move: int) -> None:
    """Begin a question about the string at `stone`. `first_move` is NO_POINT to leave it open."""
    tactics.target = stone
    new_question(tactics.stack, board.colour[stone], REFUND, first_move)


@entry_point
def read_capture(
    tactics: CaptureReader, board: Board, log: NodeLog, depth: int, defence: int
) -> int:
    """One pass at the question that `start_capture` began. The result is for the side to move."""
    open_root(tactics.stack, board, depth, defence)
    return _read(tactics, board, log, 0)


@kernel
def quick_result(
    tactics: CaptureReader, board: Board, stone: int, first: int, depth: int, defence: int
) -> int:
    """The result for `first`, moving first, in the fight over the string at `stone`.

    The move is left in `tactics.log.move`, and the board as it was. When reading would take long,
    the string counts as safe.
    """
    to_play, ko, log = board.to_play, board.ko, tactics.log
    if first != to_play:
        board.to_play, board.ko = first, NO_POINT
    start_capture(tactics, board, stone, NO_POINT)
    log.limit = log.nodes + QUICK_NODES * (depth + 1)
    result = read_capture(tactics, board, log, depth, defence)
    board.to_play, board.ko = to_play, ko
    if result == UNKNOWN:
        return WIN if first == board.colour[stone] else LOSS
    return result


@entry_point
def can_capture(tactics: CaptureReader, board: Board, stone: int, depth: int) -> bool:
    """Whether the opponent, moving first, takes the string at `stone` without a ko."""
    if liberties(board, stone) > 2 + depth:
        return False
    return (
        quick_result(tactics, board, stone, opponent(board.colour[stone]), depth, depth + 1) == WIN
    )


@entry_point
def can_save(tactics: CaptureReader, board: Board, stone: int, depth: int) -> bool:
    """Whether its owner, moving first, keeps the string at `stone`, if only by ko."""
    return quick_result(tactics, board, stone, board.colour[stone], depth, depth + 1) != LOSS
