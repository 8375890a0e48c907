"""Depth-first proof-number search (Nagai, 2002), on an explicit path so that it can pause.

Where the side that it aims for is to move, it follows the move that looks cheapest to prove. Where
the other side is, it proves the pass, and then the dearest of the moves that contest that proof.
"""

import math

from goterm.engine.solver import tuning
from goterm.engine.solver.benson import find_arena
from goterm.engine.solver.conclusion import conclude_loss, conclude_win
from goterm.engine.solver.expansion import list_contested_moves, make_node, widen
from goterm.engine.solver.proofs import NONE, find_proof
from goterm.engine.solver.sets import NO_MOVE, PASS
from goterm.engine.solver.state import ATTACKER, DEFENDER, NOBODY, play
from goterm.engine.solver.tree import (
    MAX_PLIES,
    ROOT,
    Node,
    Tree,
    add_edge,
    find_node,
    is_full,
    winner_at,
)
from goterm.jit.kernel import entry_point, kernel

PAUSED, SOLVED, STUCK, FULL = range(4)
WIDEN = -1  # in place of an edge: a move that is not listed yet would be the best
HUGE = 1e30  # the most that a number may grow to without meaning "cannot win"


@kernel(inline=True)
def _burden(tree: Tree, node: Node, aim: int) -> float:
    """The node's number, and a charge for the work that has not solved it."""
    return node.number[aim] + tuning.EFFORT * node.work[aim]


@kernel(inline=True)
def _is_barred(tree: Tree, child: int) -> bool:
    """Whether a child that the aim has not won is lost for it, or repeats the current line."""
    return tree.nodes[child].proof != NONE or tree.nodes[child].on_path != 0


@kernel
def _choose_own_move(tree: Tree, node: Node) -> tuple[int, float]:
    """Update the node; return the edge to follow, and the burden at which another would lead."""
    aim = tree.aim
    untried = node.guess[aim] * tuning.UNTRIED_OWN
    best, least, second, number = NONE, node.next_weight[aim] * untried, math.inf, math.inf
    index = node.first_edge[aim]
    while index:
        edge = tree.edges[index]
        child = tree.nodes[edge.child]
        if winner_at(tree, edge.child) == aim:
            conclude_win(tree, edge)
            return NONE, 0.0
        if not _is_barred(tree, edge.child):
            burden = edge.weight * (_burden(tree, child, aim) if edge.child else untried)
            if burden < least:
                best, least, second = index, burden, least
                number = edge.weight * (child.number[aim] if edge.child else untried)
            elif burden < second:
                second = burden
        index = edge.sibling
    if best or least == math.inf:
        node.number[aim] = min(number, HUGE) if best else math.inf
        return best, second * tuning.MARGIN / tree.edges[best].weight
    return WIDEN, 0.0


@kernel
def _choose_opposing_move(tree: Tree, node: Node) -> int:
    """Update the node; return the edge to follow."""
    aim, state = tree.aim, tree.path[tree.depth].state
    if not node.first_edge[aim]:
        add_edge(tree, node, aim, PASS, tuning.PASS_WEIGHT)
    after_pass = tree.edges[node.first_edge[aim]].child
    if not node.widenings[aim] and winner_at(tree, after_pass) == aim:
        list_contested_moves(tree, node, state, tree.nodes[after_pass].proof)
    untried = tuning.UNTRIED_OPPOSING * max(1.0, tree.nodes[after_pass].guess[aim])
    best, most, total = NONE, -1.0, 0.0
    index = node.first_edge[aim]
    while index:
        edge = tree.edges[index]
        winner = winner_at(tree, edge.child)
        if winner == node.mover:
            conclude_win(tree, edge)
            return NONE
        if winner == NOBODY:
            child = tree.nodes[edge.child]
            number = math.inf if child.on_path else child.number[aim] if edge.child else untried
            total += edge.weight * number
            urgency = _burden(tree, child, aim) if edge.child else math.inf
            if urgency > most:
                best, most = index, urgency
        index = edge.sibling
    if not best:
        conclude_loss(tree)
    elif after_pass:
        node.number[aim] = total if total == math.inf else min(total, HUGE)
    return best


@kernel
def _enter(tree: Tree, node: int, limit: float) -> None:
    tree.depth += 1
    frame = tree.path[tree.depth]
    frame.node, frame.limit, frame.entered_at = node, limit, tree.node_count
    frame.advanced, tree.nodes[node].on_path = False, 1


@kernel
def _choose_aim(tree: Tree) -> None:
    """Share the nodes between the aims: the harder that life looks, the more go to capture."""
    root = tree.nodes[ROOT]
    life, capture = root.number[DEFENDER], root.number[ATTACKER]
    share = min(max(life / capture / tuning.EVEN_ODDS, tuning.LEAST_CAPTURE_SHARE), 1.0)
    behind = root.work[ATTACKER] + min(capture, tuning.TURN_NODES) < share * root.work[DEFENDER]
    tree.aim = ATTACKER if capture < math.inf and (behind or life == math.inf) else DEFENDER
    tree.turn_ends_at = tree.node_count + tree.node_count // 16 + tuning.TURN_NODES
    tree.path[0].limit = _burden(tree, root, tree.aim) * tuning.MARGIN + 10.0


@entry_point
def start(tree: Tree) -> bool:
    """Prepare to search `tree.path[0].state`. Returns whether the target is inside an eye."""
    tree.arena, doomed = find_arena(tree.life, tree.path[0].state, tree.target)
    tree.path[0].move, tree.path[0].entered_at = NO_MOVE, ROOT
    return doomed


@kernel
def _follow(tree: Tree, index: int, slack: float, rival: float, last: bool) -> bool:
    """Go down an edge. Returns whether that alone was progress."""
    frame, below, edge = tree.path[tree.depth], tree.path[tree.depth + 1], tree.edges[index]
    play(frame.state, edge.move, below.state)
    below.move = edge.move
    if not edge.child:
        edge.child = find_node(tree, below.state.key)
        if edge.child:
            return False
        edge.child = make_node(tree, tree.depth + 1)
        if last:
            tree.last_depth, tree.last_aim = tree.depth + 1, tree.aim
            for ply in range(tree.last_depth):
                tree.last_line[ply] = tree.path[ply + 1].move
        if tree.nodes[edge.child].mover == tree.aim or tree.nodes[edge.child].proof:
            return True
        _enter(tree, edge.child, 0.0)
        return False
    child = tree.nodes[edge.child]
    if not child.proof:
        child.proof = find_proof(tree.store, tree.path[0].state, below.state)
    if child.proof:
        return True
    _enter(tree, edge.child, min(rival, _burden(tree, child, tree.aim) + slack / edge.weight))
    return False


@entry_point
def advance(tree: Tree, goal: int) -> int:
    """Search until there are `goal` nodes, passing what they show up the path. Says why it ends."""
    if not tree.node_count:  # here, since each kernel that makes nodes adds seconds of compiling
        tree.nodes[make_node(tree, 0)].on_path = 1
    while True:
        frame = tree.path[tree.depth]
        node, aim = tree.nodes[frame.node], tree.aim
        node.work[aim] += tree.node_count - frame.entered_at
        frame.entered_at = tree.node_count
        edge, rival = NONE, math.inf
        if tree.depth + 1 == MAX_PLIES:
            node.number[aim] = math.inf
        elif node.mover == aim and not node.proof:
            edge, rival = _choose_own_move(tree, node)
            if edge == WIDEN:
                widen(tree)
                continue
        elif not node.proof:
            edge = _choose_opposing_move(tree, node)
        slack = frame.limit - _burden(tree, node, aim)
        done = node.proof != NONE or node.number[aim] == math.inf
        yields = frame.advanced and (slack < 0 or tree.node_count >= tree.turn_ends_at)
        if tree.depth and (done or yields):
            node.on_path = 0
            tree.depth -= 1
            tree.path[tree.depth].advanced = True
        elif node.proof:
            return SOLVED
        elif done and aim == DEFENDER:
            return STUCK
        elif done or yields:
            _choose_aim(tree)
            frame.advanced = False
        elif tree.node_count >= goal:
            return PAUSED
        elif is_full(tree):
            return FULL
        elif _follow(tree, edge, max(slack, 0.0), rival, tree.node_count + 1 == goal):
            frame.advanced = True
