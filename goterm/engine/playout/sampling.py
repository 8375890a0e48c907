"""Many playouts from one position, on all threads, added up into a map of who gets what."""

import threading
from collections.abc import Set
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.board.board import Board
from goterm.engine.board.convert import as_grid, board_from
from goterm.engine.board.points import PASS, POINTS, to_point
from goterm.engine.playout.features import Policy
from goterm.engine.playout.playout import play_out
from goterm.engine.playout.state import Playout
from goterm.engine.playout.weights import load_policy
from goterm.jit.dice import seed_dice
from goterm.jit.kernel import entry_point
from goterm.jit.records import Int32s, Record

OwnershipMap = NDArray[np.float64]  # [row, column] from the bottom left; +1 is Black's

POINTS_IN_A_BATCH = 6000  # about 6 ms of playouts, on any board
# A move loses DAMPING times this power of its point's ownership, so playouts shun settled areas.
DAMPING, DAMPING_POWER = 6, 4


class PlayoutBatch(Record):
    playout: Playout
    balance: Annotated[Int32s, POINTS]  # the playouts in which Black got each point, less White's


@entry_point
def run_batch(
    batch: PlayoutBatch, policy: Policy, start: Board, last: int, before_last: int, count: int
) -> None:
    for point in range(POINTS):
        batch.balance[point] = 0
    for _ in range(count):
        play_out(batch.playout, policy, start, last, before_last)
        for point in range(POINTS):
            batch.balance[point] += batch.playout.owner[point]


class OwnershipSampler:
    """The result depends on the seed alone, whatever the number of threads."""

    def __init__(self, position: Position, settings: Settings, protected: Set[Vertex]) -> None:
        """No playout captures the `protected` stones. Raises GotermError for bad weights."""
        self._position, self._settings, self._protected = position, settings, protected
        self._policy, self._board = load_policy(settings.patterns_file), board_from(position)
        self._batch_size = POINTS_IN_A_BATCH // position.size**2
        self._balance = np.zeros((position.size, position.size))
        self._threads = threading.local()
        self.playouts = 0

    @property
    def ownership(self) -> OwnershipMap:
        return self._balance / max(self.playouts, 1)

    def run(self, playouts: int, control: Control) -> OwnershipMap:
        """Add about so many playouts, which avoid the points that earlier ones found firmly owned.

        Raises StoppedError.
        """
        damping = DAMPING * np.abs(self.ownership) ** DAMPING_POWER
        damping *= "damping" not in self._settings.disabled
        firsts = range(self.playouts, self.playouts + playouts, self._batch_size)

        def run_one(first: int) -> NDArray[np.int32]:
            control.check()
            return self._run_batch(first, damping)

        with ThreadPoolExecutor(self._settings.threads) as pool:
            self._balance += sum(pool.map(run_one, firsts))
        self.playouts += len(firsts) * self._batch_size
        return self.ownership

    def _run_batch(self, first: int, damping: OwnershipMap) -> NDArray[np.int32]:
        size = self._position.size
        if not hasattr(self._threads, "batch"):
            self._threads.batch = self._new_batch(damping)
        batch = self._threads.batch
        seed_dice(batch.playout.dice, (self._settings.seed or 0) << 32 | first)
        moves = [PASS, PASS, *(to_point(move.vertex) for move in self._position.recent)]
        run_batch(batch, self._policy, self._board, moves[-1], moves[-2], self._batch_size)
        return as_grid(batch.balance, size).copy()

    def _new_batch(self, damping: OwnershipMap) -> PlayoutBatch:
        batch, position = PlayoutBatch.new(), self._position
        as_grid(batch.playout.damping, position.size)[:] = damping.round()
        protected = as_grid(batch.playout.protected, position.size)
        for stone in self._protected:
            protected[stone] = position[stone]
        return batch
