"""The gradient of the policy's loss: cross-entropy for the move and the winner, and squared error
for the costs."""

import math
from typing import Annotated

from goterm.engine.solver.policy.features import MAX_STRINGS, PER_POINT, Features
from goterm.engine.solver.policy.forward import (
    DEEP,
    DEFENDERS_ODDS,
    LAYERS,
    OUTPUTS,
    PASS_LOGIT,
    POOLING,
    QUICK,
    QUICK_LAYERS,
    Activations,
    Head,
    Layer,
    PolicyWeights,
    Stage,
    mix,
    run_head,
    run_policy,
    side_of,
    sum_over_strings,
)
from goterm.engine.solver.state import PASS
from goterm.jit.channels import WIDTH, Channels, products, spread, sum_of_four, total, where_larger
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Array, Float32s, Record
from goterm.training.solver.samples import Sample, SampleStore, unpack

COST_WEIGHT = 0.025


class Losses(Record):
    """Sums over so much weight of moves, and so many costs and chances."""

    moves: float
    move_loss: float
    moves_right: float
    costs: float
    cost_loss: float
    chances: float
    chance_loss: float


class Backward(Record):
    """Each `error` is the loss's derivative by the activation of that name."""

    activations: Activations
    errors: Stage  # only its `points`, by those after a layer
    mixing: Stage  # its `points` are the errors by what was mixed
    string_errors: Annotated[Array[Channels], MAX_STRINGS + 1]
    transposed: Annotated[Array[Layer], LAYERS]  # only their matrices
    output_errors: Annotated[Float32s, OUTPUTS]
    features: Features
    losses: Annotated[Array[Losses], 2]  # of each head


@kernel
def _move_errors(work: Backward, sample: Sample, losses: Losses) -> None:
    """Replaces the logits with their errors. The pass has place 0."""
    features, logits = work.features, work.activations.logits
    logits[0], wanted, best = work.activations.outputs[PASS_LOGIT], -1, 0
    for place in range(features.point_count + 1):
        if sample.move == (features.points[place].move if place else PASS):
            wanted = place
        best = place if logits[place] > logits[best] else best
    weight, top, whole = sample.move_weight * (wanted >= 0), logits[best], 0.0
    for place in range(features.point_count + 1):
        logits[place] = math.exp(logits[place] - top)
        whole += logits[place]
    if weight:
        losses.moves += weight
        losses.move_loss -= weight * math.log(logits[wanted] / whole + 1e-30)
        losses.moves_right += weight * (wanted == best)
    for place in range(features.point_count + 1):
        logits[place] = weight * (logits[place] / whole - (place == wanted))
    work.output_errors[PASS_LOGIT] = logits[0]


@kernel
def _head(
    head: Head, slope: Head, work: Backward, sample: Sample, points: Array[Channels], losses: Losses
) -> None:
    """Adds to the errors by `points`, on which the head has just been run."""
    seen, zero = work.activations, spread(0.0)
    _move_errors(work, sample, losses)
    for aim in range(2):
        miss = seen.outputs[aim] - sample.costs[aim] if sample.costs[aim] >= 0 else 0.0
        losses.costs += sample.costs[aim] >= 0
        losses.cost_loss += miss * miss
        work.output_errors[aim] = 2 * COST_WEIGHT * miss
    odds, work.output_errors[DEFENDERS_ODDS] = seen.outputs[DEFENDERS_ODDS], 0.0
    if sample.chance >= 0:
        losses.chances += 1
        losses.chance_loss += math.log(1.0 + math.exp(odds)) - sample.chance * odds
        work.output_errors[DEFENDERS_ODDS] = 1.0 / (1.0 + math.exp(-odds)) - sample.chance
    summary = zero
    for output in range(OUTPUTS):
        error = spread(work.output_errors[output])
        slope.output_bias[output] += work.output_errors[output]
        slope.outputs[output] += error * seen.summary
        summary += error * head.outputs[output]
    summary = where_larger(seen.summary, zero, summary)
    slope.summary_bias += summary
    pooled = work.string_errors
    for row in range(2 * WIDTH):
        part, channel = row // WIDTH, row % WIDTH
        slope.summary[row] += spread(seen.pooled[part].values[channel]) * summary
        pooled[part].values[channel] = total(head.summary[row] * summary)
    nearly_peak = seen.pooled[1] * spread(1 - 1e-6)
    for place in range(1, work.features.point_count + 1):
        error = spread(seen.logits[place])
        slope.move[sample.mover] += error * points[place]
        shared = pooled[0] * spread(POOLING) + where_larger(points[place], nearly_peak, pooled[1])
        work.errors.points[place] += shared + error * head.move[sample.mover]


@kernel
def _add_outer_products(
    slope: Array[Channels], inputs: Array[Channels], errors: Array[Channels], count: int
) -> None:
    """Two rows at a time, whose sums stay in registers."""
    for row in range(0, WIDTH, 2):
        one = other = spread(0.0)
        for place in range(1, count + 1):
            one += spread(inputs[place].values[row]) * errors[place]
            other += spread(inputs[place].values[row + 1]) * errors[place]
        slope[row] += one
        slope[row + 1] += other


@kernel
def _matrices(slope: Layer, work: Backward, depth: int) -> None:
    """From the errors after a layer to those by what was mixed."""
    stage, errors, transposed = work.activations.stages[depth], work.errors, work.transposed[depth]
    count, zero = work.features.point_count, spread(0.0)
    for place in range(1, count + 1, 2):
        one, other = products(transposed.second, errors.points, place)
        errors.hidden[place] = where_larger(stage.hidden[place], zero, one)
        errors.hidden[place + 1] = where_larger(stage.hidden[place + 1], zero, other)
    for place in range(1, count + 1, 2):
        one, other = products(transposed.first, errors.hidden, place)
        work.mixing.points[place], work.mixing.points[place + 1] = one, other
    _add_outer_products(slope.second, stage.hidden, errors.points, count)
    _add_outer_products(slope.first, stage.mixed, errors.hidden, count)


@kernel
def _layer(layer: Layer, slope: Layer, work: Backward, depth: int) -> None:
    features, seen, errors, mixed = work.features, work.activations, work.errors, work.mixing.points
    stage, count = seen.stages[depth], features.point_count
    _matrices(slope, work, depth)
    all_points = all_errors = spread(0.0)
    for place in range(1, count + 1):
        point, near = stage.points[place], features.points[place].neighbours
        back = mixed[place] + spread(0.0)
        slope.bias += errors.hidden[place]
        slope.own += back * point
        slope.sides += back * sum_of_four(stage.points, near, 0)
        slope.corners += back * sum_of_four(stage.points, near, 4)
        all_points, all_errors = all_points + point, all_errors + back
    slope.window += all_points * all_errors * spread(POOLING)
    sum_over_strings(features, stage.points, seen.strings)
    sum_over_strings(features, mixed, work.string_errors)
    for number in range(1, features.string_count + 1):
        product = seen.strings[number] * work.string_errors[number]
        slope.strings[side_of(features, number)] += product * spread(seen.string_scales[number])
    mix(layer, features, seen, work.mixing)
    for place in range(1, count + 1):
        errors.points[place] += work.mixing.mixed[place]


@entry_point
def add_gradient(
    weights: PolicyWeights,
    slope: PolicyWeights,
    store: SampleStore,
    samples: Array[Sample],
    work: Backward,
) -> None:
    features, errors = work.features, work.errors.points
    for depth in range(LAYERS):
        layer, transposed = weights.layers[depth], work.transposed[depth]
        for row in range(WIDTH):
            for column in range(WIDTH):
                transposed.first[row].values[column] = layer.first[column].values[row]
                transposed.second[row].values[column] = layer.second[column].values[row]
    for index in range(len(samples)):
        sample, seen = samples[index], work.activations
        unpack(store, sample, features)
        run_policy(weights, features, sample.mover, DEEP, seen)
        for place in range(1, features.point_count + 1):
            errors[place] = spread(0.0)
        for depth in range(LAYERS, 0, -1):
            if depth in (LAYERS, QUICK_LAYERS):
                head, points = DEEP if depth == LAYERS else QUICK, seen.stages[depth].points
                run_head(weights.heads[head], features, sample.mover, points, seen)
                _head(
                    weights.heads[head], slope.heads[head], work, sample, points, work.losses[head]
                )
            _layer(weights.layers[depth - 1], slope.layers[depth - 1], work, depth - 1)
        for place in range(1, features.point_count + 1):
            slope.embeddings[features.game] += errors[place]
            for feature in range(PER_POINT):
                slope.embeddings[features.points[place].rows[feature]] += errors[place]
        for link in range(features.link_count):
            row = features.string_rows[features.link_strings[link]]
            slope.embeddings[row] += errors[features.link_points[link]]
