"""The network's ownership a few moves on, along lines drawn from its own policy.

Ataris and forcing moves are played out by then, and a mean of many boards is steadier than one.
"""

import math
import statistics
from typing import Annotated

import numpy as np

from goterm.basics.position import Position
from goterm.engine.board.board import Board, is_legal, play, undo
from goterm.engine.board.convert import as_grid, board_from
from goterm.engine.board.points import PASS, POINTS, point_at
from goterm.engine.network.features import MOVES_SHOWN, SYMMETRIES, push_recent
from goterm.engine.network.forward import ForwardPass, NetworkWeights, run_network
from goterm.engine.network.network import recent_points
from goterm.engine.playout.sampling import OwnershipMap
from goterm.jit.dice import Dice, roll_below, roll_fraction, seed_dice
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Float64s, Int16s, Record

TEMPERATURE = 0.5


class Rollouts(Record):
    forward: ForwardPass
    dice: Dice
    recent: Annotated[Int16s, MOVES_SHOWN]
    evaluations: int
    ownership: Annotated[Float64s, POINTS]  # summed over the evaluations


@kernel
def _draw_move(rollouts: Rollouts, board: Board) -> int:
    """The largest logit after adding Gumbel noise is a draw from the softmax."""
    best, best_logit = PASS, -math.inf
    for point in range(point_at(0, 0), point_at(board.width - 1, board.width)):
        if is_legal(board, point, board.to_play):
            noise = -math.log(-math.log(roll_fraction(rollouts.dice)))
            if rollouts.forward.strong[point] + TEMPERATURE * noise > best_logit:
                best, best_logit = point, rollouts.forward.strong[point] + TEMPERATURE * noise
    return best


@entry_point
def roll_out(rollouts: Rollouts, weights: NetworkWeights, board: Board, moves: int) -> float:
    """Evaluate the board, and again after each of so many moves. Returns the mean lead."""
    lead = 0.0
    for number in range(moves + 1):
        run_network(
            weights, board, rollouts.recent, roll_below(rollouts.dice, SYMMETRIES), rollouts.forward
        )
        rollouts.evaluations += 1
        lead += rollouts.forward.lead
        for point in range(POINTS):
            rollouts.ownership[point] += rollouts.forward.ownership[point]
        if number < moves:
            push_recent(rollouts.recent, _draw_move(rollouts, board))
            play(board, rollouts.recent[0], board.to_play)
    for _ in range(moves):
        undo(board)
    return lead / (moves + 1)


class Lookahead:
    def __init__(self, position: Position, weights: NetworkWeights, seed: int) -> None:
        self._position, self._weights = position, weights
        self._board, self._rollouts = board_from(position), Rollouts.new()
        self._leads: list[float] = []
        seed_dice(self._rollouts.dice, seed)

    def follow(self, moves: int) -> None:
        """Add one line."""
        self._rollouts.recent[:] = np.asarray(recent_points(self._position))
        self._leads.append(roll_out(self._rollouts, self._weights, self._board, moves))

    @property
    def ownership(self) -> OwnershipMap:
        return np.asarray(
            as_grid(self._rollouts.ownership, self._position.size) / self._rollouts.evaluations
        )

    @property
    def lead(self) -> float:
        """Black's, by area, without komi. The median ignores a line with a blunder in it."""
        return statistics.median(self._leads)
