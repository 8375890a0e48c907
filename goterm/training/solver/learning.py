"""Expert iteration: solve problems with the policy, learn from the searches, and go round again."""

import math
import random
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goterm.basics.search import Control
from goterm.engine.solver.expansion import HOPELESS
from goterm.engine.solver.policy.features import CORNERS, KINDS, LINES
from goterm.engine.solver.policy.weights import LENGTH, Policy
from goterm.engine.solver.search import ProofSearch
from goterm.engine.solver.tuning import FITTED
from goterm.jit.channels import WIDTH
from goterm.jit.records import as_array
from goterm.training.games import Recorded
from goterm.training.solver.backward import Backward, add_gradient
from goterm.training.solver.problems import problems_from
from goterm.training.solver.samples import Samples
from goterm.training.solver.self_play import wander

Values = NDArray[np.float32]

BATCH = 512
REUSE = 6  # how often a sample is learned from, on average
CAPACITY = 1_500_000
WARM_UP = 40 * BATCH  # samples
MOMENTUM, SQUARES_MOMENTUM, DECAY, AVERAGING = 0.9, 0.995, 0.03, 0.01
QUESTION_NODES = (500, 8_000)  # each problem's budget is drawn from between these
REPORT_SECONDS = 30.0
MEGABYTES = 4096  # far more than is needed, since samples cannot be taken from a thinned table


@dataclass(frozen=True, slots=True)
class Report:
    """The losses are over the samples learned from since the last report."""

    policy: Policy
    problems: int
    samples: int
    moves_right: float
    move_loss: float
    cost_error: float  # the root of the mean square, in nats

    def __str__(self) -> str:
        return (
            f"{self.problems} problems, {self.samples} samples: {self.moves_right:.1%} of moves, "
            f"loss {self.move_loss:.3f}, costs within {self.cost_error:.2f} nats"
        )


def untrained(seed: int) -> Policy:
    rng, policy = np.random.default_rng(seed), Policy(np.zeros(LENGTH, np.float32), FITTED)
    (weights,) = policy.weights
    layers = weights["layers"]
    spreads = [(weights["embeddings"][LINES:], 0.15), (layers["matrix"], 0.12)]
    spreads += [(layers[name], 0.3) for name in ("sides", "corners", "strings", "window")]
    spreads += [(weights["summary"], 0.1), (weights["outputs"], 0.02), (weights["move"], 0.02)]
    for part, spread in spreads:
        part["values"] = rng.normal(0, spread, part["values"].shape)
    layers["own"]["values"], weights["output_bias"][:2] = 1, HOPELESS / 3
    return policy


class Adam:
    """With decoupled weight decay. Most corner patterns are rare, so each also takes the steps of
    all that have its diagonal point, and of all that have its two sides."""

    def __init__(self, values: Values) -> None:
        self.values, self.average = values.copy(), values.copy()
        self._moments: dict[str, tuple[Values, Values]] = {}
        self._steps = 0

    def step(self, slope: Values, rate: float) -> None:
        self._steps += 1
        rate *= min(1.0, self._steps / 200)
        self.values *= 1 - rate * DECAY
        self.values -= rate * self._direction("all", slope)
        corners, slopes = (
            each[CORNERS * WIDTH : LINES * WIDTH].reshape(KINDS**2, KINDS, WIDTH)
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


class Learner:
    def __init__(
        self, games: Sequence[Recorded], start: Policy, seconds: float, rate: float, seed: int
    ) -> None:
        self._games, self._seconds, self._rate, self._seed = games, seconds, rate, seed
        self._adam, self._samples, self._work = (
            Adam(start.values),
            Samples(CAPACITY),
            Backward.new(),
        )
        self._rng, self._lock = np.random.default_rng(seed), threading.Lock()
        self._problems = self._sample_count = self._owed = 0
        self._began = self._reported = time.monotonic()

    def run(self, threads: int, control: Control, report: Callable[[Report], None]) -> None:
        """Until the time is up. Raises StoppedError."""
        with ThreadPoolExecutor(threads) as pool:
            runs = [pool.submit(self._play, thread, control, report) for thread in range(threads)]
            try:
                for each in as_completed(runs):
                    each.result()
            finally:
                control.stop.set()
        report(self._report())

    def _play(self, thread: int, control: Control, report: Callable[[Report], None]) -> None:
        dice = random.Random(f"{self._seed} {thread}")
        for problem in problems_from(self._games, dice):
            control.check()
            if (progress := (time.monotonic() - self._began) / self._seconds) >= 1:
                return
            search = ProofSearch(problem, Policy(self._adam.average.copy(), FITTED), MEGABYTES)
            nodes = round(math.exp(dice.uniform(*map(math.log, QUESTION_NODES))))
            list(wander(search, nodes, dice))
            with self._lock:
                count = self._samples.add(search, self._rng)
                self._problems, self._sample_count = self._problems + 1, self._sample_count + count
                self._owed += REUSE * count * (self._sample_count > WARM_UP)
                self._learn(self._rate * min(1.0, 2.0 * (1.02 - progress)))
                if time.monotonic() - self._reported > REPORT_SECONDS:
                    report(self._report())

    def _learn(self, rate: float) -> None:
        weights = Policy(self._adam.values, FITTED).weights[0]
        while self._owed >= BATCH:
            self._owed -= BATCH
            batch = self._samples.rows[self._rng.integers(self._samples.count, size=BATCH)]
            slope = Policy(np.zeros(LENGTH, np.float32), FITTED)
            add_gradient(
                weights, slope.weights[0], self._samples.store, as_array(batch), self._work
            )
            self._adam.step(slope.values, rate)

    def _report(self) -> Report:
        work, self._work, self._reported = self._work, Backward.new(), time.monotonic()
        moves, costs = max(work.moves, 1.0), max(work.costs, 1.0)
        return Report(
            Policy(self._adam.average.copy(), FITTED),
            self._problems,
            self._sample_count,
            work.moves_right / moves,
            work.move_loss / moves,
            math.sqrt(work.cost_loss / costs),
        )
