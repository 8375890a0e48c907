"""Iterative deepening: read with more and more fuel, in passes short enough to be stopped."""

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
    fuel: int
    confirmations: int = 3  # further rounds, with a wider defence, before a success is believed


def deepen(read: Callable[[int], int], log: Log, effort: Effort, success: int) -> Passes[Reading]:
    """The answer of the last round that was completed. `read(fuel)` makes one pass.

    `success` is the result at the root if the side that spends the fuel has got its way.
    """
    start = log.nodes
    answer, successes = Reading(Outcome.UNKNOWN, reason=Why.INTERRUPTED.text), 0
    for fuel in range(effort.fuel + 1):
        result = UNKNOWN
        while result == UNKNOWN and log.nodes < start + effort.nodes:
            log.limit = min(log.nodes + NODES_IN_A_PASS, start + effort.nodes)
            result = read(fuel)
            yield
        if result == UNKNOWN:
            break
        answer = Reading(Outcome(result), to_move_vertex(log.move), Why.words(log.reason))
        successes = successes + 1 if result == success else 0
        if successes > effort.confirmations and log.nodes > start + effort.nodes // 8:
            break
    return Reading(answer.outcome, answer.move, answer.reason, int(log.nodes - start))
