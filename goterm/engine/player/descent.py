"""One visit of the tree search: down by PUCT, the network and a few playouts at the leaf, back up.

The network's judgement and the playouts' results are mixed as in AlphaGo (Silver and others, 2016).
RAVE (Gelly and Silver, 2007) speaks for moves that have few visits of their own.
"""

import math
from typing import Annotated

from goterm.engine.board.board import Board, copy_board, play
from goterm.engine.board.points import BLACK, EMPTY, MAX_AREA, PASS, POINTS, opponent, point_at
from goterm.engine.network.features import MOVES_SHOWN, SYMMETRIES
from goterm.engine.network.forward import ILLEGAL, Pass, Weights, run_network
from goterm.engine.player.tree import (
    HALT,
    NO_NODE,
    ROOT,
    STARTED,
    Tree,
    allocate,
    most_visited_child,
)
from goterm.engine.player.tuning import Tuning
from goterm.engine.playout.features import Policy
from goterm.engine.playout.playout import play_out
from goterm.engine.playout.state import Playout
from goterm.jit.dice import roll_below
from goterm.jit.intrinsics import atomic_add, atomic_load
from goterm.jit.kernel import kernel
from goterm.jit.records import Float32s, Int8s, Int16s, Int32s, Record

PLAYOUTS_PER_VISIT = 5  # together they take about as long as the network does
MAX_PATH = 200
BREADTH = 24  # the likeliest moves that a node below the root keeps, besides the pass
PASS_PRIOR = 0.05  # on a settled board; it falls quickly as the spread grows
RAVE_DOUBT = 40  # imaginary playouts that say a move is ordinary
# Stopping early.
WORSE_MOVES_SHARE = 0.2  # the most that a move which looks worse may get of the visits left
WON = 0.92  # the win rate of a game that needs little more thought


class Root(Record):
    """What every thread is told about the position to search."""

    board: Board
    recent: Annotated[Int16s, MOVES_SHOWN]
    passed: bool  # whether the last move was a pass
    komi: float  # all that White gets besides area
    limit: int  # visits, those kept from the last search included
    limit_if_won: int
    may_stop_early: bool
    even_handed: bool
    spread: float
    toll: Annotated[Float32s, POINTS]  # the points that a first move is charged, for manners
    safe: Annotated[Int8s, POINTS]  # the colour of each stone that is proved safe
    tuning: Tuning


class Worker(Record):
    work: Pass
    board: Board
    playout: Playout
    path: Annotated[Int32s, MAX_PATH + 1]
    recent: Annotated[Int16s, MOVES_SHOWN]
    first_player: Annotated[Int8s, POINTS]
    moves: Annotated[Int16s, MAX_AREA + 1]
    priors: Annotated[Float32s, MAX_AREA + 1]


@kernel(inline=True)
def win_chance(lead: float, spread: float) -> float:
    return 1 / (1 + math.exp(-lead / spread))


@kernel
def judge(root: Root, board: Board, work: Pass) -> tuple[float, float]:
    """Black's lead and its spread, from the network's results and the proofs."""
    lead, variance = work.lead - root.komi, 0.0
    for row in range(board.width):
        for point in range(point_at(row, 0), point_at(row, board.width)):
            if root.safe[point] and root.safe[point] == board.colour[point]:
                lead += (1 if root.safe[point] == BLACK else -1) - work.ownership[point]
            else:
                variance += 1 - work.ownership[point] ** 2
    return lead, root.tuning.spread_floor + root.tuning.spread_slope * math.sqrt(max(variance, 0))


@kernel(inline=True)
def mean_wins(tree: Tree, node: int, tuning: Tuning) -> float:
    """Black's win rate at a node that has been visited."""
    share = tuning.playout_share
    return ((1 - share) * tree.wins[node] + share * tree.playout_wins[node]) / tree.visits[node]


@kernel(inline=True)
def worth(tree: Tree, node: int, root: Root) -> float:
    """What Black tries to raise. The score counts, so a decided game is still played well."""
    score = tree.leads[node] / (tree.visits[node] * root.spread)
    return mean_wins(tree, node, root.tuning) + root.tuning.score_weight * score


@kernel(inline=True)
def toll_of(root: Root, point: int) -> float:
    """In the units of `worth`, at the rate of an even game."""
    return root.toll[point] * (0.25 + root.tuning.score_weight) / root.spread


@kernel(fastmath=True)
def _select(tree: Tree, node: int, colour: int, root: Root) -> int:
    tuning, sign, first = root.tuning, 1 if colour == BLACK else -1, tree.first_child[node]
    end, tried = first + tree.child_count[node], 0.0
    for child in range(first, end):
        tried += tree.prior[child] * (tree.visits[child] > 0)
    untried = sign * worth(tree, node, root) - tuning.first_play_doubt * math.sqrt(tried)
    usual = tree.playout_wins[node] / tree.visits[node]
    curiosity = tuning.exploration * math.sqrt(tree.visits[node])
    best, highest = first, -1e30
    for child in range(first, end):
        visits, waiting = tree.visits[child], tree.pending[child]
        value = sign * worth(tree, child, root) if visits else untried
        value -= 0.5 * waiting / (visits + waiting + 1)  # sends other threads elsewhere
        surplus = tree.rave_wins[child] - usual * tree.rave_visits[child]
        say = tuning.rave_weight * tuning.rave_visits / (tuning.rave_visits + visits)
        value += say * sign * surplus / (tree.rave_visits[child] + RAVE_DOUBT)
        value += curiosity * tree.prior[child] / (1 + visits + waiting)
        if node == ROOT:
            # A fair hearing for each first move, however bad its first impression or its toll.
            if (visits + waiting + 1) ** 2 <= tree.prior[child] * tree.visits[ROOT]:
                return child
            value = (
                -visits - waiting if root.even_handed else value - toll_of(root, tree.point[child])
            )
        if value > highest:
            best, highest = child, value
    return best


@kernel
def list_priors(worker: Worker, tuning: Tuning) -> int:
    """Fill `worker.moves` and `worker.priors` with the legal moves, and return their number."""
    work, count, top, total = worker.work, 0, ILLEGAL, 0.0
    for row in range(worker.board.width):
        for point in range(point_at(row, 0), point_at(row, worker.board.width)):
            if work.strong[point] > ILLEGAL:
                logit = work.strong[point] + tuning.human_share * (
                    work.human[point] - work.strong[point]
                )
                worker.moves[count], worker.priors[count] = point, logit
                count, top = count + 1, max(top, logit)
    for index in range(count):
        worker.priors[index] = math.exp((worker.priors[index] - top) / tuning.prior_temperature)
        total += worker.priors[index]
    for index in range(count):
        worker.priors[index] /= total
    return count


@kernel
def _expand(tree: Tree, node: int, worker: Worker, tuning: Tuning, spread: float) -> None:
    count = list_priors(worker, tuning)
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
    tree.prior[first + kept] = PASS_PRIOR * (tuning.spread_floor / spread) ** 2
    tree.first_child[node] = first
    atomic_add(tree.child_count, node, kept + 1)


@kernel
def _go_down(tree: Tree, root: Root, worker: Worker) -> tuple[int, int]:
    """Returns the leaf's depth, and how many passes in a row led to it."""
    board, node, depth, passes = worker.board, ROOT, 0, int(root.passed)
    copy_board(root.board, board)
    for age in range(MOVES_SHOWN):
        worker.recent[age] = root.recent[age]
    worker.path[0] = ROOT
    while depth < MAX_PATH and atomic_load(tree.child_count, node) and tree.visits[node]:
        node = _select(tree, node, board.to_play, root)
        atomic_add(tree.pending, node, 1)
        depth += 1
        worker.path[depth] = node
        play(board, tree.point[node], board.to_play)
        passes = passes + 1 if tree.point[node] == PASS else 0
        for age in range(MOVES_SHOWN - 1, 0, -1):
            worker.recent[age] = worker.recent[age - 1]
        worker.recent[0] = tree.point[node]
    return depth, passes


@kernel
def _credit_rave(tree: Tree, worker: Worker, depth: int, result: float) -> None:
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
def _descend(tree: Tree, root: Root, weights: Weights, policy: Policy, worker: Worker) -> None:
    depth, passes = _go_down(tree, root, worker)
    board, leaf, tuning = worker.board, worker.path[depth], root.tuning
    run_network(
        weights, board, worker.recent, roll_below(worker.playout.dice, SYMMETRIES), worker.work
    )
    lead, spread = judge(root, board, worker.work)
    if passes < 2 and depth < MAX_PATH and atomic_add(tree.claims, leaf, 1) == 0:
        _expand(tree, leaf, worker, tuning, spread)
    wins = result = win_chance(lead, spread)
    if tuning.playout_share > 0 and passes < 2:
        result = 0.0
        for _ in range(PLAYOUTS_PER_VISIT):
            area = play_out(worker.playout, policy, board, worker.recent[0], worker.recent[1])
            chance = win_chance(area - root.komi, spread)
            _credit_rave(tree, worker, depth, chance)
            result += chance / PLAYOUTS_PER_VISIT
    for level in range(depth, -1, -1):
        node = worker.path[level]
        atomic_add(tree.wins, node, wins)
        atomic_add(tree.leads, node, lead)
        atomic_add(tree.playout_wins, node, result)
        atomic_add(tree.visits, node, 1)
        atomic_add(tree.pending, node, -1 if level else 0)


@kernel
def _is_decided(tree: Tree, root: Root, visits_left: int) -> bool:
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
        better = visits > 0 and sign * worth(tree, child, root) > sign * worth(tree, best, root)
        most = visits + visits_left * (1.0 if better else WORSE_MOVES_SHARE)
        if child != best and most >= tree.visits[best]:
            return False
    return True


@kernel
def search(tree: Tree, root: Root, weights: Weights, policy: Policy, worker: Worker) -> None:
    """Visit leaves until the limit, or until HALT is set. The root has to have been visited."""
    while not atomic_load(tree.counters, HALT):
        left = root.limit - atomic_add(tree.counters, STARTED, 1)
        if left <= 0 or (root.may_stop_early and _is_decided(tree, root, left)):
            return
        _descend(tree, root, weights, policy, worker)
