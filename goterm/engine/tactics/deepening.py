"""Iterative deepening of a capture or a connection, in passes short enough to be stopped.

Whichever side lost the last round gets more depth for the next. So effort goes to the side that has
something to find, and a result stands once the loser has read much deeper than the winner had to.
"""

from collections.abc import Generator
from typing import NamedTuple

from goterm.engine.board.board import Board
from goterm.engine.board.points import NO_POINT, to_move_vertex
from goterm.engine.tactics.alpha_beta import AlphaBeta, new_fight, read_root
from goterm.engine.tactics.node_log import NodeLog
from goterm.engine.tactics.outcome import LOSS, UNKNOWN, WIN, Outcome, Reading
from goterm.engine.tactics.policy.weights import Values, as_weights, shipped_values
from goterm.engine.tactics.reasons import Why
from goterm.jit.kernel import entry_point
from goterm.jit.records import Record, attach

NODES_IN_A_PASS = 4000
FIRST_DEPTH, STEP = 4, 3
LEAST_EIGHTHS = 5  # of the greater depth, that the other side has
FAIR_LEAD = 4  # a side that won with more depth than this over its opponent has shown nothing yet
PATIENCE = 8  # after the answer changes, reading goes on to so many times the nodes that it took


class Effort(NamedTuple):
    nodes: int
    patience: int  # the nodes after which an answer stands if it has not changed for long
    depth: int = 40  # at which the loser gives up


class Reader(Record):
    """All that reading needs besides a board. One thread at a time may use it.

    It has to come from `new_reader`, or else be given to `equip`.
    """

    search: AlphaBeta
    # Counts of nodes: at the start, where reading stops, and past which it never goes.
    start: int
    limit: int
    last_limit: int
    last_depth: int
    depth: int  # of the side to move, in the round being read
    their_depth: int
    # The answer so far.
    result: int
    move: int
    reason: int
    log: NodeLog


def equip(reader: Reader, values: Values | None = None) -> Reader:
    """Give it a network: the shipped one, or `values`, which the caller has to keep alive."""
    attach(reader.search, "weights", as_weights(shipped_values() if values is None else values))
    return reader


def new_reader() -> Reader:
    return equip(Reader.new())


@entry_point
def start_fight(reader: Reader, board: Board, goal: int, first: int, second: int) -> None:
    if not len(reader.search.weights):
        raise ValueError("the reader has no network")
    new_fight(reader.search, board, goal, first, second)


@entry_point
def start_rounds(reader: Reader, first_move: int, nodes: int, patience: int, depth: int) -> None:
    """Ask about the fight, with an `Effort`. `first_move` is NO_POINT to leave it open."""
    reader.search.first_move, reader.start = first_move, reader.log.nodes
    reader.limit, reader.last_limit = reader.start + min(patience, nodes), reader.start + nodes
    reader.depth = reader.their_depth = min(FIRST_DEPTH, depth)
    reader.last_depth = depth
    reader.result, reader.move, reader.reason = UNKNOWN, NO_POINT, Why.INTERRUPTED


@entry_point
def read_on(reader: Reader, board: Board) -> bool:
    """Make one pass, and say whether another is wanted."""
    log = reader.log
    log.limit = min(log.nodes + NODES_IN_A_PASS, reader.limit)
    result = read_root(reader.search, board, log, reader.depth, reader.their_depth)
    if result == UNKNOWN:
        if reader.result == UNKNOWN:
            reader.limit = reader.last_limit
        return log.nodes < reader.limit
    if result != reader.result or LOSS < result < WIN:
        wanted = reader.start + PATIENCE * (log.nodes - reader.start)
        reader.limit = min(max(reader.limit, wanted), reader.last_limit)
    if (reader.depth - reader.their_depth) * ((result == WIN) - (result == LOSS)) <= FAIR_LEAD:
        reader.result, reader.move, reader.reason = result, log.move, log.reason
    reader.depth += STEP * (result != WIN)
    reader.their_depth += STEP * (result != LOSS)
    deeper = max(reader.depth, reader.their_depth)
    reader.depth = max(reader.depth, deeper * LEAST_EIGHTHS // 8)
    reader.their_depth = max(reader.their_depth, deeper * LEAST_EIGHTHS // 8)
    return deeper <= reader.last_depth and log.nodes < reader.limit


def deepen(
    reader: Reader, board: Board, effort: Effort, first_move: int = NO_POINT
) -> Generator[None, None, Reading]:
    """Read the fight that `start_fight` began, and yield after each pass."""
    wanted = True
    start_rounds(reader, first_move, *effort)
    while wanted:
        wanted = read_on(reader, board)
        yield
    move, reason = to_move_vertex(reader.move), Why.words(reader.reason)
    return Reading(Outcome(reader.result), move, reason, int(reader.log.nodes - reader.start))
