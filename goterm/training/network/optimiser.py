"""Muon (Keller Jordan and others, 2024) for the convolutions, and Adam for the rest."""

from typing import Any

import torch

from goterm.training.network.model import PRECISION, Tensor, TorchNetwork

MUON_RATE = 0.0022
ADAM_RATE = 0.0006
MOMENTUM = 0.95
WEIGHT_DECAY = 0.03
WARM_UP_STEPS = 100


class Optimiser:
    def __init__(self, model: TorchNetwork) -> None:
        self._layers, self._steps = model.convolutions, 0
        self._momenta = [torch.zeros_like(layer) for layer in self._layers]
        rest = [*model.biases, *model.heads.values()]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)

    def step(self, rate: float) -> None:
        """Apply the gradients, at a share of the full rates, and clear them."""
        self._steps += 1
        rate *= min(1.0, self._steps / WARM_UP_STEPS)
        self._adam.param_groups[0]["lr"] = ADAM_RATE * rate
        self._adam.step()
        self._adam.zero_grad()
        with torch.no_grad():
            pairs = zip(self._layers, self._momenta, strict=True)
            stem, *trunk = (
                layer.grad.lerp_(momentum.lerp_(layer.grad, 1 - MOMENTUM), MOMENTUM).flatten(1)
                for layer, momentum in pairs
            )
            directions = _orthogonal(stem), *_orthogonal(torch.stack(trunk))
            for layer, direction in zip(self._layers, directions, strict=True):
                layer.mul_(1 - MUON_RATE * rate * WEIGHT_DECAY)
                layer.sub_(direction.view(layer.shape), alpha=MUON_RATE * rate)
                layer.grad = None

    def state(self) -> tuple[Any, ...]:
        return self._steps, self._momenta, self._adam.state_dict()

    def restore(self, state: tuple[Any, ...]) -> None:
        self._steps, self._momenta, adam = state
        self._adam.load_state_dict(adam)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Bring every singular value of each matrix near to 1, by a Newton-Schulz iteration."""
    matrix = (matrix / (matrix.norm(dim=(-2, -1), keepdim=True) + 1e-12)).to(PRECISION)
    for _ in range(5):
        square = matrix @ matrix.mT
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
