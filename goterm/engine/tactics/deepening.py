"""Iterative deepening, in passes short enough to be stopped.

Whichever side lost the last round gets more fuel for the next. So effort goes to the side that has
something to find, and a result stands once the loser has had much more fuel than the winner needed.
"""

from collections.abc import Callable
from typing import NamedTuple

from goterm.engine.board.points import to_move_vertex
from goterm.engine.tactics.log import Log
from goterm.engine.tactics.outcome import UNKNOWN, Outcome, Reading
from goterm.engine.tactics.stepping import Passes
from goterm.engine.tactics.words import Why

NODES_IN_A_PASS = 15_000


class Effort(NamedTuple):
    nodes: int
    patience: int  # the nodes after which a seeker that has won no round gives up
    seeker_fuel: range  # in the first round, and past the last
    holder_fuel: range
    ratio: int = 2  # the holder always has the seeker's fuel divided by this


def deepen(
    read: Callable[[int, int], int], log: Log, effort: Effort, success: int
) -> Passes[Reading]:
    """The answer of the last round that was completed.

    `read(seeker_fuel, holder_fuel)` makes one pass. `success` is the result at the root if the
    seeker has got its way.
    """
    start, limit = log.nodes, log.nodes + min(effort.patience, effort.nodes)
    seeker_fuel, holder_fuel = effort.seeker_fuel.start, effort.holder_fuel.start
    answer = Reading(Outcome.UNKNOWN, reason=Why.INTERRUPTED.text)
    while seeker_fuel in effort.seeker_fuel and holder_fuel in effort.holder_fuel:
        result = UNKNOWN
        while result == UNKNOWN and log.nodes < limit:
            log.limit = min(log.nodes + NODES_IN_A_PASS, limit)
            result = read(seeker_fuel, holder_fuel)
            yield
        if result == UNKNOWN:
            break
        answer = Reading(Outcome(result), to_move_vertex(log.move), Why.words(log.reason))
        if result != -success:
            holder_fuel, limit = holder_fuel + 1, start + effort.nodes
        seeker_fuel += result != success
        holder_fuel = max(holder_fuel, seeker_fuel // effort.ratio)
    return Reading(answer.outcome, answer.move, answer.reason, int(log.nodes - start))
