"""Monte Carlo tree search: down by PUCT, the network and a few playouts at the leaf, and back up.

The network's judgement and the playouts' results are mixed as in AlphaGo (Silver and others, 2016).
RAVE (Gelly and Silver, 2007) speaks for moves that have few visits of their own.
"""

import math
from typing import Annotated

from goterm.engine.board.board import Board, copy_board, play
from goterm.engine.board.points import BLACK, EMPTY, MAX_AREA, PASS, POINTS, opponent, point_at
from goterm.engine.network.features import MOVES_SHOWN, SYMMETRIES, push_recent
from goterm.engine.network.forward import ILLEGAL, ForwardPass, NetworkWeights, run_network
from goterm.engine.player.search_params import SearchParams
from goterm.engine.player.tree import (
    HALT,
    NO_NODE,
    ROOT,
    STARTED,
    MctsTree,
    allocate,
    most_visited_child,
)
from goterm.engine.playout.features import Policy
from goterm.engine.playout.playout import play_out
from goterm.engine.playout.state import Playout
from goterm.jit.dice import roll_below
from goterm.jit.intrinsics import atomic_add, atomic_load
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Float32s, Int8s, Int16s, Int32s, Record

PLAYOUTS_PER_VISIT = 5  # together they take about as long as the network does
MAX_PATH = 200
BREADTH = 24  # the likeliest moves that a node below the root keeps, besides the pass
PASS_PRIOR = 0.05  # on a settled board; it falls quickly as the lead becomes less certain
RAVE_PRIOR_PLAYOUTS = 40  # imaginary playouts that say a move is ordinary
# Stopping early.
WORSE_MOVES_SHARE = 0.2  # the most that a move which looks worse may get of the visits left
WON = 0.92  # the win rate of a game that needs little more thought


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


@kernel(fastmath=True)
def _select(tree: MctsTree, node: int, colour: int, root: SearchRoot) -> int:
    params, sign, first = root.params, 1 if colour == BLACK else -1, tree.first_child[node]
    end, tried = first + tree.child_count[node], 0.0
    for child in range(first, end):
        tried += tree.prior[child] * (tree.visits[child] > 0)
    untried = sign * utility(tree, node, root) - params.first_play_reduction * math.sqrt(tried)
    usual = tree.playout_wins[node] / tree.visits[node]
    exploration = params.exploration * math.sqrt(tree.visits[node])
    best, highest = first, -1e30
    for child in range(first, end):
        visits, waiting = tree.visits[child], tree.virtual_losses[child]
        value = sign * utility(tree, child, root) if visits else untried
        value -= 0.5 * waiting / (visits + waiting + 1)  # a virtual loss sends threads apart
        surplus = tree.rave_wins[child] - usual * tree.rave_visits[child]
        rave_weight = params.rave_weight * params.rave_visits / (params.rave_visits + visits)
        value += rave_weight * sign * surplus / (tree.rave_visits[child] + RAVE_PRIOR_PLAYOUTS)
        value += exploration * tree.prior[child] / (1 + visits + waiting)
        if node == ROOT:
            # Forced visits: each first move gets a few by its prior, whatever its value or penalty.
            if (visits + waiting + 1) ** 2 <= tree.prior[child] * tree.visits[ROOT]:
                return child
            value = (
                -visits - waiting
                if root.equal_visits
                else value - penalty_of(root, tree.point[child])
            )
        if value > highest:
            best, highest = child, value
    return best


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


@kernel
def _expand(
    tree: MctsTree, node: int, worker: SearchThread, params: SearchParams, spread: float
) -> None:
    count = list_priors(worker, params)
    kept = min(count, BREADTH)
    first = allocate(tree, kept + 1)
    if first == NO_NODE:
        return
    for child in range(first, first + kept):
        best = 0
        for index in range(count):
            if worker.priors[index] > worker.priors[best]:
                best = index
        tree.point[child], tree.prior[child] = worker.moves[best], worker.priors[best]
        worker.priors[best] = -1
    tree.point[first + kept] = PASS
    tree.prior[first + kept] = PASS_PRIOR * (params.spread_floor / spread) ** 2
    tree.first_child[node] = first
    atomic_add(tree.child_count, node, kept + 1)


@kernel
def _select_leaf(tree: MctsTree, root: SearchRoot, worker: SearchThread) -> tuple[int, int]:
    """Returns the leaf's depth, and how many passes in a row led to it."""
    board, node, depth, passes = worker.board, ROOT, 0, int(root.passed)
    copy_board(root.board, board)
    for age in range(MOVES_SHOWN):
        worker.recent[age] = root.recent[age]
    worker.path[0] = ROOT
    while depth < MAX_PATH and atomic_load(tree.child_count, node) and tree.visits[node]:
        node = _select(tree, node, board.to_play, root)
        atomic_add(tree.virtual_losses, node, 1)
        depth += 1
        worker.path[depth] = node
        play(board, tree.point[node], board.to_play)
        passes = passes + 1 if tree.point[node] == PASS else 0
        push_recent(worker.recent, tree.point[node])
    return depth, passes


@kernel
def _update_rave(tree: MctsTree, worker: SearchThread, depth: int, result: float) -> None:
    played, colour = worker.playout.board, worker.board.to_play
    for point in range(POINTS):
        worker.first_player[point] = EMPTY
    for index in range(played.depth - 1, -1, -1):
        worker.first_player[played.history[index].point] = played.history[index].colour
    for level in range(depth, -1, -1):
        node = worker.path[level]
        count = atomic_load(tree.child_count, node)
        for child in range(tree.first_child[node], tree.first_child[node] + count):
            if tree.point[child] != PASS and worker.first_player[tree.point[child]] == colour:
                atomic_add(tree.rave_visits, child, 1)
                atomic_add(tree.rave_wins, child, result)
        colour = opponent(colour)
        worker.first_player[tree.point[node]] = colour


@kernel
def _visit(
    tree: MctsTree, root: SearchRoot, weights: NetworkWeights, policy: Policy, worker: SearchThread
) -> None:
    depth, passes = _select_leaf(tree, root, worker)
    board, leaf, params = worker.board, worker.path[depth], root.params
    run_network(
        weights, board, worker.recent, roll_below(worker.playout.dice, SYMMETRIES), worker.forward
    )
    lead, spread = lead_and_spread(root, board, worker.forward)
    if passes < 2 and depth < MAX_PATH and atomic_add(tree.claims, leaf, 1) == 0:
        _expand(tree, leaf, worker, params, spread)
    wins = result = win_chance(lead, spread)
    if params.playout_share > 0 and passes < 2:
        result = 0.0
        for _ in range(PLAYOUTS_PER_VISIT):
            area = play_out(worker.playout, policy, board, worker.recent[0], worker.recent[1])
            chance = win_chance(area - root.komi, spread)
            _update_rave(tree, worker, depth, chance)
            result += chance / PLAYOUTS_PER_VISIT
    for level in range(depth, -1, -1):
        node = worker.path[level]
        atomic_add(tree.wins, node, wins)
        atomic_add(tree.leads, node, lead)
        atomic_add(tree.playout_wins, node, result)
        atomic_add(tree.visits, node, 1)
        atomic_add(tree.virtual_losses, node, -1 if level else 0)


@kernel
def _is_decided(tree: MctsTree, root: SearchRoot, visits_left: int) -> bool:
    """Whether the game is won, or no other move is going to become the most visited."""
    best, first = most_visited_child(tree, ROOT), tree.first_child[ROOT]
    if best == NO_NODE:
        return False
    sign = 1 if root.board.to_play == BLACK else -1
    is_won = 0.5 + sign * (tree.wins[best] / tree.visits[best] - 0.5) > WON
    if tree.child_count[ROOT] == 1 or (is_won and tree.visits[ROOT] >= root.limit_if_won):
        return True
    for child in range(first, first + tree.child_count[ROOT]):
        visits = tree.visits[child]
        better = visits > 0 and sign * utility(tree, child, root) > sign * utility(tree, best, root)
        most = visits + visits_left * (1.0 if better else WORSE_MOVES_SHARE)
        if child != best and most >= tree.visits[best]:
            return False
    return True


@entry_point
def search(
    tree: MctsTree, root: SearchRoot, weights: NetworkWeights, policy: Policy, worker: SearchThread
) -> None:
    """Visit leaves until the limit, or until HALT is set. The root has to have been visited."""
    while not atomic_load(tree.counters, HALT):
        left = root.limit - atomic_add(tree.counters, STARTED, 1)
        if left <= 0 or (root.may_stop_early and _is_decided(tree, root, left)):
            return
        _visit(tree, root, weights, policy, worker)
