"""What one request may spend, over all of its searches."""

import math
import time
from collections.abc import Callable
from typing import Any

from goterm.basics.search import Control
from goterm.engine.solver.question import Question

NODES_BETWEEN_LOOKS = 6000


class Budget:
    """With no clock, and one thread, the same request always does the same work."""

    def __init__(
        self, control: Control, seconds: float = math.inf, nodes: float = math.inf
    ) -> None:
        self._control, self._seconds, self._nodes = control, seconds, nodes
        self._began = math.inf
        self.nodes = 0

    @property
    def seconds(self) -> float:
        """Since the first search began, so that loading the engine is not charged."""
        return max(time.monotonic() - self._began, 0.0)

    @property
    def spent(self) -> float:
        """The share of it that is gone."""
        return max(self.seconds / self._seconds, self.nodes / self._nodes)

    def ask(
        self,
        question: Question[Any],
        nodes: float = math.inf,
        share: float = 1.0,
        between: Callable[[], None] = lambda: None,
    ) -> None:
        """Search until it is answered, or has had so many more nodes, or that share of the whole
        budget. Raises StoppedError."""
        self._began = min(self._began, time.monotonic())
        search, goal = question.search, self.nodes + nodes
        share = min(self.spent + share, 1.0)
        while not question.finished and self.spent < share and self.nodes < goal:
            self._control.check()
            before, left = search.nodes, min(goal, self._nodes) - self.nodes
            question.advance(math.ceil(min(left, NODES_BETWEEN_LOOKS)))
            self.nodes += search.nodes - before
            between()
