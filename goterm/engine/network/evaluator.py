"""All that a search knows of the network: a board goes in, and a policy and a value come out."""

import math
from typing import Annotated

from goterm.engine.board.board import Board, is_legal
from goterm.engine.board.points import BLACK, POINTS, point_at
from goterm.engine.network.convolution import Layer
from goterm.engine.network.features import CELLS, MOVES_SHOWN, SYMMETRIES, fill_inputs
from goterm.engine.network.forward import ForwardPass, mean_of_channel, run_trunk
from goterm.engine.network.weights import (
    EXTRA_LEAD,
    EXTRA_LEAD_SCALE,
    GROUP,
    HUMAN_MOVE,
    LOG_SPREAD,
    MOST_CHANNELS,
    OWNER,
    PASS_LOGIT,
    SETTLED_PASS_LOGIT,
    SPREAD_FLOOR,
    SPREAD_SLOPE,
    STRONG_MOVE,
    VALUE_EXTRAS,
    VALUE_OUTPUTS,
    VALUE_UNITS,
    WIN_LOGIT,
)
from goterm.jit.dice import Dice, roll_below
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Buffer, Float32, Float32s, Int16s, Record

ILLEGAL = -1e4  # the logit of a move that cannot be played
ANY_SYMMETRY = -1


class Model(Record):
    """The weights, as kernels read them."""

    layers: Buffer[Layer]
    head: Buffer[Float32]
    head_bias: Buffer[Float32]
    value_units: Buffer[Float32]
    value_units_bias: Buffer[Float32]
    value_head: Buffer[Float32]
    value_head_bias: Buffer[Float32]


class Evaluator(Record):
    """For one thread. `QuantisedModel.equip` gives it its model."""

    forward: ForwardPass
    summary: Annotated[Float32s, MOST_CHANNELS + VALUE_EXTRAS]  # what the value head sees
    units: Annotated[Float32s, VALUE_UNITS]
    value: Annotated[Float32s, VALUE_OUTPUTS]
    model: Buffer[Model]  # of length 1
    dice: Dice
    recent: Annotated[Int16s, MOVES_SHOWN]  # the last moves, the latest first; PASS if unknown
    # The results. Arrays are indexed by point.
    human: Annotated[Float32s, POINTS]  # logits of the moves that people would play
    strong: Annotated[Float32s, POINTS]  # logits of the moves that the teacher would play
    pass_chance: float
    ownership: Annotated[Float32s, POINTS]  # +1 for Black
    lead: float  # Black's, by area, without komi
    win_logit: float  # Black's, with komi
    spread: float  # the points of lead that add 1 to `win_logit`


@kernel(inline=True)
def logistic(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@kernel(inline=True, fastmath=True)
def _output(model: Model, trunk: Float32s, cell: int, output: int) -> float:
    total, channels = model.head_bias[output], len(model.head) // len(model.head_bias)
    for group in range(channels // GROUP):
        weights = model.head[output * channels + group * GROUP :]
        values = trunk[(group * CELLS + cell) * GROUP :]
        for channel in range(GROUP):
            total += weights[channel] * values[channel]
    return total


@kernel(fastmath=True)
def _read_points(evaluator: Evaluator, board: Board, sign: int) -> float:
    """Returns how many points are in doubt."""
    model, trunk, doubt, lead = evaluator.model[0], evaluator.forward.trunk, 0.0, 0.0
    for row in range(board.width):
        for point in range(point_at(row, 0), point_at(row, board.width)):
            cell = evaluator.forward.inputs.cell[point]
            evaluator.human[point] = evaluator.strong[point] = ILLEGAL
            if is_legal(board, point, board.to_play):
                evaluator.human[point] = _output(model, trunk, cell, HUMAN_MOVE)
                evaluator.strong[point] = _output(model, trunk, cell, STRONG_MOVE)
            owner = math.tanh(_output(model, trunk, cell, OWNER))
            evaluator.ownership[point] = sign * owner
            lead += owner + EXTRA_LEAD_SCALE * _output(model, trunk, cell, EXTRA_LEAD)
            doubt += 1 - owner**2
    evaluator.lead = sign * lead
    return max(doubt, 0.0)


@kernel(fastmath=True)
def _linear(matrix: Float32s, bias: Float32s, inputs: Float32s, outputs: Float32s) -> None:
    count = len(matrix) // len(bias)
    for output in range(len(bias)):
        total = bias[output]
        for index in range(count):
            total += matrix[output * count + index] * inputs[index]
        outputs[output] = total


@kernel
def _read_value(evaluator: Evaluator, width: int, sign: int, komi: float, doubt: float) -> None:
    model, summary, value = evaluator.model[0], evaluator.summary, evaluator.value
    channels, margin = len(model.layers[0].bias), sign * (evaluator.lead - komi)
    for channel in range(channels):
        summary[channel] = mean_of_channel(evaluator.forward.trunk, channel, width)
    summary[channels], summary[channels + 1] = doubt / width**2, math.tanh(margin / width)
    _linear(model.value_units, model.value_units_bias, summary, evaluator.units)
    for unit in range(VALUE_UNITS):
        evaluator.units[unit] = max(evaluator.units[unit], 0.0)
    _linear(model.value_head, model.value_head_bias, evaluator.units, value)
    spread = SPREAD_FLOOR + SPREAD_SLOPE * math.sqrt(doubt)
    usual = SETTLED_PASS_LOGIT - 2 * math.log(spread / SPREAD_FLOOR)
    evaluator.pass_chance = logistic(usual + value[PASS_LOGIT])
    evaluator.spread = spread * math.exp(value[LOG_SPREAD])
    evaluator.win_logit = sign * (margin / evaluator.spread + value[WIN_LOGIT])


@entry_point
def evaluate(evaluator: Evaluator, board: Board, komi: float, symmetry: int) -> None:
    """Evaluate the board for `board.to_play`. `komi` is all that White gets besides area.

    See `fill_inputs` for the room that the board needs.
    """
    if symmetry == ANY_SYMMETRY:
        symmetry = roll_below(evaluator.dice, SYMMETRIES)
    fill_inputs(board, evaluator.recent, symmetry, evaluator.forward.inputs)
    run_trunk(evaluator.model[0].layers, evaluator.forward, board.width)
    sign = 1 if board.to_play == BLACK else -1
    _read_value(evaluator, board.width, sign, komi, _read_points(evaluator, board, sign))
