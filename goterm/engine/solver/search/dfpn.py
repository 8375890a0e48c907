"""Depth-first proof-number search (Nagai, 2002), on an explicit path so that it can pause.

Where the side that it aims for is to move, it follows the move that looks cheapest to prove. Where
the other side is, it proves the pass, and then the dearest of the moves that contest that proof.
Threads share the graph, and each shuns the nodes that another is in.
"""

import math

from goterm.engine.solver.search.conclusion import conclude_loss, conclude_win
from goterm.engine.solver.search.expansion import node_at, steer, widen
from goterm.engine.solver.search.index import enter_in_index, find_proof
from goterm.engine.solver.search.leaves import room_of
from goterm.engine.solver.search.proofs import FORKS, NONE, PROOFS
from goterm.engine.solver.search.tree import (
    FULL,
    MAX_MOVES,
    MAX_PLIES,
    NODES,
    PAUSED,
    TURN_OVER,
    WIDEN,
    Node,
    ProofTree,
    Walker,
    edge_for,
    enter_in_table,
    is_full,
    winner_of,
)
from goterm.engine.solver.state import DEFENDER, NOBODY, PASS, State, is_standstill, play
from goterm.jit.intrinsics import atomic_add
from goterm.jit.kernel import entry_point, kernel

AGAIN = -2  # in place of an edge: the node's list has changed
HUGE = 1e30  # the most that a number may grow to without meaning "cannot win"
REPETITION = 1e9  # the cost of a move back to a position on the path
CROWDING = 1.6  # how much dearer a move looks while another thread is in it
MOST_IDLE = 2000  # steps without progress, after which the walker gives up its turn


@kernel(inline=True)
def _burden(tree: ProofTree, node: Node, aim: int) -> float:
    """The node's number, and a charge for the work that has not solved it."""
    return node.number[aim] + tree.tuning.effort * node.work[aim]


@kernel(inline=True)
def _doubt(tree: ProofTree, node: Node, index: int) -> float:
    """How much dearer a move looks for having fared badly in reading, or for not being read."""
    if node.visits < tree.tuning.trusted_visits:
        return 1.0
    edge = tree.edges[index]
    share = (1.0 + edge.visits) / node.visits
    return float(share**-tree.tuning.trust_in_reading)


@kernel
def _choose_own_move(tree: ProofTree, walker: Walker, node: Node) -> tuple[int, float]:
    """Update the node; return the edge to follow, and the burden at which another would lead."""
    aim = walker.aim
    untried = node.guess[aim] * tree.tuning.untried_own
    number, index = node.next_weight * untried, node.first_edge
    best, least, second = WIDEN, number * _doubt(tree, node, NONE), math.inf
    while index:
        edge = tree.edges[index]
        child = tree.nodes[edge.child]
        part = child.proof
        if part:
            if winner_of(tree, part) == aim and conclude_win(tree, walker, node, edge.move, part):
                return NONE, 0.0
        elif edge.weight and not child.walkers[0] & walker.bit:
            burden = cost = edge.weight * untried
            if child.number[aim]:
                burden = edge.tried_weight * _burden(tree, child, aim)
                cost = edge.tried_weight * child.number[aim]
            if child.walkers[0]:
                burden *= CROWDING
            burden *= _doubt(tree, node, index)
            if burden < least:
                best, least, second, number = index, burden, least, cost
            elif burden < second:
                second = burden
        elif edge.weight:
            number = min(number, REPETITION)
        index = edge.sibling
    node.number[aim] = min(number, HUGE)
    if least == math.inf:
        return NONE, 0.0
    index = max(best, NONE)
    weight = tree.edges[index].tried_weight * _doubt(tree, node, index)
    return best, second * tree.tuning.margin / weight


@kernel
def _open_losers_node(tree: ProofTree, walker: Walker, node: Node) -> int:
    """Ask for the pass, and for the likeliest move if the network has named one."""
    state = walker.path[walker.depth].state
    if not is_standstill(state):
        if node.widenings and node.guess[walker.aim] >= tree.tuning.probe_above:
            tree.edges[node.first_edge].needed = node.first_edge != NONE
        tree.edges[edge_for(tree, node, PASS)].needed = True
    elif state.mover == DEFENDER and room_of(tree.frame, state) & tree.frame.ways_out:
        node.number[walker.aim] = HUGE  # waiting proves nothing while the group has a way out
        return NONE
    else:
        conclude_loss(tree, walker, node)
    return NONE if node.proof else AGAIN


@kernel
def _choose_opposing_move(tree: ProofTree, walker: Walker, node: Node) -> int:
    """Update the node; return the edge to follow."""
    aim, tuning = walker.aim, tree.tuning
    best, most, total, untried_count = NONE, -1.0, 0.0, 0
    passed, untried, index = NONE, node.guess[aim] / tuning.pass_weight, node.first_edge
    while index:
        edge = tree.edges[index]
        child = tree.nodes[edge.child]
        part = child.proof
        winner = winner_of(tree, part)
        if winner == node.mover and conclude_win(tree, walker, node, edge.move, part):
            return NONE
        if edge.move == PASS and (edge.needed or node.contested):
            passed = index
            if winner == aim:
                untried = tuning.untried_opposing * (1.0 + child.work[aim])
        if edge.needed and winner != aim:
            weight = tuning.pass_weight if edge.move == PASS else tuning.probe_weight
            weight = 1.0 if node.contested else weight
            if winner != NOBODY or child.walkers[0] & walker.bit:
                node.number[aim] = REPETITION
                return NONE
            urgency = math.inf
            if child.number[aim]:
                total += weight * child.number[aim]
                urgency = weight * _burden(tree, child, aim)
            else:
                untried_count += 1
            if child.walkers[0]:
                urgency = 0.0
            if edge.move == walker.path[walker.depth].state.ko:
                urgency *= tuning.retake_urgency
            if urgency > most:
                best, most = index, urgency
        index = edge.sibling
    if not node.contested and not passed:
        return _open_losers_node(tree, walker, node)
    after_pass = tree.nodes[tree.edges[passed].child].proof
    if not best or (not node.contested and winner_of(tree, after_pass) == aim):
        conclude_loss(tree, walker, node)
        return NONE if node.proof else AGAIN
    if node.contested or not untried_count:
        node.number[aim] = min(total + untried_count * untried, HUGE)
    return best


@kernel
def _enter(tree: ProofTree, walker: Walker, node: int, limit: float) -> None:
    walker.depth += 1
    ply = walker.path[walker.depth]
    ply.node, ply.limit, ply.entered_at, ply.advanced = node, limit, walker.made, False
    atomic_add(tree.nodes[node].walkers, 0, walker.bit)


@kernel
def _look_up_again(tree: ProofTree, walker: Walker, node: Node, state: State) -> None:
    """Proofs found since it was last looked up may settle it, if there are enough of them."""
    proofs, work = tree.store.used[PROOFS], node.work[walker.aim]
    if proofs - node.looked_up >= tree.tuning.fresh_proofs:
        node.looked_up, found = proofs, find_proof(tree.store, state)
        if found:
            node.proof, walker.idle = found, 0
        elif work < tree.tuning.steer_below:
            steer(tree, walker, node, state)


@kernel
def _follow(tree: ProofTree, walker: Walker, index: int, slack: float, rival: float) -> bool:
    """Go down an edge. Returns whether that alone was progress."""
    depth, aim, edge, made = walker.depth, walker.aim, tree.edges[index], walker.made
    ply, below = walker.path[depth], walker.path[depth + 1]
    play(tree.frame, ply.state, edge.move, below.state)
    below.move = edge.move
    known = edge.child != NONE
    if not known:
        edge.child = node_at(tree, walker, depth + 1)
    child = tree.nodes[edge.child]
    if walker.made > made:
        if child.proof or (child.widenings if child.mover != aim else child.number[aim] > 1):
            return True
        _enter(tree, walker, edge.child, 0.0)  # its number is a mere guess until its pass is made
        return False
    if not child.proof:
        _look_up_again(tree, walker, child, below.state)
    if child.proof:
        return True
    if not child.number[aim]:
        widen(tree, walker, child, depth + 1)
        return True
    if known and not child.walkers[0] & walker.bit:
        weight = edge.tried_weight if child.mover != aim else 1.0
        _enter(tree, walker, edge.child, min(rival, _burden(tree, child, aim) + slack / weight))
    return False


@kernel
def _is_overtaken(tree: ProofTree, walker: Walker) -> bool:
    """Whether another thread has proved a node above the current one."""
    for depth in range(walker.depth):
        if tree.nodes[walker.path[depth].node].proof:
            return True
    return False


@kernel
def _choose(tree: ProofTree, walker: Walker, node: Node, shared: bool) -> tuple[int, float]:
    """The edge to follow from the current node, and the burden at which to leave it again."""
    edge, rival = NONE, math.inf
    if walker.depth + 2 == MAX_PLIES:
        node.number[walker.aim] = HUGE
    elif not node.proof and not (shared and _is_overtaken(tree, walker)):
        if not node.number[walker.aim]:
            edge = WIDEN
        elif node.mover == walker.aim:
            edge, rival = _choose_own_move(tree, walker, node)
        else:
            edge = _choose_opposing_move(tree, walker, node)
    if edge == WIDEN:
        widen(tree, walker, node, walker.depth)
    return edge, rival


@entry_point
def take_turn(tree: ProofTree, walker: Walker, goal: int, walkers: int) -> int:
    """Search from `walker.path[0].state` for `walker.aim`, until the turn is over. It pauses when
    the table has `goal` nodes, and goes on from there at the next call."""
    aim = walker.aim
    if walker.depth < 0:
        if is_full(tree, walkers):
            return FULL
        _enter(tree, walker, node_at(tree, walker, 0), math.inf)
        walker.idle, root = 0, tree.nodes[walker.path[0].node]
        if not root.proof:
            root.proof = find_proof(tree.store, walker.path[0].state)
    while walker.depth >= 0:
        ply = walker.path[walker.depth]
        node = tree.nodes[ply.node]
        node.work[aim] += walker.made - ply.entered_at
        ply.entered_at = walker.made
        if is_full(tree, walkers):
            return FULL
        edge, rival = _choose(tree, walker, node, walkers > 1)
        walker.idle += 1
        if edge < NONE and walker.idle <= MOST_IDLE:
            continue
        slack = ply.limit - _burden(tree, node, aim)
        over = tree.used[NODES] >= walker.turn_ends_at or walker.idle > MOST_IDLE
        if not edge or over or (ply.advanced and slack < 0):
            atomic_add(node.walkers, 0, -walker.bit)
            walker.depth -= 1
            if walker.depth >= 0:
                walker.path[walker.depth].advanced = True
        elif tree.used[NODES] >= goal:
            walker.idle -= 1
            return PAUSED
        elif _follow(tree, walker, edge, max(slack, 0.0), rival):
            ply.advanced = True
    return TURN_OVER


@entry_point
def rebuild_indexes(tree: ProofTree, proofs: bool) -> None:
    """Fill the empty hash table again, and if asked the empty index of proofs."""
    for index in range(1, tree.used[NODES] + 1):
        enter_in_table(tree, index)
    for index in range(1, tree.store.used[PROOFS] + 1 if proofs else 0):
        if len(tree.store.forks) - tree.store.used[FORKS] > MAX_MOVES:
            enter_in_index(tree.store, tree.frame, index)
