"""The alpha-beta search of races, whose moves come from rules and not from the network.

The prey is the holder, who wins if nothing happens. The hunter is the seeker.
Each side has a remaining depth of its own, and its moves use that up unequally: a forcing or an
obvious move costs nothing, and a slow or an unlikely one costs more. So a greater depth reads both
longer lines and more moves.

When the seeker succeeds, the points that it needed are its relevancy zone. Once the holder has seen
how a pass loses, its quiet moves outside that zone cost more, as in Thomsen's lambda search (2000).

reading.py first tries to settle a node by its own rules, and then calls `open_node`. If it is
still unknown, it `offer`s moves, reads each between `play_next` and `take_back`, and ends with
`conclude`.
"""

from typing import Annotated

from goterm.engine.board.board import (
    MAX_DEPTH,
    Board,
    earlier_move,
    is_suicide,
    liberties,
    play,
    undo,
)
from goterm.engine.board.points import BLACK, EMPTY, NEIGHBOURS, NO_POINT, PASS, POINTS
from goterm.engine.tactics.ko import REFUSED, rights_after
from goterm.engine.tactics.node_log import NodeLog, is_spent, leave
from goterm.engine.tactics.outcome import BAD_KO, LOSS, UNKNOWN, WIN
from goterm.engine.tactics.reasons import Why
from goterm.engine.tactics.rules import result_for
from goterm.engine.tactics.transposition import TranspositionTable, look_up, node_key, store
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8s, Int16s, Record

MAX_PLY = 250  # a ladder across the largest board and back
MAX_OFFERS = 64
MAX_STRINGS = 24
LONGEST_CYCLE = 8
EVERYWHERE = ~0

# Moves are tried in order of merit. moves.py gives each 0 to about 100, and these adjust that.
MERIT_PER_DEPTH = 24  # taken off for each unit of depth that the move costs
HASH_MOVE_MERIT = 2000  # for the move that was best when this position was last read
COUNTER_MOVE_MERIT = 40  # for the move that last refuted the one just played
KILLER_MERIT = 10  # for the move that last refuted any move at this ply
HISTORY_MERIT = 150  # the most that a move earns by working wherever it is tried
HISTORY_DECAY = 3  # a move's history covers about its last 2**HISTORY_DECAY tries
TRIES_BEFORE_PASS = 1  # after so many moves the holder passes, to learn the threat's zone

# What moves cost, in units of depth.
KEY_POINT_COST = 2  # for playing on the point with which the opponent refuted another try
OUTSIDE_COST = 4  # added to a quiet move of the holder's outside the threat's zone
SEEKER_LATE = (3, 8)  # a move costs one more after this many tries, and again after this many
HOLDER_LATE = (5, 12)
SHORT_OF_LIBERTIES = 2  # a stone with so few liberties brings them into the zone


class ReadingFrame(Record):
    """One open node."""

    depth: int  # what the side to move has left to spend
    their_depth: int
    rights: int  # see ko.py
    alpha: int
    beta: int
    key: int
    stones: int  # a hash of the stones, the ko and the rights, to find repetitions
    result: int
    best: int
    hash_move: int
    killer: int
    zone: int  # the points that the seeker needs for its result here
    threat: int  # the zone of what the seeker does if the holder passes here
    tried: int
    offers: int
    point: Annotated[Int16s, MAX_OFFERS]
    merit: Annotated[Int16s, MAX_OFFERS]
    cost: Annotated[Int8s, MAX_OFFERS]
    motive: Annotated[Int8s, MAX_OFFERS]
    strings: int  # how many are involved in the fight: see liberty_moves.py
    string: Annotated[Int16s, MAX_STRINGS]
    string_cost: Annotated[Int8s, MAX_STRINGS]
    enemies: Annotated[Int16s, 40]  # scratch


class ReadingStack(Record):
    holder: int
    first_move: int  # the only move to read at the root, or NO_POINT
    counter_move: Annotated[Int16s, 2 * POINTS]  # by side and point: what last refuted that move
    history: Annotated[Int16s, 2 * POINTS]  # by side and point: the merit that the move has earned
    frames: Annotated[Array[ReadingFrame], MAX_PLY + 1]
    table: TranspositionTable


@kernel(inline=True)
def zone_of(point: int) -> int:
    """A zone is one word. Points that share a bit are ten steps apart or more."""
    return 1 << point % 62


@kernel
def new_question(stack: ReadingStack, holder: int, first_move: int) -> None:
    """Forget all that was learned, so that an answer never depends on earlier questions."""
    stack.holder, stack.first_move = holder, first_move
    stack.table.question += 1
    stack.frames[0].killer = stack.frames[1].killer = NO_POINT
    for index in range(2 * POINTS):
        stack.counter_move[index] = stack.history[index] = 0


@kernel(inline=True)
def open_root(stack: ReadingStack, board: Board, seeker_depth: int, holder_depth: int) -> None:
    root = stack.frames[0]
    root.rights, root.alpha, root.beta, root.zone = 0, LOSS, WIN, 0
    root.depth, root.their_depth = seeker_depth, holder_depth
    if board.to_play == stack.holder:
        root.depth, root.their_depth = holder_depth, seeker_depth


@kernel
def open_node(stack: ReadingStack, board: Board, log: NodeLog, ply: int) -> int:
    """Leave the node if its result is known without reading. Otherwise open it: UNKNOWN."""
    frame = stack.frames[ply]
    frame.stones = board.key + board.ko + frame.rights * POINTS
    start = max(ply - LONGEST_CYCLE, int(stack.first_move == PASS))
    for earlier in range(ply - 2, start - 1, -2):
        if stack.frames[earlier].stones == frame.stones:
            return leave(log, result_for(board, stack.holder), Why.REPEATED, NO_POINT)
    if ply == MAX_PLY or board.depth >= MAX_DEPTH - 1:
        return leave(log, result_for(board, stack.holder), Why.TOO_LONG, NO_POINT)
    frame.key = node_key(stack.table, board, frame.rights)
    lower, upper, frame.hash_move, frame.zone = look_up(
        stack.table, frame.key, frame.depth, frame.their_depth
    )
    if ply and (lower >= frame.beta or lower == upper):
        return leave(log, lower, Why.TRANSPOSED, frame.hash_move if lower > LOSS else NO_POINT)
    if ply and upper <= frame.alpha:
        return leave(log, upper, Why.TRANSPOSED, NO_POINT)
    frame.zone, frame.threat, frame.strings = 0, EVERYWHERE, 0
    frame.result, frame.best, frame.tried, frame.offers = LOSS, NO_POINT, 0, 0
    stack.frames[min(ply + 2, MAX_PLY)].killer = NO_POINT
    return UNKNOWN


@kernel
def offer(frame: ReadingFrame, board: Board, point: int, cost: int, motive: int) -> None:
    """List PASS or a move, if it is playable and affordable. Offered twice, it costs the lesser."""
    if cost > frame.depth or (point != PASS and board.colour[point] != EMPTY):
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
def _slot(board: Board, point: int) -> int:
    return (board.to_play - BLACK) * POINTS + point


@kernel
def _choose(stack: ReadingStack, board: Board, frame: ReadingFrame) -> int:
    """Bring the most promising untried move to the front of the untried, and return its place."""
    first = best = frame.tried
    best_merit, counter_move = (
        -HASH_MOVE_MERIT,
        stack.counter_move[_slot(board, earlier_move(board, 0))],
    )
    for index in range(first, frame.offers):
        point = frame.point[index]
        merit = frame.merit[index] - MERIT_PER_DEPTH * frame.cost[index]
        if point != PASS:
            merit += COUNTER_MOVE_MERIT * (point == counter_move) + KILLER_MERIT * (
                point == frame.killer
            )
            merit += stack.history[_slot(board, point)] + HASH_MOVE_MERIT * (
                point == frame.hash_move
            )
        elif first >= TRIES_BEFORE_PASS and not frame.cost[index]:
            merit = HASH_MOVE_MERIT
        if merit > best_merit:
            best, best_merit = index, merit
    frame.point[first], frame.point[best] = frame.point[best], frame.point[first]
    frame.merit[first], frame.merit[best] = frame.merit[best], frame.merit[first]
    frame.cost[first], frame.cost[best] = frame.cost[best], frame.cost[first]
    frame.motive[first], frame.motive[best] = frame.motive[best], frame.motive[first]
    frame.tried += 1
    return first


@kernel(inline=True)
def _full_cost(frame: ReadingFrame, index: int, holding: bool) -> int:
    if not holding:
        return frame.cost[index] + (index >= SEEKER_LATE[0]) + (index >= SEEKER_LATE[1])
    motive = frame.motive[index]
    if motive == Why.WAITS:
        return frame.cost[index]
    quiet = motive == Why.NEARBY or motive == Why.KEY_POINT
    idle = quiet and frame.threat & zone_of(frame.point[index]) == 0
    late = (index >= HOLDER_LATE[0]) + (index >= HOLDER_LATE[1])
    return frame.cost[index] + late + OUTSIDE_COST * idle


@kernel
def play_next(stack: ReadingStack, board: Board, log: NodeLog, ply: int) -> bool:
    """Play the next move worth reading and set up its frame, or say that there is none."""
    frame, child = stack.frames[ply], stack.frames[ply + 1]
    holding = board.to_play == stack.holder
    if ply == 0 and stack.first_move != NO_POINT:
        frame.offers = frame.tried
        if not frame.tried:
            offer(frame, board, stack.first_move, 0, Why.ASKED)
    elif ply == 0 and holding:
        frame.hash_move = NO_POINT  # so that the most natural move that holds is named
    while frame.tried < frame.offers and frame.result < frame.beta and frame.result != UNKNOWN:
        if is_spent(log):
            frame.result = UNKNOWN
            break
        index = _choose(stack, board, frame)
        point, alpha = frame.point[index], max(frame.alpha, frame.result)
        cost = _full_cost(frame, index, holding)
        child.rights = rights_after(board, frame.rights, point)
        if cost > frame.depth or child.rights == REFUSED or (point == board.ko and alpha >= BAD_KO):
            continue
        child.alpha = -min(frame.beta, BAD_KO if point == board.ko else WIN)
        child.beta, child.zone = -alpha, 0
        # A slow move of the holder's gives the seeker depth, or delays could put off any loss.
        refund = holding and frame.cost[index] > 0
        child.depth, child.their_depth = frame.their_depth + refund, frame.depth - cost
        log.motive = frame.motive[index]
        play(board, point, board.to_play)
        return True
    return False


@kernel(inline=True)
def _footprint(board: Board, stone: int) -> int:
    """The zone of a stone just played: its point, and the liberties that it cannot spare."""
    zone = zone_of(stone)
    if stone != PASS and liberties(board, stone) <= SHORT_OF_LIBERTIES:
        for step in NEIGHBOURS:
            if board.colour[stone + step] == EMPTY:
                zone |= zone_of(stone + step)
    return zone


@kernel
def take_back(stack: ReadingStack, board: Board, log: NodeLog, ply: int, reply_result: int) -> None:
    """Undo the move just read, and count its result."""
    frame, zone = stack.frames[ply], stack.frames[ply + 1].zone
    point, holding = frame.point[frame.tried - 1], board.to_play != stack.holder
    footprint = _footprint(board, point)
    undo(board)
    if reply_result == UNKNOWN:
        frame.result = UNKNOWN
        return
    result = min(-reply_result, BAD_KO) if point == board.ko else -reply_result
    if holding:
        frame.zone |= zone
        if point == PASS:
            frame.threat = zone
    elif result > frame.result:
        frame.zone = zone | footprint
    if result > frame.result:
        frame.result, frame.best = result, point
    slot = _slot(board, point)
    stack.history[slot] += (
        HISTORY_MERIT * (result >= frame.beta) - stack.history[slot]
    ) >> HISTORY_DECAY
    if reply_result > UNKNOWN and log.move > PASS:
        offer(frame, board, log.move, KEY_POINT_COST, Why.KEY_POINT)


@kernel
def conclude(stack: ReadingStack, board: Board, log: NodeLog, ply: int) -> int:
    """Leave a node whose moves have been read."""
    frame = stack.frames[ply]
    if frame.result == UNKNOWN:
        return leave(log, UNKNOWN, Why.INTERRUPTED, NO_POINT)
    if not frame.tried:
        return leave(log, LOSS, Why.NO_MOVE, NO_POINT)
    lower = frame.result if frame.result > frame.alpha else LOSS
    upper = frame.result if frame.result < frame.beta else WIN
    if ply:
        own, theirs = frame.depth, frame.their_depth
        store(stack.table, frame.key, own, theirs, lower, upper, frame.best, frame.zone)
    elif stack.first_move == NO_POINT and board.to_play != stack.holder:
        store(stack.table, frame.key, 0, 0, LOSS, WIN, frame.best, 0)
    if frame.result == LOSS:
        return leave(log, LOSS, Why.ALL_FAIL, NO_POINT)
    if frame.result >= frame.beta and ply:
        stack.counter_move[_slot(board, earlier_move(board, 0))] = frame.killer = frame.best
    return leave(log, frame.result, Why.MOVE_WORKS if frame.result == WIN else Why.KO, frame.best)
