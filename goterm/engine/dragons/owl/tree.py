"""Owl reading as a best-first search: one simulation walks down the graph, and brings a value back.

Playouts are cheap, and sound where a dragon is shut in. The network is slow, and sound where it is
not. So every simulation ends in a playout, and every so often the network judges the first node on
the way that it has not seen. A line that ends for certain is a result, and is backed up by minimax.
"""

import math

from goterm.engine.board.board import play, undo
from goterm.engine.board.hashing import scramble
from goterm.engine.board.points import PASS, POINTS, opponent
from goterm.engine.dragons.owl.evaluation import judge, settle, settle_by_fate
from goterm.engine.dragons.owl.moves import has_room, is_escaping, list_moves_by_shape
from goterm.engine.dragons.owl.playout import begin_playout, finish_playout, settled_fate
from goterm.engine.dragons.owl.state import (
    MAX_NODES,
    MAX_PLIES,
    NOT_JUDGED,
    ROOT,
    TABLE_SLOTS,
    Fate,
    Owl,
    OwlEdge,
    OwlNode,
    after_threats,
    ko_master,
    value_of,
)
from goterm.engine.network.forward import NetworkWeights
from goterm.engine.playout.features import Policy
from goterm.engine.tactics.ko import rights_after
from goterm.engine.tactics.outcome import BAD_KO, ESCAPE, LOSS, UNKNOWN, WIN
from goterm.jit.kernel import entry_point, kernel

EXPLORATION = 1.5
FIRST_PLAY_REDUCTION = 0.1  # taken from the value of a move that the network has not judged
RAVE_HORIZON = 30.0  # visits at which a move's own playouts outweigh those that held it
SHARPNESS = 0.8  # 0 averages the moves by their visits, 1 by the squares of those
NEVER = -1e6

# Effort is counted, not timed, so that answers repeat. Its unit is about a microsecond.
SIMULATION_COST, JUDGEMENT_COST = 60, 1700
FEWEST_SIMULATIONS = 80
# Reading stops once the value is this far from even, which is less as the budget is spent.
CLEAR_AT_FIRST, CLEAR_AT_LAST = 0.45, 0.18


@kernel
def _node_for(owl: Owl, parent: int, rights: int, escapes: int) -> int:
    """Find or make the node for the board. The depth is in the key, so the graph has no cycles."""
    board = owl.board
    state = ((board.depth * POINTS + board.ko + 1) * 16 + rights) * MAX_PLIES
    key = board.key ^ scramble(state + escapes * owl.rules.escape_key)
    slot = key & (TABLE_SLOTS - 1)
    while owl.table[slot] and owl.nodes[owl.table[slot]].key != key:
        slot = (slot + 1) % TABLE_SLOTS
    if not owl.table[slot]:
        owl.node_count += 1
        owl.table[slot], node = owl.node_count, owl.nodes[owl.node_count]
        node.key, node.parent, node.to_play = key, parent, board.to_play
        node.rights, node.escapes, node.network_value, node.played = (
            rights,
            escapes,
            NOT_JUDGED,
            0.5,
        )
        fate = settled_fate(owl.arena, board, True)
        if fate:
            settle_by_fate(owl, node, fate)
    return owl.table[slot]


@kernel(inline=True)
def _sign(owl: Owl, node: OwlNode) -> int:
    return 1 if node.to_play == owl.arena.defender else -1


@kernel(inline=True)
def _expected_value(owl: Owl, node: OwlNode, edge: OwlEdge, judged: float) -> float:
    """What a move is expected to be worth. `judged` stands in if the network has not seen it."""
    child = owl.nodes[edge.child]
    if child.result != UNKNOWN:
        return child.played
    played = (edge.rave_total + node.played) / (edge.rave_visits + 1)
    if child.visits:
        weight = edge.rave_visits / (1 + edge.rave_visits / RAVE_HORIZON)
        played += (child.played - played) * child.visits / (child.visits + weight)
    if edge.child and child.network_value != NOT_JUDGED:
        judged = child.judged
    return played + owl.rules.network_share * (judged - played)


@kernel
def _select(owl: Owl, node: OwlNode, judged: float) -> int:
    """The edge to follow, by Rosin's PUCT."""
    sign, best, best_score = _sign(owl, node), node.first_edge, 2 * NEVER
    exploration = EXPLORATION * math.sqrt(node.visits + 1)
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = owl.edges[index]
        score = sign * _expected_value(owl, node, edge, judged - sign * FIRST_PLAY_REDUCTION)
        result = sign * owl.nodes[edge.child].result
        if result == UNKNOWN:
            score += exploration * edge.prior / (1 + edge.visits)
        elif result <= -ESCAPE or not owl.length:  # the root has no parent to tell of a ko
            score += NEVER
        if score > best_score:
            best, best_score = index, score
    return best


@kernel
def _solve(owl: Owl, node: OwlNode) -> None:
    """Give the node a result if one move is good enough, or if every move has one."""
    sign, best, complete = _sign(owl, node), 0, True
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        child = owl.edges[index].child
        if owl.nodes[child].result == UNKNOWN:
            complete = False
        elif not best or sign * owl.nodes[child].result > sign * owl.nodes[best].result:
            best = child
    enough = ESCAPE if owl.rules.escape_wins else WIN
    if ko_master(node) == node.to_play:
        enough = BAD_KO
    decisive = best != 0 and sign * owl.nodes[best].result >= enough
    if best and (decisive or complete):
        node.result = owl.nodes[best].result
        node.played = node.judged = owl.nodes[best].played
        node.fate = Fate.ONE_MOVE if decisive else Fate.EVERY_MOVE


@kernel
def _average(owl: Owl, node: OwlNode) -> None:
    """Weigh the children's values by their visits, leaning towards the most visited."""
    sign, most = _sign(owl, node), 1
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        most = max(most, owl.edges[index].visits)
    played, playouts = node.playout_total + 0.0, node.playouts + 0.0
    judgements = owl.rules.playouts_per_judgement / 2
    judged = judgements * node.network_value
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = owl.edges[index]
        child = owl.nodes[edge.child]
        if edge.visits and sign * child.result > -ESCAPE:
            weight = edge.visits * (1 - SHARPNESS * (1 - edge.visits / most))
            played, playouts = played + weight * child.played, playouts + weight
            if child.network_value != NOT_JUDGED or child.result != UNKNOWN:
                judged, judgements = judged + weight * child.judged, judgements + weight
    if playouts:
        node.played = played / playouts
    node.judged = judged / judgements


@kernel
def _back_up(owl: Owl, value: float, playout_length: int) -> None:
    for point in range(POINTS):
        owl.first_by[point] = 0
    history = owl.playout.board.history
    for ply in range(playout_length - 1, -1, -1):
        owl.first_by[history[ply].point] = history[ply].colour
    for ply in range(owl.length, -1, -1):
        node = owl.nodes[owl.path[ply]]
        node.visits += 1
        if ply < owl.length:
            undo(owl.board)
            owl.edges[owl.steps[ply]].visits += 1
            owl.first_by[owl.edges[owl.steps[ply]].move] = node.to_play
        for index in range(node.first_edge, node.first_edge + node.edge_count):
            edge = owl.edges[index]
            if owl.first_by[edge.move] == node.to_play and edge.move != PASS:
                edge.rave_visits += 1
                edge.rave_total += value
        if node.result == UNKNOWN:
            _average(owl, node)
            _solve(owl, node)


@kernel
def _follow(owl: Owl, node: OwlNode, index: int) -> None:
    board, edge = owl.board, owl.edges[index]
    rights = rights_after(board, node.rights, edge.move)
    escapes = node.escapes + is_escaping(owl, edge.move)
    play(board, edge.move, board.to_play)
    edge.child = edge.child or _node_for(owl, owl.path[owl.length], rights, escapes)
    owl.steps[owl.length] = index
    owl.length += 1
    owl.path[owl.length] = edge.child


@kernel
def _descend(owl: Owl, weights: NetworkWeights) -> None:
    """Walk to a node that has a result, or no moves yet."""
    owl.length, owl.path[0], judged = 0, ROOT, 0.5
    while True:
        node = owl.nodes[owl.path[owl.length]]
        due = owl.credit >= owl.rules.playouts_per_judgement or owl.length == 0
        if due and node.result == UNKNOWN and node.network_value == NOT_JUDGED and has_room(owl):
            owl.credit = 0
            judge(owl, weights, node)
        if node.result != UNKNOWN or node.edge_count == 0 or owl.length == MAX_PLIES:
            return
        if node.network_value != NOT_JUDGED:
            judged = node.judged
        _follow(owl, node, _select(owl, node, judged))


@kernel
def _simulate(owl: Owl, weights: NetworkWeights, policy: Policy) -> None:
    _descend(owl, weights)
    node = owl.nodes[owl.path[owl.length]]
    owl.fate = 0
    if node.result == UNKNOWN:
        begin_playout(owl, policy)
        if node.playouts and not node.edge_count and has_room(owl):
            list_moves_by_shape(owl, policy, node)
            if not node.edge_count and node.to_play == opponent(owl.arena.defender):
                settle(owl, node, WIN, Fate.EYES)
    if node.result != UNKNOWN:
        _back_up(owl, node.played, 0)
        return
    owl.fate = finish_playout(owl, policy)
    result = LOSS if owl.fate == Fate.CAPTURED else ESCAPE if owl.fate == Fate.ESCAPED else WIN
    value = after_threats(owl, node, value_of(result))
    node.playouts += 1
    node.playout_total += value
    _back_up(owl, value, owl.playout.board.depth)


@kernel
def _has_read_enough(owl: Owl, budget: int) -> bool:
    """The clearer the value, the sooner it stops."""
    root = owl.nodes[ROOT]
    if root.result != UNKNOWN or owl.node_count + MAX_PLIES >= MAX_NODES:
        return True
    spent = (owl.simulations * SIMULATION_COST + owl.judgements * JUDGEMENT_COST) / budget
    value = root.played + owl.rules.network_share * (root.judged - root.played)
    clear = CLEAR_AT_FIRST + (CLEAR_AT_LAST - CLEAR_AT_FIRST) * spent
    return owl.simulations >= FEWEST_SIMULATIONS and (spent >= 1 or abs(value - 0.5) > clear)


@entry_point
def simulate(owl: Owl, weights: NetworkWeights, policy: Policy, count: int, budget: int) -> bool:
    """Run at most `count` simulations, and say whether the reading is over."""
    if not owl.node_count:
        _node_for(owl, 0, 0, 0)
    for _ in range(count):
        if _has_read_enough(owl, budget):
            break
        _simulate(owl, weights, policy)
        owl.simulations += 1
        owl.credit += 1
    return _has_read_enough(owl, budget)
