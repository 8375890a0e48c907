"""One player's odds of playing each point, summed in blocks so that a draw is two short walks."""

from typing import Annotated

import numpy as np

from goterm.engine.board.points import POINTS, point_at
from goterm.engine.playout.features import UNIT
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Int64s, Record, as_array

BLOCK_BITS = 4
BLOCKS = (POINTS >> BLOCK_BITS) + 1
BARRED = 0  # the strength of a move that is not to be played
AVERAGE = 16 * UNIT  # added to every other, which keeps it positive
STRONGEST = 36 * UNIT  # a board full of these still sums to less than 2**63

WEIGHT: Int64s = as_array(np.append(0, np.exp(np.arange(1, STRONGEST + 1) / UNIT)).astype(np.int64))
"""By strength. Whole numbers, so that the sums never drift."""


class Odds(Record):
    total: int
    block_total: Annotated[Int64s, BLOCKS]
    weight: Annotated[Int64s, POINTS]
    strength: Annotated[Int16s, POINTS]
    examined: Annotated[Int8s, POINTS]  # whether the strength allows for self-atari


@kernel(inline=True)
def within_range(strength: int) -> int:
    return min(max(strength, BARRED + 1), STRONGEST)


@kernel(inline=True)
def set_strength(odds: Odds, point: int, strength: int, examined: bool) -> None:
    change = WEIGHT[strength] - odds.weight[point]
    odds.strength[point], odds.examined[point] = strength, examined
    odds.weight[point] += change
    odds.block_total[point >> BLOCK_BITS] += change
    odds.total += change


@kernel
def clear_odds(odds: Odds) -> None:
    odds.total = 0
    for block in range(BLOCKS):
        odds.block_total[block] = 0
    for point in range(POINTS):
        odds.weight[point] = odds.strength[point] = odds.examined[point] = 0


@kernel(inline=True)
def point_holding(odds: Odds, ticket: int) -> int:
    """The point whose share of `odds.total` holds `ticket`."""
    block = point_at(0, 0) >> BLOCK_BITS
    while ticket >= odds.block_total[block]:
        ticket -= odds.block_total[block]
        block += 1
    point = block << BLOCK_BITS
    while ticket >= odds.weight[point]:
        ticket -= odds.weight[point]
        point += 1
    return point
