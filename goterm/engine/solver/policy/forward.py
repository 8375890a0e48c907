"""The network's forward pass.

Each layer mixes a point's channels with those of its neighbours, of the other liberties of its
strings and of the whole window, one weight for each channel. It adds what two matrices make of
that. The quick head reads the first few layers, for cheap nodes, and the deep one reads them all.
"""

import math
from typing import Annotated

from goterm.engine.solver.policy.features import (
    MAX_POINTS,
    MAX_STRINGS,
    PER_POINT,
    ROWS,
    STRINGS,
    TARGET,
    Features,
)
from goterm.jit.channels import WIDTH, Channels, larger, products, spread, sum_of_four, total
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Float32s, Record

LAYERS, QUICK_LAYERS = 10, 3
QUICK, DEEP = range(2)
POOLING = 0.1  # what a sum over the window is scaled by
DEFENDERS_COST, ATTACKERS_COST, PASS_LOGIT, DEFENDERS_ODDS, OUTPUTS = range(5)
FIRST_DEFENDING_ROW = STRINGS + 4 * TARGET


class Layer(Record):
    own: Channels
    sides: Channels
    corners: Channels
    strings: Annotated[Array[Channels], 2]  # the attacker's, then the defender's
    window: Channels
    bias: Channels
    first: Annotated[Array[Channels], WIDTH]
    second: Annotated[Array[Channels], WIDTH]


class Head(Record):
    move: Annotated[Array[Channels], 2]  # for each side to move
    summary: Annotated[Array[Channels], 2 * WIDTH]  # from the channels' sums and maxima
    summary_bias: Channels
    outputs: Annotated[Array[Channels], OUTPUTS]
    output_bias: Annotated[Float32s, WIDTH]


class PolicyWeights(Record):
    embeddings: Annotated[Array[Channels], ROWS]
    layers: Annotated[Array[Layer], LAYERS]
    heads: Annotated[Array[Head], 2]


class Stage(Record):
    """What goes into one layer. Place 0 stays zero, for a neighbour out of the window."""

    points: Annotated[Array[Channels], MAX_POINTS + 2]
    mixed: Annotated[Array[Channels], MAX_POINTS + 2]
    hidden: Annotated[Array[Channels], MAX_POINTS + 2]


class Activations(Record):
    stages: Annotated[Array[Stage], LAYERS + 1]
    strings: Annotated[Array[Channels], MAX_STRINGS + 1]
    pooled: Annotated[Array[Channels], 2]
    summary: Channels
    string_scales: Annotated[Float32s, MAX_STRINGS + 1]
    logits: Annotated[Float32s, MAX_POINTS + 1]
    outputs: Annotated[Float32s, OUTPUTS]  # logarithms: a cost is of the nodes to a proof


@kernel(inline=True)
def _embed(weights: PolicyWeights, features: Features, work: Activations) -> None:
    points = work.stages[0].points
    for place in range(1, features.point_count + 1):
        channels = weights.embeddings[features.game] + spread(0.0)
        for feature in range(PER_POINT):
            channels += weights.embeddings[features.points[place].rows[feature]]
        points[place] = channels
    for number in range(features.string_count + 1):
        work.string_scales[number] = 0.0
    for link in range(features.link_count):
        number = features.link_strings[link]
        points[features.link_points[link]] += weights.embeddings[features.string_rows[number]]
        work.string_scales[number] += 1.0
    for number in range(features.string_count + 1):
        work.string_scales[number] = 1.0 / math.sqrt(max(work.string_scales[number], 1.0))


@kernel(inline=True)
def side_of(features: Features, number: int) -> int:
    return 1 if features.string_rows[number] >= FIRST_DEFENDING_ROW else 0


@kernel(inline=True)
def sum_over_strings(features: Features, points: Array[Channels], sums: Array[Channels]) -> None:
    for number in range(1, features.string_count + 1):
        sums[number] = spread(0.0)
    for link in range(features.link_count):
        sums[features.link_strings[link]] += points[features.link_points[link]]


@kernel(inline=True)
def mix(layer: Layer, features: Features, work: Activations, stage: Stage) -> None:
    """From `stage.points` to `stage.mixed`. The mixing is symmetric, so it is its own transpose."""
    points, everywhere = stage.points, spread(0.0)
    for place in range(1, features.point_count + 1):
        everywhere += points[place]
    everywhere *= layer.window * spread(POOLING)
    for place in range(1, features.point_count + 1):
        near = features.points[place].neighbours
        mixed = everywhere + points[place] * layer.own + sum_of_four(points, near, 0) * layer.sides
        stage.mixed[place] = mixed + sum_of_four(points, near, 4) * layer.corners
    sum_over_strings(features, points, work.strings)
    for number in range(1, features.string_count + 1):
        scale = spread(work.string_scales[number])
        work.strings[number] *= layer.strings[side_of(features, number)] * scale
    for link in range(features.link_count):
        stage.mixed[features.link_points[link]] += work.strings[features.link_strings[link]]


@kernel(inline=True)
def _transform(layer: Layer, count: int, stage: Stage, following: Stage) -> None:
    zero = stage.points[count + 1] = stage.mixed[count + 1] = spread(0.0)
    for place in range(1, count + 1, 2):
        one, other = products(layer.first, stage.mixed, place)
        stage.hidden[place] = larger(one + layer.bias, zero)
        stage.hidden[place + 1] = larger(other + layer.bias, zero)
    for place in range(1, count + 1, 2):
        one, other = products(layer.second, stage.hidden, place)
        following.points[place] = stage.points[place] + one
        following.points[place + 1] = stage.points[place + 1] + other


@kernel
def run_policy(
    weights: PolicyWeights, features: Features, mover: int, head: int, work: Activations
) -> None:
    _embed(weights, features, work)
    layers = LAYERS if head == DEEP else QUICK_LAYERS
    for depth in range(layers):
        layer, stage = weights.layers[depth], work.stages[depth]
        mix(layer, features, work, stage)
        _transform(layer, features.point_count, stage, work.stages[depth + 1])
    run_head(weights.heads[head], features, mover, work.stages[layers].points, work)


@kernel
def run_head(
    head: Head, features: Features, mover: int, points: Array[Channels], work: Activations
) -> None:
    sums = peaks = spread(0.0)
    for place in range(1, features.point_count + 1):
        work.logits[place] = total(points[place] * head.move[mover])
        sums, peaks = sums + points[place], larger(peaks, points[place])
    work.pooled[0], work.pooled[1] = sums * spread(POOLING), peaks
    summary = head.summary_bias + spread(0.0)
    for channel in range(WIDTH):
        summary += spread(work.pooled[0].values[channel]) * head.summary[channel]
        summary += spread(work.pooled[1].values[channel]) * head.summary[WIDTH + channel]
    work.summary = summary = larger(summary, spread(0.0))
    for output in range(OUTPUTS):
        bias = head.output_bias[output]
        work.outputs[output] = total(summary * head.outputs[output]) + bias
