"""The optimiser of the small networks that guide the solver and the tactical readers."""

import numpy as np
from numpy.typing import NDArray

from goterm.jit.channels import WIDTH
from goterm.jit.records import aligned_copy

Values = NDArray[np.float32]

MOMENTUM, SQUARES_MOMENTUM, DECAY, AVERAGING = 0.9, 0.995, 0.03, 0.01


class Adam:
    """With decoupled weight decay. Most corner patterns are rare, so each also takes the steps of
    all that have its diagonal point, and of all that have its two sides. They are the first
    `kinds`**3 rows of `values`."""

    def __init__(self, values: Values, kinds: int) -> None:
        self.values, self.average = aligned_copy(values), aligned_copy(values)
        self._moments: dict[str, tuple[Values, Values]] = {}
        self._kinds, self._steps = kinds, 0

    def step(self, slope: Values, rate: float) -> None:
        self._steps += 1
        rate *= min(1.0, self._steps / 200)
        self.values *= 1 - rate * DECAY
        self.values -= rate * self._direction("all", slope)
        corners, slopes = (
            each[: self._kinds**3 * WIDTH].reshape(-1, self._kinds, WIDTH)
            for each in (self.values, slope)
        )
        for axis in (0, 1):
            corners -= rate / 2 * self._direction(f"{axis}", slopes.sum(axis, keepdims=True))
        self.average += AVERAGING * (self.values - self.average)

    def _direction(self, name: str, slope: Values) -> Values:
        if name not in self._moments:
            self._moments[name] = np.zeros_like(slope), np.square(slope)
        mean, squares = self._moments[name]
        mean += (1 - MOMENTUM) * (slope - mean)
        squares += (1 - SQUARES_MOMENTUM) * (np.square(slope) - squares)
        mean += 1e-20  # or those of unseen patterns decay into denormal numbers, which are slow
        squares += 1e-20
        return np.asarray(mean / (np.sqrt(squares) + 1e-2))
