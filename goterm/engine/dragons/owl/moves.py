"""The moves that owl reading tries at a node, and how much it expects of each."""

import math

from goterm.engine.board.board import earlier_move, is_suicide
from goterm.engine.board.points import EMPTY, NO_POINT, PASS, POINTS, distance, opponent, point_at
from goterm.engine.board.strings import captures, is_eye
from goterm.engine.dragons.owl.state import MAX_EDGES, Motive, Owl, OwlNode
from goterm.engine.playout.features import UNIT, Policy
from goterm.engine.playout.odds import AVERAGE, BARRED
from goterm.engine.playout.playout import next_move
from goterm.engine.tactics.ko import REFUSED, rights_after
from goterm.jit.kernel import kernel

CLOSE = 2  # the network's moves fade beyond this distance from the dragon or the last move
FARTHEST = 5
SHAPE_TEMPERATURE = 2.0
LEAST_SHAPE = 0.1
RETAKE_SHARE = 0.3
PASS_SHARE = 0.01
MOVE_LIMIT = 20
TEMPERATURE = 1.2  # of the network's policy
HUMAN_SHARE = 0.3  # of a move's logit comes from the human policy; the rest from the teacher's
FADING = 0.5  # taken from a move's logit for each further step away
EVEN_SHARE = 0.2  # of the priors, spread over every point close to the dragon
ESCAPE_DISCOUNT = 0.7  # on the prior of an escaping move, to put it after the eye moves
PLAYOUTS_SHARE = 0.2  # of a judged node's priors, for the moves that its playouts liked


@kernel(inline=True)
def _is_sensible(owl: Owl, point: int) -> bool:
    """Legal, and no filling of an own eye that nothing threatens."""
    board = owl.board
    if board.colour[point] != EMPTY or point == board.ko or is_suicide(board, point, board.to_play):
        return False
    return not is_eye(board, point, board.to_play) or captures(
        board, point, opponent(board.to_play)
    )


@kernel(inline=True)
def is_escaping(owl: Owl, point: int) -> bool:
    return owl.board.to_play == owl.arena.defender and owl.arena.way_out[point] != 0


@kernel
def has_room(owl: Owl) -> bool:
    return owl.edge_count + POINTS < MAX_EDGES


@kernel
def _add_edge(owl: Owl, move: int, prior: float, motive: int) -> None:
    edge = owl.edges[owl.edge_count]
    edge.move, edge.prior, edge.motive = move, prior, motive
    owl.edge_count += 1


@kernel
def _close_list(owl: Owl, node: OwlNode, first: int) -> None:
    """Add the ko and the pass, and make the edges from `first` on the node's own."""
    board, total = owl.board, 0.0
    for index in range(first, owl.edge_count):
        total += owl.edges[index].prior
    for index in range(first, owl.edge_count):
        owl.edges[index].prior /= total
    in_ko = board.ko != NO_POINT and owl.arena.distance[board.ko] <= FARTHEST
    if in_ko and rights_after(board, node.rights, board.ko) != REFUSED:
        _add_edge(owl, board.ko, RETAKE_SHARE, Motive.RETAKES)
    # An attacker gains nothing by waiting, unless a ko ban lapses.
    if in_ko or board.to_play == owl.arena.defender:
        _add_edge(owl, PASS, PASS_SHARE * (1 + 9 * in_ko), Motive.WAITS)
    for old in range(node.first_edge, node.first_edge + node.edge_count):
        for new in range(first, owl.edge_count):
            was, edge = owl.edges[old], owl.edges[new]
            if edge.move == was.move:
                edge.child, edge.visits = was.child, was.visits
                edge.rave_visits, edge.rave_total = was.rave_visits, was.rave_total
    node.first_edge, node.edge_count = first, owl.edge_count - first


@kernel
def list_moves_by_shape(owl: Owl, policy: Policy, node: OwlNode) -> None:
    """Every move in the arena, as the playout that has just begun would rate it."""
    state, arena, first = owl.playout, owl.arena, owl.edge_count
    odds = state.odds[node.to_play - 1]
    next_move(state, policy)  # for the bonuses that it works out
    for index in range(arena.point_count):
        point, prior = arena.points[index], LEAST_SHAPE
        if arena.open_to[point] & node.to_play and _is_sensible(owl, point):
            if odds.strength[point] != BARRED:
                strength = odds.strength[point] + state.bonus[point] - AVERAGE
                prior += math.exp(strength / (UNIT * SHAPE_TEMPERATURE))
            _add_edge(owl, point, prior, Motive.RUNS if is_escaping(owl, point) else Motive.SHAPE)
    _close_list(owl, node, first)


@kernel
def rate_by_network(owl: Owl, node: OwlNode) -> None:
    """Fill in `owl.merit` and `owl.motive` from the network's last pass."""
    forward, last = owl.forward, earlier_move(owl.board, 0)
    total, near = 0.0, 0
    for point in range(POINTS):
        owl.merit[point], owl.motive[point] = 0, Motive.POLICY
    for point in range(point_at(0, 0), point_at(owl.board.width - 1, owl.board.width)):
        away = owl.arena.distance[point]
        if last != PASS:
            away = min(away, distance(point, last) + 1)
        closed = node.to_play == owl.arena.defender and owl.arena.hostile[point] != 0
        if away <= FARTHEST and not closed and _is_sensible(owl, point):
            logit = forward.strong[point] * (1 - HUMAN_SHARE) + forward.human[point] * HUMAN_SHARE
            logit = logit / TEMPERATURE - FADING * max(0, away - CLOSE)
            owl.merit[point] = math.exp(min(max(logit, -40.0), 40.0))
            total += owl.merit[point]
            near += owl.arena.distance[point] <= CLOSE
    for point in range(POINTS):
        if owl.merit[point]:
            owl.merit[point] /= total
            if owl.arena.distance[point] <= CLOSE:
                owl.merit[point] += EVEN_SHARE / near
            if is_escaping(owl, point):
                owl.merit[point] *= ESCAPE_DISCOUNT if owl.rules.escape_last else 1.0
                owl.motive[point] = Motive.RUNS
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = owl.edges[index]
        if owl.merit[edge.move]:
            owl.merit[edge.move] += PLAYOUTS_SHARE * edge.visits / (node.visits + 10)


@kernel
def _take_best(owl: Owl, only_escaping: bool) -> int:
    """List the best rated move that is left, and return its motive, or 0."""
    best = PASS
    for point in range(POINTS):
        if owl.merit[point] > owl.merit[best] and (not only_escaping or is_escaping(owl, point)):
            best = point
    if best == PASS:
        return 0
    _add_edge(owl, best, owl.merit[best], owl.motive[best])
    owl.merit[best] = 0
    return owl.motive[best]


@kernel
def list_best_moves(owl: Owl, node: OwlNode) -> None:
    """The best by `owl.merit`, up to the limit, and one escaping move even beyond it."""
    first, runs = owl.edge_count, False
    for _ in range(MOVE_LIMIT):
        runs |= _take_best(owl, False) == Motive.RUNS
    if owl.rules.escape_always and not runs:
        _take_best(owl, True)
    _close_list(owl, node, first)
