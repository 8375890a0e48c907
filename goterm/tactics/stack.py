"""Alpha-beta reading, less the Go: what the capture, connection and race readers have in common.

One side, the holder, wins if nothing happens. The other has to get something done, and pays for
each move with fuel: nothing for a forcing move, more for a slow or unlikely one. More fuel reads
both deeper and wider, since the holder too only tries moves that the fuel left would pay for.

A reader settles a node by its own rules or by `recall`. Failing that it `offer`s moves, reads each
between `play_next` and `take_back`, and ends with `conclude`.
"""

from typing import Annotated

from goterm.board.board import MAX_DEPTH, Board, is_suicide, play, undo
from goterm.board.points import EMPTY, NO_POINT, PASS, POINTS
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8s, Int16s, Record
from goterm.tactics.ko import REFUSED, rights_after
from goterm.tactics.log import Log, is_spent, leave
from goterm.tactics.outcome import BAD_KO, LOSS, UNKNOWN, WIN
from goterm.tactics.table import Table, look_up, node_key, store
from goterm.tactics.words import Why

MAX_PLY = 250  # a ladder across the largest board and back
MAX_OFFERS = 64
MAX_STRINGS = 24
LONGEST_CYCLE = 8

# The order of moves. Readers' own merits run from 0 to about 100.
MERIT_PER_FUEL = 24  # what a move loses for each unit that it costs
BEST_BEFORE = 2000  # it was best when this position was read with less fuel
GOOD_REPLY = 60  # it last refuted the move just played
KILLER = 30  # it last refuted some move at this ply
KEY_POINT_COST = 2


class Frame(Record):
    """One open node."""

    fuel: int
    reserve: int  # the holder's own fuel
    tune: Annotated[Int16s, 64]
    allowance: int  # the most that a move may cost
    rights: int  # see ko.py
    alpha: int
    beta: int
    key: int
    stones: int  # the stones and the ko alone, to find repetitions
    result: int
    best: int
    hint: int
    killer: int
    tried: int
    offers: int
    point: Annotated[Int16s, MAX_OFFERS]
    merit: Annotated[Int16s, MAX_OFFERS]
    cost: Annotated[Int8s, MAX_OFFERS]
    motive: Annotated[Int8s, MAX_OFFERS]
    strings: int  # those involved in the fight: see fights.py
    string: Annotated[Int16s, MAX_STRINGS]
    string_cost: Annotated[Int8s, MAX_STRINGS]


class Stack(Record):
    holder: int
    slack: int  # how much more than the fuel left a move of the holder's may cost
    first_move: int  # the only move to read at the root, or NO_POINT
    prior: Annotated[Int16s, POINTS]  # merit that the caller adds to moves at the root
    reply: Annotated[Int16s, POINTS]  # the move that last refuted each move
    frames: Annotated[Array[Frame], MAX_PLY + 1]
    table: Table


@kernel
def new_question(stack: Stack, holder: int, slack: int) -> None:
    """Forget all that was learned, so that an answer never depends on earlier questions."""
    stack.holder, stack.slack, stack.first_move = holder, slack, NO_POINT
    stack.table.question += 1
    stack.frames[0].killer = stack.frames[1].killer = NO_POINT
    for point in range(POINTS):
        stack.reply[point] = NO_POINT


@kernel(inline=True)
def open_root(stack: Stack, fuel: int, reserve: int) -> None:
    root = stack.frames[0]
    root.fuel, root.rights, root.alpha, root.beta = fuel, 0, LOSS, WIN
    root.reserve = reserve


@kernel(inline=True)
def result_for(board: Board, winner: int) -> int:
    """The result for the side to move, given who has won."""
    return WIN if board.to_play == winner else LOSS


@kernel
def recall(stack: Stack, board: Board, log: Log, ply: int) -> int:
    """Leave the node if its result is known without reading. Otherwise open it: UNKNOWN."""
    frame = stack.frames[ply]
    frame.stones = board.key + board.ko
    for earlier in range(ply - 2, max(ply - LONGEST_CYCLE, 0) - 1, -2):
        if stack.frames[earlier].stones == frame.stones:
            return leave(log, result_for(board, stack.holder), Why.REPEATED, NO_POINT)
    if ply == MAX_PLY or board.depth >= MAX_DEPTH - 1:
        return leave(log, result_for(board, stack.holder), Why.TOO_LONG, NO_POINT)
    frame.key = node_key(stack.table, board, (frame.reserve - frame.fuel) % 256 * 16 * frame.tune[40] + frame.rights)
    result, frame.hint = look_up(stack.table, frame.key, frame.fuel, frame.alpha, frame.beta)
    if result != UNKNOWN and ply:
        return leave(log, result, Why.TRANSPOSED, frame.hint)
    frame.allowance = frame.fuel
    if board.to_play == stack.holder:
        frame.allowance = min(frame.fuel + stack.slack + frame.tune[41], frame.reserve)
    frame.strings = 0
    frame.result, frame.best, frame.tried, frame.offers = LOSS, NO_POINT, 0, 0
    stack.frames[min(ply + 2, MAX_PLY)].killer = NO_POINT
    return UNKNOWN


@kernel
def offer(frame: Frame, board: Board, point: int, cost: int, motive: int) -> None:
    """Put up PASS or a move, if it is possible and affordable. The lowest cost offered counts."""
    if cost > frame.allowance or (point != PASS and board.colour[point] != EMPTY):
        return
    for index in range(frame.offers):
        if frame.point[index] == point:
            if cost < frame.cost[index] and index >= frame.tried:
                frame.cost[index], frame.motive[index] = cost, motive
            return
    if frame.offers < MAX_OFFERS and (point == PASS or not is_suicide(board, point, board.to_play)):
        index = frame.offers
        frame.point[index], frame.cost[index], frame.motive[index] = point, cost, motive
        frame.merit[index] = 0
        frame.offers += 1


@kernel(inline=True)
def _last_point(board: Board) -> int:
    return board.history[board.depth - 1].point if board.depth else PASS


@kernel
def _choose(frame: Frame, good_reply: int) -> int:
    """Bring the most promising untried move to the front of the untried, and return its place."""
    first = best = frame.tried
    best_merit = -BEST_BEFORE
    for index in range(first, frame.offers):
        point = frame.point[index]
        merit = frame.merit[index] - frame.tune[43] * frame.cost[index]
        if point != PASS:
            merit += frame.tune[44] * (point == good_reply) + frame.tune[45] * (point == frame.killer)
        merit += BEST_BEFORE * (point == frame.hint)
        if merit > best_merit:
            best, best_merit = index, merit
    frame.point[first], frame.point[best] = frame.point[best], frame.point[first]
    frame.merit[first], frame.merit[best] = frame.merit[best], frame.merit[first]
    frame.cost[first], frame.cost[best] = frame.cost[best], frame.cost[first]
    frame.motive[first], frame.motive[best] = frame.motive[best], frame.motive[first]
    frame.tried += 1
    return first


@kernel
def play_next(stack: Stack, board: Board, log: Log, ply: int) -> bool:
    """Play the next move worth reading and set up its frame, or say that there is none."""
    frame, child = stack.frames[ply], stack.frames[ply + 1]
    if ply == 0 and stack.first_move != NO_POINT:
        frame.offers = frame.tried
        if not frame.tried:
            offer(frame, board, stack.first_move, 0, Why.ASKED)
    elif ply == 0 and not frame.tried:
        for index in range(frame.offers):
            frame.merit[index] += stack.prior[frame.point[index]]
        if board.to_play == stack.holder and frame.tune[57]:
            frame.hint = NO_POINT
    while frame.tried < frame.offers and frame.result < frame.beta and frame.result != UNKNOWN:
        if is_spent(log):
            frame.result = UNKNOWN
            break
        index = _choose(frame, stack.reply[_last_point(board)] if ply else NO_POINT)
        point, alpha = frame.point[index], max(frame.alpha, frame.result)
        child.rights = rights_after(board, frame.rights, point)
        if child.rights == REFUSED or (point == board.ko and alpha >= BAD_KO):
            continue
        child.alpha = -min(frame.beta, BAD_KO if point == board.ko else WIN)
        child.beta = -alpha
        child.fuel, child.reserve = frame.fuel, frame.reserve
        if board.to_play == stack.holder:
            cost = frame.cost[index] + (index >= frame.tune[50]) + (index >= frame.tune[51]) + (index >= frame.tune[55])
            if cost > frame.allowance and ply:
                continue
            child.reserve = max(0, child.reserve - (cost if frame.tune[56] else frame.cost[index]))
        else:
            child.fuel -= frame.cost[index] + (index >= frame.tune[48]) + (index >= frame.tune[49]) + (index >= frame.tune[54])
            if child.fuel < 0:
                continue
        log.motive = frame.motive[index]
        play(board, point, board.to_play)
        return True
    return False


@kernel
def take_back(stack: Stack, board: Board, log: Log, ply: int, reply_result: int) -> None:
    """Undo the move just read, and count its result."""
    undo(board)
    frame = stack.frames[ply]
    point = frame.point[frame.tried - 1]
    result = min(-reply_result, BAD_KO) if point == board.ko else -reply_result
    if reply_result == UNKNOWN:
        frame.result = UNKNOWN
    elif result > frame.result:
        frame.result, frame.best = result, point
    if reply_result > UNKNOWN and log.move > PASS :
        offer(frame, board, log.move, frame.tune[42], Why.KEY_POINT)


@kernel
def conclude(stack: Stack, board: Board, log: Log, ply: int) -> int:
    """Leave a node whose moves have been read."""
    frame = stack.frames[ply]
    if frame.result == UNKNOWN:
        return leave(log, UNKNOWN, Why.INTERRUPTED, NO_POINT)
    if not frame.tried:
        return leave(log, LOSS, Why.NO_MOVE, NO_POINT)
    store(stack.table, frame.key, frame.fuel, frame.alpha, frame.beta, frame.result, frame.best)
    if frame.result == LOSS:
        return leave(log, LOSS, Why.ALL_FAIL, NO_POINT)
    if frame.result >= frame.beta and ply:
        stack.reply[_last_point(board)] = frame.killer = frame.best
    return leave(log, frame.result, Why.MOVE_WORKS if frame.result == WIN else Why.KO, frame.best)
