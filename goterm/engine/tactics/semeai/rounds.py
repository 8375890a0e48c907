"""Iterative deepening of a race, in passes short enough to be stopped.

Whichever side lost the last round gets more depth for the next. So effort goes to the side that has
something to find, and a result stands once the loser has read much deeper than the winner had to.
"""

from collections.abc import Callable
from typing import NamedTuple

from goterm.engine.board.points import to_move_vertex
from goterm.engine.tactics.node_log import NodeLog
from goterm.engine.tactics.outcome import UNKNOWN, Outcome, Reading
from goterm.engine.tactics.reasons import Why
from goterm.engine.tactics.stepping import Passes

NODES_IN_A_PASS = 15_000


class Effort(NamedTuple):
    nodes: int
    seeker_depth: range  # from that of the first round to that at which reading stops
    holder_depth: range


def deepen(
    read: Callable[[int, int], int], log: NodeLog, effort: Effort, success: int
) -> Passes[Reading]:
    """The answer of the last round that was completed.

    `read(seeker_depth, holder_depth)` makes one pass. `success` is the result at the root if the
    seeker has got its way.
    """
    start, limit = log.nodes, log.nodes + effort.nodes
    seeker_depth, holder_depth = effort.seeker_depth.start, effort.holder_depth.start
    answer = Reading(Outcome.UNKNOWN, reason=Why.INTERRUPTED.text)
    while seeker_depth in effort.seeker_depth and holder_depth in effort.holder_depth:
        result = UNKNOWN
        while result == UNKNOWN and log.nodes < limit:
            log.limit = min(log.nodes + NODES_IN_A_PASS, limit)
            result = read(seeker_depth, holder_depth)
            yield
        if result == UNKNOWN:
            break
        answer = Reading(Outcome(result), to_move_vertex(log.move), Why.words(log.reason))
        holder_depth += result != -success
        seeker_depth += result != success
        holder_depth = max(holder_depth, seeker_depth // 2)
    return Reading(answer.outcome, answer.move, answer.reason, int(log.nodes - start))
