"""The count of a depth-first reader's nodes, and the record of them that the debugger shows.

A reader calls `enter` as it comes to a node, and leaves it only by `return leave(...)`.
"""

from typing import Annotated

from goterm.engine.board.board import Board
from goterm.engine.board.points import NO_POINT
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8, Int16, Record

MAX_PASS_NODES = 1 << 15  # what one call from Python can record


class NodeEvent(Record):
    move: Int16  # entering: the move that led here; leaving: the best one, or NO_POINT
    colour: Int8  # entering: who played it; leaving: 0
    result: Int8  # leaving: for the side to move
    phrase: Int8  # entering: why the move was tried; leaving: the reason for the result


class NodeLog(Record):
    nodes: int
    limit: int  # the count of nodes at which the reader has to give up
    motive: int  # a Phrase: why the move about to be read was chosen
    move: int  # the best move at the node just left
    reason: int  # a Phrase: why that node ended as it did
    recording: bool
    length: int
    events: Annotated[Array[NodeEvent], 2 * MAX_PASS_NODES]


@kernel(inline=True)
def _record(log: NodeLog, move: int, colour: int, result: int, phrase: int) -> None:
    if log.recording and log.length < len(log.events):
        event = log.events[log.length]
        event.move, event.colour, event.result, event.phrase = move, colour, result, phrase
        log.length += 1


@kernel(inline=True)
def enter(log: NodeLog, board: Board) -> None:
    """Count the node that the last move on `board` led to."""
    log.nodes += 1
    if board.depth:
        last = board.history[board.depth - 1]
        _record(log, last.point, last.colour, 0, log.motive)
    else:
        _record(log, NO_POINT, board.to_play, 0, 0)


@kernel(inline=True)
def leave(log: NodeLog, result: int, reason: int, move: int) -> int:
    """Close the node, and hand back `result`. `move` is the best one, PASS or NO_POINT."""
    log.move, log.reason = move, reason
    _record(log, move, 0, result, reason)
    return result


@kernel(inline=True)
def is_spent(log: NodeLog) -> bool:
    """Whether the reader has to unwind, leaving each open node as UNKNOWN."""
    return log.nodes >= log.limit
