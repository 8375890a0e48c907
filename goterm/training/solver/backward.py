"""The gradient of the policy's loss: cross-entropy for the move, and squared error for the costs."""

import math
from typing import Annotated

from goterm.engine.solver.policy.features import MAX_STRINGS, PER_POINT, Features
from goterm.engine.solver.policy.forward import (
    LAYERS,
    OUTPUTS,
    PASS_LOGIT,
    POOLING,
    Activations,
    Layer,
    PolicyWeights,
    Stage,
    mix,
    run_policy,
    side_of,
    sum_of_four,
    sum_over_strings,
)
from goterm.engine.solver.state import PASS
from goterm.jit.channels import WIDTH, Channels, spread, total, where_larger
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Array, Float32s, Record
from goterm.training.solver.samples import Sample, SampleStore, unpack

COST_WEIGHT = 0.04


class Backward(Record):
    """Each `error` is the loss's derivative by the activation of that name."""

    activations: Activations
    errors: Stage  # only its `points`, by those after a layer
    mixing: Stage  # its `points` are the errors by what was mixed
    string_errors: Annotated[Array[Channels], MAX_STRINGS + 1]
    transposed: Annotated[Array[Channels], LAYERS * WIDTH]
    output_errors: Annotated[Float32s, OUTPUTS]
    features: Features
    moves: float  # the sums below are over so much weight of moves
    move_loss: float
    moves_right: float
    costs: float
    cost_loss: float


@kernel
def _move_errors(work: Backward, sample: Sample) -> None:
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
        work.moves += weight
        work.move_loss -= weight * math.log(logits[wanted] / whole + 1e-30)
        work.moves_right += weight * (wanted == best)
    for place in range(features.point_count + 1):
        logits[place] = weight * (logits[place] / whole - (place == wanted))
    work.output_errors[PASS_LOGIT] = logits[0]


@kernel
def _heads(weights: PolicyWeights, slope: PolicyWeights, work: Backward, sample: Sample) -> None:
    seen, zero = work.activations, spread(0.0)
    _move_errors(work, sample)
    for aim in range(2):
        miss = seen.outputs[aim] - sample.costs[aim] if sample.costs[aim] >= 0 else 0.0
        work.costs += sample.costs[aim] >= 0
        work.cost_loss += miss * miss
        work.output_errors[aim] = 2 * COST_WEIGHT * miss
    summary = zero
    for output in range(OUTPUTS):
        error = spread(work.output_errors[output])
        slope.output_bias[output] += work.output_errors[output]
        slope.outputs[output] += error * seen.summary
        summary += error * weights.outputs[output]
    summary = where_larger(seen.summary, zero, summary)
    slope.summary_bias += summary
    pooled = work.string_errors
    for row in range(2 * WIDTH):
        part, channel = row // WIDTH, row % WIDTH
        slope.summary[row] += spread(seen.pooled[part].values[channel]) * summary
        pooled[part].values[channel] = total(weights.summary[row] * summary)
    points, nearly_peak = seen.stages[LAYERS].points, seen.pooled[1] * spread(1 - 1e-6)
    for place in range(1, work.features.point_count + 1):
        error = spread(seen.logits[place])
        slope.move[sample.mover] += error * points[place]
        shared = pooled[0] * spread(POOLING) + where_larger(points[place], nearly_peak, pooled[1])
        work.errors.points[place] = shared + error * weights.move[sample.mover]


@kernel
def _layer(layer: Layer, slope: Layer, work: Backward, depth: int) -> None:
    features, seen, errors, mixed = work.features, work.activations, work.errors, work.mixing.points
    stage, count = seen.stages[depth], work.features.point_count
    all_points = all_errors = spread(0.0)
    for place in range(1, count + 1):
        point, near = stage.points[place], features.points[place].neighbours
        error = where_larger(seen.stages[depth + 1].points[place], point, errors.points[place])
        errors.mixed[place], back = error, spread(0.0)
        slope.bias += error
        for channel in range(WIDTH):
            weight = work.transposed[depth * WIDTH + channel]
            back += spread(errors.mixed[place].values[channel]) * weight
            slope.matrix[channel] += spread(stage.mixed[place].values[channel]) * error
        mixed[place] = back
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
    for row in range(LAYERS * WIDTH):
        for channel in range(WIDTH):
            value = weights.layers[row // WIDTH].matrix[channel].values[row % WIDTH]
            work.transposed[row].values[channel] = value
    for index in range(len(samples)):
        unpack(store, samples[index], features)
        run_policy(weights, features, samples[index].mover, work.activations)
        _heads(weights, slope, work, samples[index])
        for depth in range(LAYERS - 1, -1, -1):
            _layer(weights.layers[depth], slope.layers[depth], work, depth)
        for place in range(1, features.point_count + 1):
            slope.embeddings[features.game] += errors[place]
            for feature in range(PER_POINT):
                slope.embeddings[features.points[place].rows[feature]] += errors[place]
        for link in range(features.link_count):
            row = features.string_rows[features.link_strings[link]]
            slope.embeddings[row] += errors[features.link_points[link]]
