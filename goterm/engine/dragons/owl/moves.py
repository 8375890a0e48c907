"""The moves that owl reading tries in a position, and how much it expects of each."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.owl.arena import Arena
from goterm.engine.network.network import Evaluation

Priors = NDArray[np.float64]

MOVE_LIMIT = 10
HUMAN_SHARE = 0.3  # of a move's logit comes from the human policy; the rest from the teacher's
TEMPERATURE = 1.2
CLOSE, FARTHEST = 2, 5  # steps from the dragon or from the last move
FADING = 0.5  # taken from a move's logit for each step beyond the close ones
ESCAPE_DISCOUNT = 0.7  # on the prior of an escaping move, to put it after the eye moves
SOLVER_SHARE = 0.35  # of the priors
FLATTENING = 0.7  # the power of the solver's visits


class Candidate(NamedTuple):
    vertex: Vertex | None
    prior: float
    liking: float  # the network's prior alone


def network_priors(arena: Arena, position: Position, seen: Evaluation) -> Priors:
    """The network's moves near the fight. The last move counts as near, so a chase can go on."""
    away, last = arena.distance, position.last_move
    if last and last.vertex:
        rows, columns = np.indices(away.shape)
        away = np.minimum(away, abs(rows - last.vertex.row) + abs(columns - last.vertex.column) + 1)
    odds = (seen.policy**HUMAN_SHARE * seen.teacher ** (1 - HUMAN_SHARE)) ** (1 / TEMPERATURE)
    odds *= np.exp(-FADING * np.maximum(away - CLOSE, 0)) * (away <= FARTHEST)
    return np.asarray(odds / (odds.sum() or 1))


def best_moves(
    arena: Arena,
    position: Position,
    priors: Priors,
    solvers: Mapping[Vertex | None, float],
    eyes_first: bool,
) -> list[Candidate]:
    """Legal moves, the best first. Only the defender may pass, as it has to in a seki."""
    total = sum(visits**FLATTENING for visits in solvers.values())
    moves: dict[Vertex | None, float] = {}
    for move, visits in solvers.items():
        if priors[move] if move else position.to_play is arena.defender:
            moves[move] = SOLVER_SHARE * visits**FLATTENING / total
    for move in {*likeliest(priors), *filter(None, moves)}:
        moves[move] = moves.get(move, 0.0) + (1 - SOLVER_SHARE) * float(priors[move])
        if eyes_first and position.to_play is arena.defender and arena.ways_out[move]:
            moves[move] *= ESCAPE_DISCOUNT
    best = sorted(moves, key=moves.__getitem__, reverse=True)[:MOVE_LIMIT]
    return [Candidate(move, moves[move], float(priors[move]) if move else 0.0) for move in best]


def likeliest(priors: Priors) -> list[Vertex]:
    best = np.argsort(-priors, axis=None, kind="stable")[:MOVE_LIMIT].tolist()
    return [Vertex(*divmod(index, len(priors))) for index in best if priors.flat[index]]
