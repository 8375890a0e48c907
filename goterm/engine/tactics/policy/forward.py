"""The network's forward pass.

Each layer mixes a point's channels with those of its neighbours, of the other liberties of its
strings and of the whole window, one weight for each channel. It adds what a matrix makes of that.
"""

import math
from typing import Annotated

from goterm.engine.tactics.choices import DEAREST, Choices, add_choice
from goterm.engine.tactics.policy.features import (
    MAX_STRINGS,
    PER_FIGHT,
    PER_POINT,
    ROLES,
    ROWS,
    Features,
)
from goterm.engine.tactics.policy.window import MAX_POINTS
from goterm.jit.channels import WIDTH, Channels, larger, products, spread, sum_of_four, total
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Float32s, Record

LAYERS = 5
POOLING = 0.1  # what a sum over the window is scaled by
PASS_LOGIT, ODDS, OUTPUTS = range(3)
HALF_BITS = 2 / math.log(2)  # in a nat
TRUSTED_DOUBT, DOUBT_SHARE = 4, 0.31
TRUSTED_COST, COST_SHARE = 6, 0.55
RANK_COST = 8  # no move costs more than this, and 1.5 for each move that is likelier


class Layer(Record):
    own: Channels
    sides: Channels
    corners: Channels
    strings: Annotated[Array[Channels], 4]  # by party
    window: Channels
    bias: Channels
    matrix: Annotated[Array[Channels], WIDTH]


class Tower(Record):
    """The layers and the head that serve one role."""

    layers: Annotated[Array[Layer], LAYERS]
    move: Channels
    summary: Annotated[Array[Channels], 2 * WIDTH]  # from the channels' sums and maxima
    summary_bias: Channels
    outputs: Annotated[Array[Channels], OUTPUTS]


class Weights(Record):
    embeddings: Annotated[Array[Channels], ROWS]
    towers: Annotated[Array[Tower], ROLES]


class Stage(Record):
    """What goes into one layer. Place 0 stays zero, for a neighbour out of the window."""

    points: Annotated[Array[Channels], MAX_POINTS + 2]
    mixed: Annotated[Array[Channels], MAX_POINTS + 2]


class Activations(Record):
    stages: Annotated[Array[Stage], LAYERS + 1]
    strings: Annotated[Array[Channels], MAX_STRINGS + 1]
    pooled: Annotated[Array[Channels], 2]
    summary: Channels
    string_scales: Annotated[Float32s, MAX_STRINGS + 1]
    logits: Annotated[Float32s, MAX_POINTS + 1]
    normaliser: float  # the logarithm of the sum, over the moves that may be played
    odds: float  # the logarithm of those of the side to move


@kernel(inline=True)
def _embed(weights: Weights, features: Features, work: Activations) -> None:
    points, everywhere = work.stages[0].points, spread(0.0)
    for feature in range(PER_FIGHT):
        everywhere += weights.embeddings[features.fight_rows[feature]]
    for place in range(1, features.point_count + 1):
        channels = everywhere
        for feature in range(PER_POINT):
            channels += weights.embeddings[features.points[place].rows[feature]]
        points[place] = channels
    for number in range(features.string_count + 1):
        work.string_scales[number] = 0.0
    for link in range(features.link_count):
        number = features.link_strings[link]
        points[features.link_points[link]] += weights.embeddings[features.string_rows[number]]
        work.string_scales[number] += 1.0
    for number in range(1, features.string_count + 1):
        work.string_scales[number] = 1.0 / math.sqrt(work.string_scales[number])


@kernel(inline=True)
def sum_over_strings(features: Features, points: Array[Channels], sums: Array[Channels]) -> None:
    for number in range(1, features.string_count + 1):
        sums[number] = spread(0.0)
    for link in range(features.link_count):
        sums[features.link_strings[link]] += points[features.link_points[link]]


@kernel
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
        work.strings[number] *= layer.strings[features.string_parties[number]] * scale
    for link in range(features.link_count):
        stage.mixed[features.link_points[link]] += work.strings[features.link_strings[link]]


@kernel(inline=True)
def _transform(layer: Layer, count: int, stage: Stage, following: Stage) -> None:
    zero = stage.points[count + 1] = stage.mixed[count + 1] = spread(0.0)
    for place in range(1, count + 1):
        stage.mixed[place] = larger(stage.mixed[place] + layer.bias, zero)
    for place in range(1, count + 1, 2):
        one, other = products(layer.matrix, stage.mixed, place)
        following.points[place] = stage.points[place] + one
        following.points[place + 1] = stage.points[place + 1] + other


@kernel(inline=True)
def _run_head(tower: Tower, features: Features, work: Activations) -> None:
    points = work.stages[LAYERS].points
    sums = peaks = spread(0.0)
    for place in range(1, features.point_count + 1):
        work.logits[place] = total(points[place] * tower.move)
        sums, peaks = sums + points[place], larger(peaks, points[place])
    work.pooled[0], work.pooled[1] = sums * spread(POOLING), peaks
    of_sums = of_peaks = spread(0.0)
    for channel in range(WIDTH):
        of_sums += spread(work.pooled[0].values[channel]) * tower.summary[channel]
        of_peaks += spread(work.pooled[1].values[channel]) * tower.summary[WIDTH + channel]
    work.summary = summary = larger(of_sums + of_peaks + tower.summary_bias, spread(0.0))
    work.logits[0] = total(summary * tower.outputs[PASS_LOGIT])
    work.odds = total(summary * tower.outputs[ODDS])
    whole = 1e-300
    for place in range(features.point_count + 1):
        if features.points[place].motive:
            whole += math.exp(float(work.logits[place]))
    work.normaliser = math.log(whole)


@kernel
def run_network(weights: Weights, features: Features, work: Activations) -> None:
    tower = weights.towers[features.role]
    _embed(weights, features, work)
    for depth in range(LAYERS):
        layer, stage = tower.layers[depth], work.stages[depth]
        mix(layer, features, work, stage)
        _transform(layer, features.point_count, stage, work.stages[depth + 1])
    _run_head(tower, features, work)


@kernel(inline=True)
def _in_half_bits(nats: float, trusted: int, share: float) -> int:
    """The network is too sure of what it has seldom seen, so past `trusted` only a share counts."""
    half_bits = HALF_BITS * nats
    return int(min(half_bits, trusted + (half_bits - trusted) * share, DEAREST) + 0.5)


@kernel
def list_choices(features: Features, work: Activations, choices: Choices) -> None:
    """What the network has just found, as costs."""
    nats = math.log(1.0 + math.exp(-work.odds))
    choices.doubt = _in_half_bits(nats, TRUSTED_DOUBT, DOUBT_SHARE)
    choices.their_doubt = _in_half_bits(nats + work.odds, TRUSTED_DOUBT, DOUBT_SHARE)
    choices.count = 0
    for place in range(features.point_count + 1):
        point = features.points[place]
        if point.motive:
            cost = _in_half_bits(work.normaliser - work.logits[place], TRUSTED_COST, COST_SHARE)
            if features.has_ko and not place and features.role % 2:
                cost = 0  # in a double ko the holder has to wait, however bad that looks
            add_choice(choices, point.move, cost, point.motive)
    for index in range(choices.count):
        choices.cost[index] = min(choices.cost[index], RANK_COST + 3 * index // 2)
