"""From one strength for each class of diamonds to the tables that a playout reads."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from goterm.engine.board.points import BLACK, EDGE, WHITE
from goterm.engine.playout.diamond import (
    FAR_BITS,
    LOW_BITS,
    SPOTS,
    SYMMETRIES,
    Codes,
    inner_patterns,
    swap_colours,
    turned,
)
from goterm.engine.playout.features import CLOSED, FAR_PATTERNS, INNER_PATTERNS, Policy


def fill_diamonds(policy: Policy, classes: Codes, strengths: NDArray[np.int8]) -> None:
    """Number the patterns, and give each diamond its class's strength for both colours."""
    inner, far = inner_patterns(), np.arange(1 << FAR_BITS, dtype=np.int32)
    inner_number, far_number = np.asarray(policy.inner_number), np.asarray(policy.far_number)
    inner_number[inner >> FAR_BITS] = np.arange(INNER_PATTERNS)
    far_number[np.argsort(far & far >> 1 & LOW_BITS, stable=True)] = far  # without edges first
    black, white = np.asarray(policy.diamond).reshape(-1, FAR_PATTERNS, 2).transpose(2, 0, 1)
    inner_parts, far_parts = inner_number[classes >> FAR_BITS], classes % len(far)
    for symmetry in SYMMETRIES:
        rows = inner_number[turned(inner, symmetry) >> FAR_BITS]
        columns = far_number[turned(far, symmetry)]
        black[rows[inner_parts], columns[far_parts]] = strengths.clip(CLOSED + 1)
    black[_is_closed(inner)] = CLOSED
    swapped = black[inner_number[_swapped(inner) >> FAR_BITS]]
    white[:, far_number] = swapped[:, far_number[_swapped(far)]]


def _swapped(diamonds: Codes) -> Codes:
    """A kernel's source is plain Python, and this one works on whole arrays as well."""
    return cast(Codes, cast(Any, swap_colours).function(diamonds))


def _is_closed(diamonds: Codes) -> NDArray[np.bool_]:
    """Which diamonds are the player's own eyes, or points that the enemy surrounds."""
    contents = np.array([diamonds >> shift & 3 for shift in range(FAR_BITS, 2 * SPOTS, 2)])
    diagonals, sides = np.split(contents, 2)
    spoiled = (diagonals == WHITE).sum(0) + (diagonals == EDGE).any(0)
    is_eye = np.isin(sides, (BLACK, EDGE)).all(0) & (spoiled < 2)
    return np.asarray(is_eye | np.isin(sides, (WHITE, EDGE)).all(0))
