"""Evaluating one node by the network and by its eyes. Either may settle it."""

from goterm.engine.board.board import earlier_move, liberties, touches
from goterm.engine.board.points import BLACK, NO_POINT, POINTS, opponent
from goterm.engine.dragons.eyes.shelter import find_shelter, measure_space
from goterm.engine.dragons.owl.moves import list_best_moves, rate_by_network
from goterm.engine.dragons.owl.state import (
    Fate,
    Motive,
    Owl,
    OwlNode,
    after_threats,
    ko_master,
    value_of,
)
from goterm.engine.network.features import SYMMETRIES
from goterm.engine.network.forward import NetworkWeights, run_network
from goterm.engine.tactics.outcome import BAD_KO, ESCAPE, GOOD_KO, LOSS, WIN
from goterm.jit.kernel import kernel

# Eyes and escape end a line only if the network and the playouts do not object.
SURE_OF_EYES = 0.9
SURE_OF_ESCAPE = 0.7
SURE_OF_PRISONER = 0.5
PLAYOUTS_TO_BE_SURE = 24

EYE_HORIZON = 2  # eyes are not evaluated after more escaping moves than this
ESCAPE_LIMIT = 3  # and after more than this, the dragon has escaped
SCEPTICISM = 1.5  # the power of the network's chance of life, which is too hopeful
VITAL_MERIT = 0.1


@kernel
def settle(owl: Owl, node: OwlNode, result: int, fate: int) -> None:
    """End a line. A ko master wins no more than a bad ko."""
    node.played = node.judged = after_threats(owl, node, value_of(result))
    if ko_master(node) == owl.arena.defender:
        result = min(result, BAD_KO)
    elif ko_master(node):
        result = max(result, GOOD_KO)
    node.result, node.fate = result, fate


@kernel
def settle_by_fate(owl: Owl, node: OwlNode, fate: int) -> None:
    settle(owl, node, LOSS if fate == Fate.CAPTURED else WIN, fate)


@kernel
def _count_eyes(owl: Owl, sign: int) -> int:
    """The target's own sure eyes. The vital points of all spaces near it gain merit."""
    board, arena, eyes = owl.board, owl.arena, owl.eyes
    for point in range(POINTS):
        enemy = board.colour[point] == opponent(arena.defender)
        owl.dead[point] = enemy and sign * owl.forward.ownership[point] > SURE_OF_PRISONER
    find_shelter(board, arena.defender, owl.dead, eyes)
    space, sure = eyes.space, 0
    for seed in range(POINTS):
        if arena.distance[seed] <= 1 and measure_space(board, eyes, seed):
            own = False
            for index in range(space.start, space.end):
                own |= touches(board, eyes.points[index], board.head[arena.target])
            sure += space.least * own
            vital = space.defence if board.to_play == arena.defender else space.attack
            if vital != NO_POINT and owl.merit[vital]:
                owl.merit[vital] += VITAL_MERIT
                owl.motive[vital] = Motive.VITAL
    return sure


@kernel
def judge(owl: Owl, weights: NetworkWeights, node: OwlNode) -> None:
    """Give the node the network's value and a new list of moves, or settle it."""
    board, arena, rules = owl.board, owl.arena, owl.rules
    for age in range(len(owl.recent)):
        owl.recent[age] = earlier_move(board, age)
    run_network(weights, board, owl.recent, owl.judgements % SYMMETRIES, owl.forward)
    owl.judgements += 1
    sign, ownership = 1 if arena.defender == BLACK else -1, 0.0
    for index in range(arena.stone_count):
        ownership += sign * owl.forward.ownership[arena.stones[index]] / arena.stone_count
    chance = max(0.0, (1 + ownership) / 2) ** SCEPTICISM
    node.network_value = node.judged = after_threats(owl, node, chance)
    rate_by_network(owl, node)
    may_end = board.depth > 0 and liberties(board, arena.target) > 2
    is_far_out = rules.escape_limit and node.escapes > ESCAPE_LIMIT
    if is_far_out and may_end and chance > SURE_OF_ESCAPE:
        settle(owl, node, ESCAPE, Fate.ESCAPED)
        return
    is_running = rules.escape_skips_eyes and node.escapes > EYE_HORIZON
    if not is_running and _count_eyes(owl, sign) >= 2 and may_end:
        sure = after_threats(owl, node, SURE_OF_EYES)
        if chance > SURE_OF_EYES and node.visits > PLAYOUTS_TO_BE_SURE and node.played > sure:
            settle(owl, node, WIN, Fate.EYES)
            return
    list_best_moves(owl, node)
