"""Train the network on one CPU core, for a set time."""

import io
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from goterm.basics.errors import GotermError
from goterm.engine.network.features import ENEMY_STONE, OWN_STONE
from goterm.engine.network.weights import Arrays
from goterm.training.network.batches import Batcher, TrainingBatch
from goterm.training.network.model import PRECISION, Outputs, TorchNetwork
from goterm.training.network.optimiser import Optimiser

CHECKPOINT_VERSION = 1
# Each step takes one batch of the largest boards, and one of another size.
MAIN_POINTS = 56 * 19 * 19
SIDE_POINTS = 7 * 19 * 19
RECORDED_SHARE = 0.45  # of a batch, when the records have far more positions than the labels
SIDE_WEIGHT = 0.25
# The parts of the loss; each policy's cross-entropy has weight 1.
OWNERSHIP_WEIGHT = 20.0
LEAD_WEIGHT = 0.8
VALUE_WEIGHT = 0.5
REPORT_SECONDS = 60.0


@dataclass(frozen=True, slots=True)
class Report:
    """The figures are means over the largest boards since the last report."""

    done: float
    positions: int
    predicted: float  # the share of recorded moves that the network rated highest
    ownership_error: float
    lead_error: float


class Training:
    def __init__(self, weights: Arrays) -> None:
        self.model = TorchNetwork(weights)
        self._optimiser = Optimiser(self.model)
        self.seconds, self.positions = 0.0, 0

    @classmethod
    def resume(cls, checkpoint: Path) -> "Training":
        """Raises GotermError."""
        try:
            saved = torch.load(checkpoint, weights_only=True)
            if saved["version"] != CHECKPOINT_VERSION:
                raise GotermError(f"{checkpoint} is a checkpoint of version {saved['version']}")
            training = cls({name: each.numpy() for name, each in saved["weights"].items()})
            training._optimiser.restore(saved["optimiser"])
            training.seconds, training.positions = saved["seconds"], saved["positions"]
        except OSError as error:
            raise GotermError(f"cannot read {checkpoint}: {error.strerror}") from error
        except GotermError:
            raise
        except Exception as error:  # unpickling a damaged file can raise anything
            raise GotermError(f"{checkpoint} was not written by goterm train-network") from error
        return training

    def checkpoint(self) -> bytes:
        saved = {
            "version": CHECKPOINT_VERSION,
            "weights": {name: torch.tensor(each) for name, each in self.model.arrays().items()},
            "optimiser": self._optimiser.state(),
            "seconds": self.seconds,
            "positions": self.positions,
        }
        torch.save(saved, file := io.BytesIO())
        return file.getvalue()

    def run(self, batchers: Sequence[Batcher], seconds: float) -> Iterator[Report]:
        """Go on until `seconds` are spent in all, while the rate falls in a straight line to zero.

        Yields a report every minute, and last of all when the time is up.
        """
        torch.set_num_threads(1)
        dice = np.random.default_rng(self.positions)
        *others, main = sorted(batchers, key=lambda batcher: batcher.size)
        shares = np.array([len(other.labels) * other.size**2 for other in others], float)
        reported, figures = self.seconds, []
        while self.seconds < seconds:
            start = time.process_time()
            figures.append(self._learn(_draw(main, MAIN_POINTS), 1.0))
            if others:
                other = others[dice.choice(len(others), p=shares / shares.sum())]
                self._learn(_draw(other, SIDE_POINTS), SIDE_WEIGHT)
            self._optimiser.step(1 - self.seconds / seconds)
            self.seconds += time.process_time() - start
            if self.seconds >= min(seconds, reported + REPORT_SECONDS):
                done = min(1.0, self.seconds / seconds)
                yield Report(done, self.positions, *np.mean(figures, axis=0))
                reported, figures = self.seconds, []

    def _learn(self, batch: TrainingBatch, weight: float) -> tuple[float, float, float]:
        """Add the batch's gradient. Returns the share of moves predicted, and the two errors."""
        given = TrainingBatch(*map(torch.from_numpy, batch))
        planes = given.planes
        outputs = self.model(planes.to(PRECISION), given.strings, given.komi)
        occupied = 30 * planes[..., OWN_STONE : ENEMY_STONE + 4].sum(-1).flatten(1)
        human, labelled, size = outputs.human - occupied, len(batch.lead), planes.shape[1]
        seen = Outputs(*(each[:labelled] for each in outputs))
        logistic = functional.binary_cross_entropy_with_logits
        known, wins = given.win_rate.isfinite(), given.win_rate.nan_to_num()
        passing = (1 - given.strong.sum(1)).clip(0)
        loss = (
            functional.cross_entropy(human, given.human)
            + functional.cross_entropy(seen.strong - occupied[:labelled], given.strong)
            + OWNERSHIP_WEIGHT * logistic(2 * seen.owner, (given.ownership + 1) / 2)
            + LEAD_WEIGHT
            * functional.smooth_l1_loss(2 * seen.lead / size, 2 * given.lead / size, beta=0.3)
            + VALUE_WEIGHT * (logistic(seen.win, wins, known) + logistic(seen.passing, passing))
        )
        (weight * loss).backward()
        self.positions += len(planes)
        hits = human.argmax(1) == given.human.argmax(1)
        return (
            (hits[labelled:] if len(hits) > labelled else hits).float().mean().item(),
            (seen.owner.tanh() - given.ownership).abs().mean().item(),
            (seen.lead - given.lead).abs().mean().item(),
        )


def _draw(batcher: Batcher, points: int) -> TrainingBatch:
    count = max(points // batcher.size**2, 1)
    plenty = batcher.recorded_moves / (batcher.recorded_moves + 4 * len(batcher.labels))
    recorded = round(count * RECORDED_SHARE * plenty)
    return batcher.batch(count - recorded, recorded)
