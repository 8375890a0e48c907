"""Making a node: settling it at once if possible, guessing its numbers, and listing its moves."""

import math

from goterm.engine.solver import tuning
from goterm.engine.solver.benson import life_zone, pass_alive
from goterm.engine.solver.eye_distance import distance_to_life
from goterm.engine.solver.history import merit_of
from goterm.engine.solver.move_list import favour, take_best
from goterm.engine.solver.ordering import rank_attacks, rank_defences
from goterm.engine.solver.proofs import add_proof, find_proof, zone_of
from goterm.engine.solver.sets import NO_MOVE, PASS, flood, grow
from goterm.engine.solver.state import (
    ATTACKER,
    DEFENDER,
    State,
    is_suicide,
    liberties_at,
    whole_board,
)
from goterm.engine.solver.tree import Node, Tree, add_edge, add_node, winner_at
from goterm.engine.solver.zones import with_liberties
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, count, first, only

FIRST_MOVES = 4  # each widening doubles the moves, and the second takes in the whole arena
LAST_RESORT = 30.0  # the least weight of a move that no plan or fight suggests
MAX_LIBERTIES = 12  # more make a capture no harder to guess at


@kernel
def _leaf_proof(tree: Tree, state: State, after_pass: bool) -> int:
    """A proof if the target is pass-alive or about to be captured, else 0."""
    target, own = only(tree.target), state.stones[DEFENDER]
    if state.mover == ATTACKER and count(liberties_at(state, tree.target, DEFENDER)) == 1:
        zone = grow(flood(target, own)) & whole_board(state)
        return add_proof(tree.store, state, zone, ATTACKER, 0)
    if not after_pass:
        alive = pass_alive(tree.life, state, DEFENDER, target)
        if alive:
            zone = life_zone(tree.life, alive, tree.target, tree.path[0].state.stones[DEFENDER])
            return add_proof(tree.store, state, zone, DEFENDER, 0)
    return 0


@kernel
def _unlisted(tree: Tree, node: Node, state: State) -> PointSet:
    """The points that the side whose aim it is could still be given."""
    points, edge = (state.empty & tree.arena) - only(state.ko), node.first_edge[state.mover]
    while edge:
        points -= only(tree.edges[edge].move)
        edge = tree.edges[edge].sibling
    return points


@kernel
def _add_best_moves(tree: Tree, node: Node, state: State) -> None:
    """Give the side whose aim it is the next few of `tree.ranking`."""
    ranking, aim = tree.ranking, state.mover
    wanted, floor, top = FIRST_MOVES << node.widenings[aim], node.next_weight[aim], math.nan
    node.widenings[aim] += 1
    while ranking.length:
        move, score = take_best(ranking)
        if not is_suicide(state, move):
            top = score if math.isnan(top) else top
            weight = floor * math.exp(tuning.TEMPER * (top - score))
            if not wanted:
                node.next_weight[aim] = weight
                return
            add_edge(tree, node, aim, move, weight)
            wanted -= 1
    if aim == DEFENDER and node.widenings[aim] < 3:
        node.widenings[aim], node.next_weight[aim] = 2, max(floor, LAST_RESORT)
        return
    node.next_weight[aim] = math.inf
    if state.ko != NO_MOVE:
        add_edge(tree, node, aim, PASS, floor)


@kernel
def _list_defences(tree: Tree, depth: int) -> float:
    """Add the next defences, guided by the proof that the last attack disturbed. Returns the
    distance to life."""
    frame, before = tree.path[depth], tree.nodes[tree.path[depth - 1].node]
    node, expected, threatened = tree.nodes[frame.node], NO_MOVE, only(PASS)
    if before.first_edge[DEFENDER]:
        after_pass = tree.edges[before.first_edge[DEFENDER]].child
        if winner_at(tree, after_pass) == DEFENDER:
            proof = tree.store.proofs[tree.nodes[after_pass].proof]
            expected, threatened = tree.store.branches[proof.first_branch].move, zone_of(proof)
    distance = distance_to_life(tree.plans, frame.state, tree.target)
    ranking, allowed = tree.ranking, _unlisted(tree, node, frame.state)
    also = allowed if node.widenings[DEFENDER] >= 2 else threatened & allowed
    rank_defences(ranking, tree.plans, frame.state, tree.target, frame.move, allowed, also)
    favour(ranking, only(expected), tuning.EXPECTED)
    favour(ranking, threatened, tuning.IN_ZONE)
    for index in range(ranking.length):
        move = ranking.moves[index]
        ranking.scores[index] += merit_of(tree.lessons, frame.state, frame.move, move)
    _add_best_moves(tree, node, frame.state)
    return distance


@kernel
def widen(tree: Tree) -> None:
    """List more moves at the current node, whose mover is the side that the search aims for."""
    frame = tree.path[tree.depth]
    if tree.aim == DEFENDER:
        _list_defences(tree, tree.depth)
    else:
        node = tree.nodes[frame.node]
        rank_attacks(tree.ranking, frame.state, tree.target, _unlisted(tree, node, frame.state))
        _add_best_moves(tree, node, frame.state)


@kernel
def make_node(tree: Tree, depth: int) -> int:
    """A node for the state at `tree.path[depth]`."""
    frame = tree.path[depth]
    state = frame.state
    frame.node = add_node(tree, state)
    node = tree.nodes[frame.node]
    node.move, node.parent = frame.move, tree.path[depth - 1].node if depth else 0
    node.proof = find_proof(tree.store, tree.path[0].state, state)
    if not node.proof:
        node.proof = _leaf_proof(tree, state, frame.move == PASS and state.mover == DEFENDER)
        if node.proof:
            tree.store.proofs[node.proof].node = frame.node
    if node.proof:
        return frame.node
    node.next_weight[DEFENDER] = node.next_weight[ATTACKER] = 1.0
    if state.mover == DEFENDER:
        node.distance = _list_defences(tree, depth)
    else:
        node.distance = tree.nodes[node.parent].distance
    liberties = min(count(liberties_at(state, tree.target, DEFENDER)), MAX_LIBERTIES)
    distance = node.distance + (tuning.SHORT_OF_LIBERTIES if liberties <= 2 else 0.0)
    node.guess[DEFENDER] = node.number[DEFENDER] = math.exp(tuning.NATS_A_STONE * distance)
    node.guess[ATTACKER] = node.number[ATTACKER] = math.exp(tuning.NATS_A_LIBERTY * (liberties - 1))
    return frame.node


@kernel
def zone_to_contest(state: State, zone_after_pass: PointSet) -> PointSet:
    """Where the mover can disturb the proof that answers its pass: no move elsewhere captures in
    it, since each of the opponent's strings there has a liberty there."""
    return with_liberties(zone_after_pass, state.stones[1 - state.mover], state.empty)


@kernel
def list_contested_moves(tree: Tree, node: Node, state: State, after_pass: int) -> None:
    """Give the side that the search aims against every legal move that the pass does not cover."""
    proof = tree.store.proofs[after_pass]
    moves = (zone_to_contest(state, zone_of(proof)) & state.empty) - only(state.ko)
    key_point = only(tree.store.branches[proof.first_branch].move if proof.branch_count else PASS)
    node.widenings[tree.aim] = 1
    while moves:
        move = first(moves & key_point if moves & key_point else moves)
        moves -= only(move)
        if not is_suicide(state, move):
            add_edge(tree, node, tree.aim, move, 1.0)
