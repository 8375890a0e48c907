"""Parts of the board as numpy masks, and random walks along the lines between them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.solver.result import Points

Mask = NDArray[np.bool_]
Chances = NDArray[np.float64]

WALK_STEPS = 120


def chances_of_meeting(goal: Mask, barrier: Mask) -> Chances:
    """From each point, the chance that a walk meets `goal` before `barrier`."""
    padded = np.zeros((len(goal) + 2,) * 2)
    inner = padded[1:-1, 1:-1]
    inner[:] = 1
    weights = (~goal & ~barrier) / _neighbour_sums(padded)
    inner[:] = goal
    for _ in range(WALK_STEPS):
        inner[:] = _neighbour_sums(padded) * weights + goal
    return inner


def _neighbour_sums(padded: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:])


def border_of(mask: Mask) -> Mask:
    padded = np.zeros((len(mask) + 2,) * 2, bool)
    padded[1:-1, 1:-1] = mask
    return np.asarray(_neighbour_sums(padded) & ~mask)


def spread_within(seeds: Mask, within: Mask) -> Mask:
    reached = seeds & within
    while (further := border_of(reached) & within).any():
        reached = reached | further
    return reached


def far_from(mask: Mask, steps: int) -> Mask:
    """The largest part of the board that is so many steps away. A smaller one may be eye space."""
    for _ in range(steps - 1):
        mask = mask | border_of(mask)
    left, largest = ~mask, np.zeros_like(mask)
    while left.sum() > largest.sum():
        seed = np.zeros_like(mask)
        seed.flat[left.argmax()] = True
        part = spread_within(seed, left)
        left, largest = left & ~part, max(largest, part, key=np.sum)
    return largest


def with_strings(position: Position, mask: Mask) -> Mask:
    black, white = (spread_within(mask, stones_of(position, colour)) for colour in Colour)
    return mask | black | white


def stones_of(position: Position, colour: Colour | None) -> Mask:
    grid = np.frombuffer(position.points, np.uint8).reshape(position.size, position.size)
    return np.asarray(grid == (colour or 0))


def mask_of(points: Iterable[Vertex], size: int) -> Mask:
    mask = np.zeros((size, size), bool)
    for point in points:
        mask[point] = True
    return mask


def points_in(mask: Mask) -> Points:
    return frozenset(Vertex(row, column) for row, column in np.argwhere(mask).tolist())
