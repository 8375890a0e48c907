"""The gradient of the tactical network's loss: cross-entropy for the move and for the winner."""

import math
from typing import Annotated

from goterm.engine.board.board import Board
from goterm.engine.board.convert import set_up
from goterm.engine.board.points import PASS
from goterm.engine.tactics.choices import Choices
from goterm.engine.tactics.fight import Fight, set_fight, survey
from goterm.engine.tactics.policy.features import (
    MAX_STRINGS,
    PER_FIGHT,
    PER_POINT,
    ROLES,
    Features,
    describe,
)
from goterm.engine.tactics.policy.forward import (
    LAYERS,
    ODDS,
    PASS_LOGIT,
    POOLING,
    Activations,
    Layer,
    Stage,
    Tower,
    Weights,
    list_choices,
    mix,
    run_network,
    sum_over_strings,
)
from goterm.engine.tactics.reasons import Why
from goterm.jit.channels import WIDTH, Channels, products, spread, sum_of_four, total, where_larger
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Array, Record
from goterm.training.tactics.samples import Sample

SMOOTHING = 0.02  # of a move's label is spread over all moves, so that none is ever out of reach
WINNER_WEIGHT = 0.7
SPARE_DEPTH = 3  # since the search lowers the cost of some moves


class Losses(Record):
    """Sums over so many moves, and so many chances."""

    moves: float
    move_loss: float
    moves_right: float
    chances: float
    chance_loss: float


class Backward(Record):
    """Each `error` is the loss's derivative by the activation of that name."""

    errors: Stage  # only its `points`, by those after a layer
    mixing: Stage  # its `points` are the errors by what was mixed
    string_errors: Annotated[Array[Channels], MAX_STRINGS + 1]
    transposed: Annotated[Array[Tower], ROLES]  # only their matrices
    activations: Activations
    features: Features
    choices: Choices
    board: Board
    fight: Fight
    losses: Annotated[Array[Losses], ROLES // 2]  # by goal


@kernel
def _directness(motive: int) -> float:
    """Where several moves work, this tips the network towards the one that gets on with it."""
    if motive == Why.WAITS:
        return 0.5
    if motive == Why.NEARBY or motive == Why.HELPS_NEIGHBOUR:
        return 0.7
    return 1.2 if motive == Why.TAKES_LIBERTY else 1.0


@kernel
def _move_errors(work: Backward, sample: Sample, losses: Losses) -> None:
    """Replaces the logits with their errors.

    Only the moves that the reading could afford compete with the label. Otherwise a move that is
    thought unlikely would never be tried, and so be thought less likely still.
    """
    features, seen, choices = work.features, work.activations, work.choices
    list_choices(features, seen, choices)
    rivals = 0  # a bit for each place
    for index in range(choices.count):
        is_affordable = choices.cost[index] + choices.doubt <= sample.depth + SPARE_DEPTH
        rivals |= (is_affordable or index == 0) << features.window.place[choices.point[index]]
    wanted = features.window.place[max(sample.move, PASS)]
    label = features.points[wanted]
    is_known = sample.move_weight > 0 and sample.move == label.move and label.motive > 0
    rivals = (rivals | 1 << wanted) * is_known
    logits, top, whole, count = seen.logits, 0.0, 0.0, 0
    for place in range(features.point_count + 1):
        is_rival = rivals >> place & 1
        logits[place] = math.exp(logits[place] - seen.normaliser) + 1e-20 if is_rival else 0.0
        top, whole, count = max(top, logits[place]), whole + logits[place], count + is_rival
    if not is_known:
        return
    weight = sample.move_weight * _directness(label.motive)
    losses.moves += weight
    losses.moves_right += weight * (logits[wanted] == top)
    for place in range(features.point_count + 1):
        if rivals >> place & 1:
            share = SMOOTHING / count + (1 - SMOOTHING) * (place == wanted)
            losses.move_loss -= weight * share * math.log(logits[place] / whole)
            logits[place] = weight * (logits[place] / whole - share)


@kernel
def _head(tower: Tower, slope: Tower, work: Backward, sample: Sample) -> None:
    """Sets the errors by the points after the last layer."""
    seen, zero, losses = work.activations, spread(0.0), work.losses[sample.goal]
    _move_errors(work, sample, losses)
    weight, chance = sample.chance_weight, sample.chance
    losses.chances += weight
    losses.chance_loss += weight * (math.log(1.0 + math.exp(seen.odds)) - chance * seen.odds)
    miss = WINNER_WEIGHT * weight * (1.0 / (1.0 + math.exp(-seen.odds)) - chance)
    by_pass, by_odds = spread(seen.logits[0]), spread(miss)
    slope.outputs[PASS_LOGIT] += by_pass * seen.summary
    slope.outputs[ODDS] += by_odds * seen.summary
    summary = by_pass * tower.outputs[PASS_LOGIT] + by_odds * tower.outputs[ODDS]
    summary = where_larger(seen.summary, zero, summary)
    slope.summary_bias += summary
    pooled, points = work.string_errors, seen.stages[LAYERS].points
    for row in range(2 * WIDTH):
        part, channel = row // WIDTH, row % WIDTH
        slope.summary[row] += spread(seen.pooled[part].values[channel]) * summary
        pooled[part].values[channel] = total(tower.summary[row] * summary)
    nearly_peak = seen.pooled[1] * spread(1 - 1e-6)
    for place in range(1, work.features.point_count + 1):
        error = spread(seen.logits[place])
        slope.move += error * points[place]
        shared = pooled[0] * spread(POOLING) + where_larger(points[place], nearly_peak, pooled[1])
        work.errors.points[place] = shared + error * tower.move


@kernel
def _matrix(transposed: Layer, slope: Layer, work: Backward, stage: Stage) -> None:
    """From the errors after a layer to those by what was mixed."""
    errors, count, zero = work.errors.points, work.features.point_count, spread(0.0)
    for place in range(1, count + 1, 2):
        one, other = products(transposed.matrix, errors, place)
        work.mixing.points[place] = where_larger(stage.mixed[place], zero, one)
        work.mixing.points[place + 1] = where_larger(stage.mixed[place + 1], zero, other)
    for row in range(0, WIDTH, 2):
        one = other = zero
        for place in range(1, count + 1):
            one += spread(stage.mixed[place].values[row]) * errors[place]
            other += spread(stage.mixed[place].values[row + 1]) * errors[place]
        slope.matrix[row] += one
        slope.matrix[row + 1] += other


@kernel
def _mixing(layer: Layer, slope: Layer, work: Backward, stage: Stage) -> None:
    """From the errors by what was mixed to those before the layer."""
    features, seen, mixed = work.features, work.activations, work.mixing.points
    points = errors = own = sides = corners = spread(0.0)
    for place in range(1, features.point_count + 1):
        near = features.points[place].neighbours
        own += mixed[place] * stage.points[place]
        sides += mixed[place] * sum_of_four(stage.points, near, 0)
        corners += mixed[place] * sum_of_four(stage.points, near, 4)
        points, errors = points + stage.points[place], errors + mixed[place]
    slope.own += own
    slope.sides += sides
    slope.corners += corners
    slope.bias += errors
    slope.window += points * errors * spread(POOLING)
    sum_over_strings(features, stage.points, seen.strings)
    sum_over_strings(features, mixed, work.string_errors)
    for number in range(1, features.string_count + 1):
        product = seen.strings[number] * work.string_errors[number]
        scale = spread(seen.string_scales[number])
        slope.strings[features.string_parties[number]] += product * scale
    mix(layer, features, seen, work.mixing)
    for place in range(1, features.point_count + 1):
        work.errors.points[place] += work.mixing.mixed[place]


@kernel
def _embeddings(slope: Weights, features: Features, errors: Array[Channels]) -> None:
    everywhere = spread(0.0)
    for place in range(1, features.point_count + 1):
        everywhere += errors[place]
        for feature in range(PER_POINT):
            slope.embeddings[features.points[place].rows[feature]] += errors[place]
    for feature in range(PER_FIGHT):
        slope.embeddings[features.fight_rows[feature]] += everywhere
    for link in range(features.link_count):
        row = features.string_rows[features.link_strings[link]]
        slope.embeddings[row] += errors[features.link_points[link]]


@entry_point
def add_gradient(weights: Weights, slope: Weights, samples: Array[Sample], work: Backward) -> None:
    for role in range(ROLES):
        for depth in range(LAYERS):
            layer, turned = weights.towers[role].layers[depth], work.transposed[role].layers[depth]
            for row in range(WIDTH):
                for column in range(WIDTH):
                    turned.matrix[row].values[column] = layer.matrix[column].values[row]
    board, fight, features = work.board, work.fight, work.features
    for index in range(len(samples)):
        sample = samples[index]
        set_up(board, sample.width, sample.contents, sample.to_play, sample.ko)
        set_fight(fight, board, sample.goal, sample.first, sample.second)
        survey(fight, board)
        describe(features, fight, board, sample.rights)
        run_network(weights, features, work.activations)
        tower, slopes = weights.towers[features.role], slope.towers[features.role]
        _head(tower, slopes, work, sample)
        for depth in range(LAYERS - 1, -1, -1):
            stage = work.activations.stages[depth]
            _matrix(work.transposed[features.role].layers[depth], slopes.layers[depth], work, stage)
            _mixing(tower.layers[depth], slopes.layers[depth], work, stage)
        _embeddings(slope, features, work.errors.points)
