"""The network's opinion a few moves on, along lines drawn from its own policy.

Ataris and forcing moves are played out by then, and the mean of many looks is steadier than one.
"""

import math
import statistics
from typing import Annotated

import numpy as np

from goterm.basics.position import Position
from goterm.engine.board.board import Board, is_legal, play, undo
from goterm.engine.board.convert import as_grid, board_from
from goterm.engine.board.points import PASS, POINTS, point_at
from goterm.engine.network.features import MOVES_SHOWN, SYMMETRIES
from goterm.engine.network.forward import Pass, Weights, run_network
from goterm.engine.network.network import recent_points
from goterm.engine.playout.sampling import Map
from goterm.jit.dice import Dice, roll_below, roll_fraction, seed_dice
from goterm.jit.kernel import kernel
from goterm.jit.records import Float64s, Int16s, Record

TEMPERATURE = 0.5


class Walk(Record):
    work: Pass
    dice: Dice
    recent: Annotated[Int16s, MOVES_SHOWN]
    looks: int
    ownership: Annotated[Float64s, POINTS]  # summed over the looks


@kernel
def _draw_move(walk: Walk, board: Board) -> int:
    """The largest logit after adding Gumbel noise is a draw from the softmax."""
    best, best_logit = PASS, -math.inf
    for point in range(point_at(0, 0), point_at(board.width - 1, board.width)):
        if is_legal(board, point, board.to_play):
            noise = -math.log(-math.log(roll_fraction(walk.dice)))
            if walk.work.strong[point] + TEMPERATURE * noise > best_logit:
                best, best_logit = point, walk.work.strong[point] + TEMPERATURE * noise
    return best


@kernel
def walk_line(walk: Walk, weights: Weights, board: Board, moves: int) -> float:
    """Look at the board, and again after each of so many moves. Returns the mean lead."""
    lead = 0.0
    for number in range(moves + 1):
        run_network(weights, board, walk.recent, roll_below(walk.dice, SYMMETRIES), walk.work)
        walk.looks += 1
        lead += walk.work.lead
        for point in range(POINTS):
            walk.ownership[point] += walk.work.ownership[point]
        if number < moves:
            for age in range(MOVES_SHOWN - 1, 0, -1):
                walk.recent[age] = walk.recent[age - 1]
            walk.recent[0] = _draw_move(walk, board)
            play(board, walk.recent[0], board.to_play)
    for _ in range(moves):
        undo(board)
    return lead / (moves + 1)


class Lookahead:
    def __init__(self, position: Position, weights: Weights, seed: int) -> None:
        self._position, self._weights = position, weights
        self._board, self._walk = board_from(position), Walk.new()
        self._leads: list[float] = []
        seed_dice(self._walk.dice, seed)

    def follow(self, moves: int) -> None:
        """Add one line."""
        self._walk.recent[:] = np.asarray(recent_points(self._position))
        self._leads.append(walk_line(self._walk, self._weights, self._board, moves))

    @property
    def ownership(self) -> Map:
        return np.asarray(as_grid(self._walk.ownership, self._position.size) / self._walk.looks)

    @property
    def lead(self) -> float:
        """Black's, by area, without komi. The median ignores a line with a blunder in it."""
        return statistics.median(self._leads)
