"""Capturing and saving one string: ladders, nets, snapbacks and ko.

Attack and defence are one search. The string is safe once it has five liberties, and also if the
attacker runs out of fuel. With no fuel at all only ataris are left, which is a ladder.
"""

from typing import Annotated

from goterm.board.board import Board, liberties, string_size, touches
from goterm.board.points import DIAGONALS, EMPTY, NEIGHBOURS, NO_POINT, PASS, opponent
from goterm.board.strings import captures, find_adjacent_enemies, find_liberties
from goterm.jit.kernel import kernel
from goterm.jit.records import Int16s, Record
from goterm.tactics.log import Log, enter, leave
from goterm.tactics.outcome import LOSS, UNKNOWN, WIN
from goterm.tactics.shape import (
    offer_liberties,
    offer_preparations,
    offer_rescues,
    rate_by_shape,
)
from goterm.tactics.stack import (
    Frame,
    Stack,
    conclude,
    new_question,
    offer,
    open_root,
    play_next,
    recall,
    result_for,
    take_back,
)
from goterm.tactics.words import Why

SAFE_LIBERTIES = 5

# Fuel. A ladder takes 0, a net or a loose ladder 2 to 4, and most four-liberty strings 6 to 10.
LADDER = 0
FILL_COST = (0, 0, 0, 1, 2)  # of taking a liberty, by how many there are
DEFENDER_SLACK = 1
QUICK_NODES = 400  # for each unit of fuel, and one more, when another kernel asks


class Tactics(Record):
    """All that capture reading needs besides a board. One thread at a time may use it."""

    target: int
    liberties: Annotated[Int16s, SAFE_LIBERTIES]
    enemies: Annotated[Int16s, 32]
    stack: Stack
    log: Log  # of the quick questions below: `log.move` is the move that they found


@kernel
def _offer_round_liberty(frame: Frame, board: Board, target: int, point: int, cost: int) -> None:
    """Moves next to a liberty, and against or for the weak strings that touch it."""
    defending = board.to_play == board.colour[target]
    for step in NEIGHBOURS:
        near = point + step
        content = board.colour[near]
        if content == EMPTY:
            offer(frame, board, near, cost + 1, Why.JUMPS if defending else Why.NETS)
        elif content == board.to_play and board.head[near] != board.head[target]:
            if liberties(board, near) <= 2 + defending:
                offer_rescues(frame, board, near, cost + liberties(board, near))
        elif content == opponent(board.to_play) and board.head[near] != board.head[target]:
            extra = liberties(board, near) - defending
            if liberties(board, near) <= 3:
                offer_liberties(frame, board, near, cost + extra, Why.COUNTERATTACKS)
    if cost + 3 <= frame.allowance:
        for step in DIAGONALS:
            offer(frame, board, point + step, cost + 3, Why.JUMPS if defending else Why.NETS)


@kernel
def _offer_attacks(tactics: Tactics, frame: Frame, board: Board) -> None:
    target = tactics.target
    count = find_liberties(board, target, tactics.liberties)
    cost = FILL_COST[count]
    for index in range(count):
        offer(frame, board, tactics.liberties[index], cost, Why.TAKES_LIBERTY)
    if board.ko != NO_POINT:
        offer(frame, board, PASS, cost + 1, Why.WAITS)
    if not frame.fuel:
        return
    for index in range(count):
        offer_preparations(frame, board, tactics.liberties[index], cost + 1)
        _offer_round_liberty(frame, board, target, tactics.liberties[index], cost + 1)
    last = board.history[board.depth - 1].point if board.depth else PASS
    for index in range(find_adjacent_enemies(board, target, tactics.enemies)):
        ally = tactics.enemies[index]
        own = liberties(board, ally)
        if own == 1:
            # An answer to an atari is cheap, or forcing moves would burn up the fuel.
            offer_rescues(frame, board, ally, 1 if touches(board, last, ally) else cost + 1)
        elif own <= count:
            offer_rescues(frame, board, ally, cost + own)


@kernel
def _offer_defences(tactics: Tactics, frame: Frame, board: Board) -> None:
    target = tactics.target
    count = find_liberties(board, target, tactics.liberties)
    for index in range(count):
        offer(frame, board, tactics.liberties[index], 0, Why.EXTENDS)
    for index in range(find_adjacent_enemies(board, target, tactics.enemies)):
        enemy = tactics.enemies[index]
        theirs = liberties(board, enemy)
        if theirs == 1 or (count > 1 and theirs <= count + 1):
            cost = 0 if theirs == 1 else theirs - 1 + (theirs > count)
            offer_liberties(frame, board, enemy, cost, Why.COUNTERATTACKS)
    if count > 1 or string_size(board, target) == 1:
        offer(frame, board, PASS, 1, Why.WAITS)
    if count == 1:
        return
    for index in range(count):
        offer_preparations(frame, board, tactics.liberties[index], 2)
        _offer_round_liberty(frame, board, target, tactics.liberties[index], 0)


@kernel
def _judge(tactics: Tactics, board: Board, log: Log) -> int:
    """Leave the node if a look at the string settles it. Otherwise UNKNOWN."""
    target, defender = tactics.target, tactics.stack.holder
    if board.colour[target] != defender:
        # One stone may come back, in a snapback or a ko.
        if board.captured_count == 1 and board.to_play == defender:
            taker = board.history[board.depth - 1].point
            if liberties(board, taker) == 1 and captures(board, target, defender):
                return UNKNOWN
        return leave(log, -result_for(board, defender), Why.CAPTURED, NO_POINT)
    if liberties(board, target) >= SAFE_LIBERTIES:
        return leave(log, result_for(board, defender), Why.MANY_LIBERTIES, NO_POINT)
    return UNKNOWN


@kernel
def _read(tactics: Tactics, board: Board, log: Log, ply: int) -> int:
    enter(log, board)
    stack, frame = tactics.stack, tactics.stack.frames[ply]
    result = _judge(tactics, board, log) or recall(stack, board, log, ply)
    if result != UNKNOWN:
        return result
    if board.colour[tactics.target] == EMPTY:
        offer(frame, board, tactics.target, 0, Why.RETAKES)
    elif board.to_play == stack.holder:
        _offer_defences(tactics, frame, board)
    else:
        _offer_attacks(tactics, frame, board)
    rate_by_shape(frame, board)
    while play_next(stack, board, log, ply):
        take_back(stack, board, log, ply, _read(tactics, board, log, ply + 1))
    return conclude(stack, board, log, ply)


@kernel
def aim(tactics: Tactics, board: Board, stone: int) -> None:
    """Begin a question about the string at `stone`."""
    tactics.target = stone
    new_question(tactics.stack, board.colour[stone], DEFENDER_SLACK)


@kernel
def read_capture(tactics: Tactics, board: Board, log: Log, fuel: int) -> int:
    """One pass at the question that `aim` began. The result is for the side to move."""
    open_root(tactics.stack, fuel)
    return _read(tactics, board, log, 0)


@kernel
def quick_result(tactics: Tactics, board: Board, stone: int, first: int, fuel: int) -> int:
    """The result for `first`, moving first, in the fight over the string at `stone`.

    The move is left in `tactics.log.move`, and the board as it was. When reading would take long,
    the string counts as safe.
    """
    to_play, ko, log = board.to_play, board.ko, tactics.log
    if first != to_play:
        board.to_play, board.ko = first, NO_POINT
    aim(tactics, board, stone)
    log.limit = log.nodes + QUICK_NODES * (fuel + 1)
    result = read_capture(tactics, board, log, fuel)
    board.to_play, board.ko = to_play, ko
    if result == UNKNOWN:
        return WIN if first == board.colour[stone] else LOSS
    return result


@kernel
def can_capture(tactics: Tactics, board: Board, stone: int, fuel: int) -> bool:
    """Whether the opponent, moving first, takes the string at `stone` without a ko."""
    if liberties(board, stone) > 2 + fuel:
        return False
    return quick_result(tactics, board, stone, opponent(board.colour[stone]), fuel) == WIN


@kernel
def can_save(tactics: Tactics, board: Board, stone: int, fuel: int) -> bool:
    """Whether its owner, moving first, keeps the string at `stone`, if only by ko."""
    return quick_result(tactics, board, stone, board.colour[stone], fuel) != LOSS
