"""What the tree search works on, and how it turns the network's results into priors and values.

The weak levels need only this, so they do not wait for `mcts.py` to compile.
"""

import math
from typing import Annotated

from goterm.engine.board.board import Board
from goterm.engine.board.points import BLACK, MAX_AREA, POINTS, point_at
from goterm.engine.network.features import MOVES_SHOWN
from goterm.engine.network.forward import ILLEGAL, ForwardPass
from goterm.engine.player.search_params import SearchParams
from goterm.engine.player.tree import (
    MctsTree,
)
from goterm.engine.playout.state import Playout
from goterm.jit.kernel import entry_point
from goterm.jit.records import Float32s, Int8s, Int16s, Int32s, Record

MAX_PATH = 200


class SearchRoot(Record):
    """What every thread is told about the position to search."""

    board: Board
    recent: Annotated[Int16s, MOVES_SHOWN]
    passed: bool  # whether the last move was a pass
    komi: float  # all that White gets besides area
    limit: int  # visits, those kept from the last search included
    limit_if_won: int
    may_stop_early: bool
    equal_visits: bool  # whether every first move gets the same number of visits
    spread: float  # how many points the lead may be out by
    penalty: Annotated[Float32s, POINTS]  # the points that a first move is charged: see endgame.py
    safe: Annotated[Int8s, POINTS]  # the colour of each stone that is proved safe
    params: SearchParams


class SearchThread(Record):
    forward: ForwardPass
    board: Board
    playout: Playout
    path: Annotated[Int32s, MAX_PATH + 1]
    recent: Annotated[Int16s, MOVES_SHOWN]
    first_player: Annotated[Int8s, POINTS]
    moves: Annotated[Int16s, MAX_AREA + 1]
    priors: Annotated[Float32s, MAX_AREA + 1]


@entry_point(inline=True)
def win_chance(lead: float, spread: float) -> float:
    return 1 / (1 + math.exp(-lead / spread))


@entry_point
def lead_and_spread(root: SearchRoot, board: Board, forward: ForwardPass) -> tuple[float, float]:
    """Black's lead and its spread, from the network's results and the proofs."""
    lead, variance = forward.lead - root.komi, 0.0
    for row in range(board.width):
        for point in range(point_at(row, 0), point_at(row, board.width)):
            if root.safe[point] and root.safe[point] == board.colour[point]:
                lead += (1 if root.safe[point] == BLACK else -1) - forward.ownership[point]
            else:
                variance += 1 - forward.ownership[point] ** 2
    return lead, root.params.spread_floor + root.params.spread_slope * math.sqrt(max(variance, 0))


@entry_point(inline=True)
def mean_wins(tree: MctsTree, node: int, params: SearchParams) -> float:
    """Black's win rate at a node that has been visited."""
    share = params.playout_share
    return ((1 - share) * tree.wins[node] + share * tree.playout_wins[node]) / tree.visits[node]


@entry_point(inline=True)
def utility(tree: MctsTree, node: int, root: SearchRoot) -> float:
    """What Black tries to raise. The score counts, so a decided game is still played well."""
    score = tree.leads[node] / (tree.visits[node] * root.spread)
    return mean_wins(tree, node, root.params) + root.params.score_weight * score


@entry_point(inline=True)
def penalty_of(root: SearchRoot, point: int) -> float:
    """A first move's penalty, turned from points into `utility` at the rate of an even game."""
    return root.penalty[point] * (0.25 + root.params.score_weight) / root.spread


@entry_point
def list_priors(worker: SearchThread, params: SearchParams) -> int:
    """Fill `worker.moves` and `worker.priors` with the legal moves, and return their number."""
    forward, count, top, total = worker.forward, 0, ILLEGAL, 0.0
    for row in range(worker.board.width):
        for point in range(point_at(row, 0), point_at(row, worker.board.width)):
            if forward.strong[point] > ILLEGAL:
                logit = forward.strong[point] + params.human_share * (
                    forward.human[point] - forward.strong[point]
                )
                worker.moves[count], worker.priors[count] = point, logit
                count, top = count + 1, max(top, logit)
    for index in range(count):
        worker.priors[index] = math.exp((worker.priors[index] - top) / params.prior_temperature)
        total += worker.priors[index]
    for index in range(count):
        worker.priors[index] /= total
    return count
