"""From a file's weights to the model that kernels read, with convolutions of 8 bits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.engine.network.convolution import Layer, laid_out
from goterm.engine.network.evaluator import Evaluator, Model
from goterm.engine.network.weights import GROUP, PLANES, Arrays
from goterm.jit.records import Record, aligned_copy, attach, fields_of

LARGEST_WEIGHT = 126  # rounding may add one


def quantise(weights: NDArray[np.float32]) -> tuple[NDArray[Any], NDArray[np.float32]]:
    """A convolution's weights as whole numbers, and the scale of each output channel.

    Each weight takes up the rounding error of the one before it. No input is negative, and
    neighbouring cells are much alike, so errors that did not cancel would add up in the lead.
    """
    scales = np.abs(weights).max((0, 1, 2)).clip(1e-9) / LARGEST_WEIGHT
    by_input = np.moveaxis(weights / scales, 2, 0)
    running = by_input.reshape(-1, len(scales)).cumsum(0, float).round()
    whole = np.diff(running, axis=0, prepend=0).reshape(by_input.shape)
    return np.moveaxis(whole, 0, 2), scales


class QuantisedModel:
    """Owns the arrays that the records refer to, so it has to outlive what it equips."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays: list[NDArray[Any]] = []
        self._model, layers = Model.array(1), Layer.array(1 + len(arrays["trunk"]))
        stem = np.pad(arrays["stem"], [(0, 0), (0, 0), (0, -PLANES % GROUP), (0, 0)])
        biases = arrays["stem_bias"], *arrays["trunk_bias"]
        for index, (weights, bias) in enumerate(zip((stem, *arrays["trunk"]), biases, strict=True)):
            whole, scales = quantise(weights)
            layers[index].groups = weights.shape[2] // GROUP
            self._attach(layers[index], weights=laid_out(whole), scales=scales, bias=bias)
        heads = {name: arrays[name] for name in fields_of(Model) if name in arrays}
        self._attach(self._model[0], layers=np.asarray(layers), **heads)

    def equip(self, evaluator: Evaluator) -> None:
        attach(evaluator, "model", np.asarray(self._model))

    def _attach(self, record: Record, **fields: NDArray[Any]) -> None:
        for name, array in fields.items():
            self._arrays.append(aligned_copy(array.ravel()))
            attach(record, name, self._arrays[-1])
