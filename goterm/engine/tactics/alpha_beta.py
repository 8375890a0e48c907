"""The alpha-beta search that reads captures and connections.

It is a realisation-probability search in which each side
has a remaining depth of its own. The move that the network likes best is free, and any other costs
depth by how unlikely it is. A side gives up a line once the network's doubt that it can win there
is more than its depth. So a greater depth reads both more moves and less promising lines.
"""

from typing import Annotated

from goterm.engine.board.board import MAX_DEPTH, Board, earlier_move, play, undo
from goterm.engine.board.hashing import mix, scramble
from goterm.engine.board.points import BLACK, NO_POINT, PASS, POINTS
from goterm.engine.playout.ladders import LADDER_PLIES
from goterm.engine.tactics.choices import Choices, add_choice, copy_choices
from goterm.engine.tactics.fight import Fight, set_fight, survey
from goterm.engine.tactics.ko import REFUSED, rights_after
from goterm.engine.tactics.node_log import NodeLog, enter, is_spent, leave
from goterm.engine.tactics.outcome import BAD_KO, LOSS, UNKNOWN, WIN
from goterm.engine.tactics.policy.features import Features, describe
from goterm.engine.tactics.policy.forward import Activations, Weights, list_choices, run_network
from goterm.engine.tactics.reasons import Why
from goterm.engine.tactics.rules import judge, judge_survey, list_forced, result_for
from goterm.engine.tactics.transposition import TranspositionTable, look_up, node_key, store
from goterm.jit.intrinsics import lowest_bit, shift_right
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Buffer, Int16s, Record

MAX_PLY = 250  # a ladder across the largest board and back
LONGEST_CYCLE = 8
KNOWN = 1 << 15

MARGIN = 3  # by which a side's doubt may pass its depth before it gives up

# Moves are tried in order of merit.
MERIT_PER_COST = 8  # taken off
HASH_MOVE_MERIT = 2000  # for the move that was best when this position was last read
COUNTER_MOVE_MERIT = 16  # for the move that last refuted the one just played; it costs half, too
HISTORY_MERIT = 16  # the most that a move earns by working wherever it is tried
HISTORY_DECAY = 3  # a move's history covers about its last 2**HISTORY_DECAY tries


class Frame(Record):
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
    untried: int  # a bit for each choice
    choices: Choices


class Known(Record):
    """The choices of a position, kept so that the network is asked about it only once."""

    key: int
    choices: Choices
    is_second_try: bool  # a move has worked after another had failed


class AlphaBeta(Record):
    work: Activations
    weights: Buffer[Weights]  # of length 1
    noise: int  # the merit by which training shuffles moves, and puts off a pass
    first_move: int  # the only move to read at the root, or NO_POINT
    fight: Fight
    features: Features
    counter_move: Annotated[Int16s, 2 * POINTS]  # by side and point: what last refuted that move
    history: Annotated[Int16s, 2 * POINTS]  # by side and point: the merit that the move has earned
    frames: Annotated[Array[Frame], MAX_PLY + 1]
    table: TranspositionTable
    known: Annotated[Array[Known], KNOWN]


@kernel
def new_fight(search: AlphaBeta, board: Board, goal: int, first: int, second: int) -> None:
    """Forget all that was learned, so that an answer never depends on earlier fights."""
    set_fight(search.fight, board, goal, first, second)
    search.table.question += 1
    for index in range(2 * POINTS):
        search.counter_move[index], search.history[index] = NO_POINT, 0


@kernel
def find_choices(
    search: AlphaBeta, board: Board, log: NodeLog, rights: int, choices: Choices
) -> int:
    """Fill in the choices and return UNKNOWN, unless the survey ends the fight."""
    if list_forced(search.fight, board, choices):
        return UNKNOWN
    survey(search.fight, board)
    result = judge_survey(search.fight, board, log)
    if result == UNKNOWN:
        describe(search.features, search.fight, board, rights)
        run_network(search.weights[0], search.features, search.work)
        list_choices(search.features, search.work, choices)
    return result


@kernel
def _repeats(search: AlphaBeta, board: Board, ply: int) -> bool:
    frame = search.frames[ply]
    frame.stones = board.key + board.ko + frame.rights * POINTS
    start = max(ply - LONGEST_CYCLE, int(search.first_move == PASS))
    for earlier in range(ply - 2, start - 1, -2):
        if search.frames[earlier].stones == frame.stones:
            return True
    return False


@kernel(inline=True)
def _all(choices: Choices) -> int:
    return (1 << choices.count) - 1


@kernel
def _open(search: AlphaBeta, board: Board, log: NodeLog, ply: int) -> int:
    """Leave the node if its result is known without reading. Otherwise open it: UNKNOWN."""
    frame, holder = search.frames[ply], search.fight.holder
    if _repeats(search, board, ply):
        return leave(log, result_for(board, holder), Why.REPEATED, NO_POINT)
    if ply == MAX_PLY or board.depth >= MAX_DEPTH - 2 * LADDER_PLIES:
        return leave(log, result_for(board, holder), Why.TOO_LONG, NO_POINT)
    key = frame.key = node_key(search.table, board, frame.rights)
    lower, upper, move, _ = look_up(search.table, key, frame.depth, frame.their_depth)
    if ply and (lower >= frame.beta or lower == upper):
        return leave(log, lower, Why.TRANSPOSED, move if lower > LOSS else NO_POINT)
    if ply and upper <= frame.alpha:
        return leave(log, upper, Why.TRANSPOSED, NO_POINT)
    known = search.known[key & KNOWN - 1]
    if known.key == key:
        copy_choices(known.choices, frame.choices)
    else:
        result = find_choices(search, board, log, frame.rights, frame.choices)
        if result != UNKNOWN:
            return result
        known.key, known.is_second_try = key, False
        copy_choices(frame.choices, known.choices)
    choices, holding = frame.choices, board.to_play == holder
    if ply and choices.doubt > frame.depth + MARGIN:
        return leave(log, LOSS, Why.LOOKS_LOST, NO_POINT)
    if ply and choices.count and choices.their_doubt > frame.their_depth + MARGIN:
        return leave(log, WIN, Why.LOOKS_WON, choices.point[0])
    # At the root the holder starts afresh, so that the most natural move that holds is named.
    frame.hash_move = NO_POINT if holding and not ply else move
    if not ply and search.first_move != NO_POINT:
        choices.count = 0
        add_choice(choices, search.first_move, 0, Why.ASKED)
    frame.result, frame.best = LOSS, NO_POINT
    frame.untried = _all(choices)
    return UNKNOWN


@kernel(inline=True)
def _by_side(board: Board, point: int) -> int:
    return (board.to_play - BLACK) * POINTS + point


@kernel
def _choose(search: AlphaBeta, board: Board, ply: int) -> tuple[int, int]:
    """The most promising untried choice that the side can afford, or -1, and its cost."""
    frame, choices = search.frames[ply], search.frames[ply].choices
    best, best_cost, best_merit = -1, 0, -2 * HASH_MOVE_MERIT
    counter_move = search.counter_move[_by_side(board, earlier_move(board, 0))] if ply else NO_POINT
    affordable, untried = max(frame.depth - choices.doubt, 0), frame.untried
    while untried:
        index, untried = lowest_bit(untried), untried & (untried - 1)
        point, cost = choices.point[index], int(choices.cost[index])
        merit = search.history[_by_side(board, point)] * (ply > 0) - MERIT_PER_COST * cost
        merit += HASH_MOVE_MERIT * ((point == frame.hash_move) - (point == PASS and not ply))
        luck = -1024 if point == PASS else shift_right(scramble(mix(board.key + point)), 56)
        merit += search.noise * luck >> 8
        if point == counter_move:
            merit, cost = merit + COUNTER_MOVE_MERIT, (cost + 1) // 2
        if merit > best_merit and cost * (index > 0) <= affordable:
            best, best_cost, best_merit = index, cost * (index > 0), merit
    return best, best_cost


@kernel
def _play_next(search: AlphaBeta, board: Board, log: NodeLog, ply: int) -> bool:
    """Play the next move worth reading and set up its frame, or say that there is none."""
    frame, child = search.frames[ply], search.frames[ply + 1]
    while frame.result < frame.beta and frame.result != UNKNOWN:
        index, cost = _choose(search, board, ply)
        if index < 0:
            break
        if is_spent(log):
            frame.result = UNKNOWN
            break
        frame.untried ^= 1 << index
        point, alpha = frame.choices.point[index], max(frame.alpha, frame.result)
        child.rights = rights_after(board, frame.rights, point)
        if child.rights == REFUSED or (point == board.ko and alpha >= BAD_KO):
            continue
        child.alpha, child.beta = -min(frame.beta, BAD_KO if point == board.ko else WIN), -alpha
        child.depth, child.their_depth = frame.their_depth, max(frame.depth - cost, 0)
        log.motive = frame.choices.motive[index]
        play(board, point, board.to_play)
        return True
    return False


@kernel
def _take_back(search: AlphaBeta, board: Board, ply: int, reply_result: int) -> None:
    """Undo the move just read, and count its result."""
    frame, point = search.frames[ply], earlier_move(board, 0)
    undo(board)
    if reply_result == UNKNOWN:
        frame.result = UNKNOWN
        return
    result = min(-reply_result, BAD_KO) if point == board.ko else -reply_result
    if result > frame.result:
        frame.result, frame.best = result, point
    slot = _by_side(board, point)
    earned = HISTORY_MERIT * (1 if result >= frame.beta else -1)
    search.history[slot] += (earned - search.history[slot]) >> HISTORY_DECAY


@kernel
def _conclude(search: AlphaBeta, board: Board, log: NodeLog, ply: int) -> int:
    """Leave a node whose moves have been read."""
    frame = search.frames[ply]
    if frame.result == UNKNOWN:
        return leave(log, UNKNOWN, Why.INTERRUPTED, NO_POINT)
    if not frame.choices.count:
        return leave(log, LOSS, Why.NO_MOVE, NO_POINT)
    if ply or search.first_move == NO_POINT:
        lower = frame.result if frame.result > frame.alpha else LOSS
        upper = frame.result if frame.result < frame.beta else WIN
        store(search.table, frame.key, frame.depth, frame.their_depth, lower, upper, frame.best, 0)
        known, tried = search.known[frame.key & KNOWN - 1], frame.untried ^ _all(frame.choices)
        if known.key == frame.key and frame.result >= frame.beta and tried & (tried - 1):
            known.is_second_try = True
    if frame.result == LOSS:
        return leave(log, LOSS, Why.ALL_FAIL, NO_POINT)
    if frame.result >= frame.beta and ply:
        search.counter_move[_by_side(board, earlier_move(board, 0))] = frame.best
    return leave(log, frame.result, Why.MOVE_WORKS if frame.result == WIN else Why.KO, frame.best)


@kernel
def _read(search: AlphaBeta, board: Board, log: NodeLog, ply: int) -> int:
    enter(log, board)
    result = judge(search.fight, board, log, search.frames[ply].rights, ply == 0)
    result = result or _open(search, board, log, ply)
    if result != UNKNOWN:
        return result
    while _play_next(search, board, log, ply):
        _take_back(search, board, ply, _read(search, board, log, ply + 1))
    return _conclude(search, board, log, ply)


@kernel
def read_root(search: AlphaBeta, board: Board, log: NodeLog, depth: int, their_depth: int) -> int:
    """One pass at the fight that `new_fight` began. The result is for the side to move."""
    root = search.frames[0]
    root.rights, root.alpha, root.beta = 0, LOSS, WIN
    root.depth, root.their_depth = depth, their_depth
    return _read(search, board, log, 0)
