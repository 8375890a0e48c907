"""Selective reading on the proof search's graph, by PUCT with the network's values.

A proof has to answer every idle move, and spends few of its nodes on the lines that decide the
matter. Reading spends all of them there. It tells the proof search which moves to prove, and gives
the answer when no proof is finished in time. No certain result rests on it.
"""

import math

from goterm.engine.solver.search.conclusion import conclude_win
from goterm.engine.solver.search.expansion import node_at, widen
from goterm.engine.solver.search.proofs import NONE
from goterm.engine.solver.search.tree import (
    FULL,
    MAX_PLIES,
    NODES,
    PAUSED,
    TURN_OVER,
    WIDEN,
    Node,
    ProofTree,
    Walker,
    chance_of,
    is_full,
    winner_of,
)
from goterm.engine.solver.state import DEFENDER, LIFE, play
from goterm.jit.intrinsics import atomic_add
from goterm.jit.kernel import entry_point, kernel

REFUTED_VISITS = 2  # a move that is proved to fail counts in the mean as if it had no more
CROWDED_VISITS = 3  # a move that another thread is in looks as if it had lost so many more
MOST_PRIOR = 100.0


@kernel(inline=True)
def _chance_after(tree: ProofTree, walker: Walker, node: Node, child: Node) -> float:
    """The mover's. A repetition is endless play, which the attacker wins only for life."""
    if child.walkers[0] & walker.bit:
        return 1.0 if (node.mover == DEFENDER) != (node.threats == LIFE) else 0.0
    return chance_of(tree, child, node.mover)


@kernel(inline=True)
def _priors(weight: float) -> tuple[float, float]:
    """A move's odds by the network, and the same made flatter."""
    prior = min(1.0 / weight, MOST_PRIOR)
    return prior, math.sqrt(prior)


@kernel
def _choose(tree: ProofTree, walker: Walker, node: Node) -> int:
    """The edge to follow, or WIDEN, or NONE if the node is proved or every move fails.

    Beside PUCT's bonus is one that grows as fast as the visits, with flatter odds. The network
    overlooks a tesuji, and it may take thousands of visits to show that it works.
    """
    tuning, index = tree.tuning, node.first_edge
    sharp_sum, flat_sum = next_sharp, next_flat = _priors(node.next_weight)
    while index:
        edge = tree.edges[index]
        part = tree.nodes[edge.child].proof
        if winner_of(tree, part) == node.mover:
            if conclude_win(tree, walker, node, edge.move, part):
                return NONE
        elif edge.weight and not part:
            sharp, flat = _priors(edge.weight)
            sharp_sum, flat_sum = sharp_sum + sharp, flat_sum + flat
        index = edge.sibling
    if not sharp_sum:
        return NONE
    sharp_bonus = tuning.exploration * math.sqrt(node.visits + 1.0) / sharp_sum
    flat_bonus = tuning.wide_exploration * node.visits / flat_sum
    untried = chance_of(tree, node, node.mover) * tuning.untried_chance
    most = untried + sharp_bonus * next_sharp + flat_bonus * next_flat if next_sharp else -1.0
    best, index = WIDEN, node.first_edge
    while index:
        edge = tree.edges[index]
        child = tree.nodes[edge.child]
        if edge.weight and not child.proof:
            visits = edge.visits
            chance = _chance_after(tree, walker, node, child) if visits else untried
            if child.walkers[0] & ~walker.bit:
                chance *= visits / (visits + CROWDED_VISITS)
                visits += CROWDED_VISITS
            sharp, flat = _priors(edge.weight)
            score = chance + (sharp_bonus * sharp + flat_bonus * flat) / (1 + visits)
            if score > most:
                best, most = index, score
        index = edge.sibling
    return best


@kernel
def _update(tree: ProofTree, walker: Walker, node: Node) -> None:
    """The chance is a mean of the network's and the children's, which leans to the mover's best.
    It is summed afresh, since a child may have been read further by another path."""
    chance = node.first_chance if node.mover == DEFENDER else 1.0 - node.first_chance
    weight = math.exp(tree.tuning.optimism * chance)
    total, index, has_moves = weight * chance, node.first_edge, node.next_weight < math.inf
    while index:
        edge = tree.edges[index]
        child = tree.nodes[edge.child]
        has_moves |= edge.weight > 0 and not child.proof
        if edge.visits:
            chance = _chance_after(tree, walker, node, child)
            visits = min(edge.visits, REFUTED_VISITS) if child.proof else edge.visits
            share = visits * math.sqrt(visits) * math.exp(tree.tuning.optimism * chance)
            total, weight = total + share * chance, weight + share
        index = edge.sibling
    chance = total / weight if has_moves else 0.0
    node.chance = chance if node.mover == DEFENDER else 1.0 - chance
    node.visits += 1


@kernel
def _play_out(tree: ProofTree, walker: Walker) -> None:
    """Go down to a node that has not been read, and bring the chances above it up to date."""
    walker.aim = walker.path[0].state.mover
    walker.depth, walker.path[0].node, widened = 0, node_at(tree, walker, 0), False
    while True:
        depth = walker.depth
        ply, below = walker.path[depth], walker.path[depth + 1]
        node = tree.nodes[ply.node]
        atomic_add(node.walkers, 0, walker.bit)
        if not node.proof and not node.widenings:
            widen(tree, walker, node, depth)
        if node.proof or not node.visits or depth + 2 == MAX_PLIES:
            break
        index = _choose(tree, walker, node)
        if index == WIDEN and not widened:  # only once, to keep within the table's headroom
            widen(tree, walker, node, depth)
            index, widened = _choose(tree, walker, node), True
        if index <= NONE:
            break
        edge = tree.edges[index]
        play(tree.frame, ply.state, edge.move, below.state)
        below.move, edge.visits = edge.move, edge.visits + 1
        if not edge.child:
            walker.aim = below.state.mover
            edge.child = node_at(tree, walker, depth + 1)
        child = tree.nodes[edge.child]
        # A child that other paths have read more than this one has needs no new visit.
        if child.walkers[0] & walker.bit or child.visits > edge.visits:
            break
        walker.depth, below.node = depth + 1, edge.child
    while walker.depth >= 0:
        node = tree.nodes[walker.path[walker.depth].node]
        if not node.proof:
            _update(tree, walker, node)
        atomic_add(node.walkers, 0, -walker.bit)
        walker.depth -= 1


@entry_point
def read_turn(tree: ProofTree, walker: Walker, goal: int, walkers: int) -> int:
    """Read from `walker.path[0].state` until `walker.playouts` are spent. It pauses when the table
    has `goal` nodes, and goes on at the next call."""
    while walker.playouts > 0 and not tree.nodes[walker.path[0].node].proof:
        if is_full(tree, walkers):
            return FULL
        if tree.used[NODES] >= goal:
            return PAUSED
        walker.playouts -= 1
        _play_out(tree, walker)
    return TURN_OVER
