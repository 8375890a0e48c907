"""Iterative deepening, in passes short enough to be stopped.

Whichever side lost the last round gets more fuel for the next. So effort goes to the side that has
something to find, and a result stands once the loser has had much more fuel than the winner needed.
"""

from collections.abc import Callable
from typing import NamedTuple

from goterm.board.points import to_move_vertex
from goterm.tactics.log import Log
from goterm.tactics.outcome import UNKNOWN, Outcome, Reading
from goterm.tactics.stepping import Passes
from goterm.tactics.words import Why

NODES_IN_A_PASS = 15_000


class Effort(NamedTuple):
    nodes: int
    seeker_fuel: int
    holder_fuel: int
    start: int = 1
    share: float = 0


def deepen(
    read: Callable[[int, int], int], log: Log, effort: Effort, success: int
) -> Passes[Reading]:
    """The answer of the last round that was completed.

    `read(seeker_fuel, holder_fuel)` makes one pass. `success` is the result at the root if the
    seeker has got its way.
    """
    start, seeker_fuel, holder_fuel = log.nodes, 0, min(effort.start, effort.holder_fuel)
    answer = Reading(Outcome.UNKNOWN, reason=Why.INTERRUPTED.text)
    while seeker_fuel <= effort.seeker_fuel and holder_fuel <= effort.holder_fuel:
        result = UNKNOWN
        while result == UNKNOWN and log.nodes < start + effort.nodes:
            log.limit = min(log.nodes + NODES_IN_A_PASS, start + effort.nodes)
            result = read(seeker_fuel, holder_fuel)
            yield
        if result == UNKNOWN:
            break
        answer = Reading(Outcome(result), to_move_vertex(log.move), Why.words(log.reason))
        seeker_fuel += result != success
        holder_fuel += result != -success
        holder_fuel = max(holder_fuel, int(seeker_fuel * effort.share))
    return Reading(answer.outcome, answer.move, answer.reason, int(log.nodes - start))
