"""The diamond: the 12 points within two steps of a move, two bits each.

              0
           4  8  5          Each point is empty (0), own (1), enemy (2) or edge (3). The inner
        1  9  *  10 2       eight are the high bits, so shifting out the far four leaves the 3x3
           6  11 7          pattern, and similar diamonds lie close together in a table.
              3

A board keeps its diamonds as Black sees them. White's view is one `swap_colours` away.
"""

import numpy as np
from numpy.typing import NDArray

from goterm.engine.board.board import Board
from goterm.engine.board.points import EDGE, POINTS, STRIDE, WHITE
from goterm.jit.kernel import kernel
from goterm.jit.records import Int32s, Int64s, as_array

Codes = NDArray[np.int32]

# As (up, right), in the order of the drawing.
PLACES = (
    *((2, 0), (0, -2), (0, 2), (-2, 0)),
    *((1, -1), (1, 1), (-1, -1), (-1, 1)),
    *((1, 0), (0, -1), (0, 1), (-1, 0)),
)
STEPS = tuple(up * STRIDE + right for up, right in PLACES)
STEP_TO: Int64s = as_array(np.array(STEPS))  # for a spot that is not known when compiling
SPOTS = len(PLACES)
DIAMONDS = 1 << 2 * SPOTS
OPPOSITE = 3  # `spot ^ OPPOSITE` is across the centre from `spot`
FAR_BITS = 8
INNER_BITS = 16
LOW_BITS = 0x555555  # the low bit of each point
REACH = 2 * STRIDE

SYMMETRIES = tuple(
    tuple(PLACES.index((a * up, b * right)[::order]) for up, right in PLACES)
    for a in (1, -1)
    for b in (1, -1)
    for order in (1, -1)
)
"""Where each spot goes, under each of the eight turns and reflections."""


@kernel(inline=True)
def swap_colours(diamond: int) -> int:
    """Exchanging each point's two bits swaps own and enemy, and leaves empty and edge alone."""
    return (diamond & LOW_BITS) << 1 | (diamond >> 1) & LOW_BITS


@kernel(inline=True)
def seen_by(diamond: int, colour: int) -> int:
    return swap_colours(diamond) if colour == WHITE else diamond


@kernel(inline=True)
def empty_spots(diamond: int) -> int:
    """A mask with the low bit of each empty point set."""
    return ~(diamond | diamond >> 1) & LOW_BITS


@kernel
def read_diamonds(board: Board, diamonds: Int32s) -> None:
    """Work out every point's diamond afresh."""
    for point in range(REACH, POINTS - REACH):
        diamond = 0
        for spot in range(SPOTS):
            diamond |= board.colour[point + STEPS[spot]] << 2 * spot
        diamonds[point] = diamond


@kernel(inline=True)
def toggle_stone(diamonds: Int32s, point: int, colour: int) -> None:
    """Bring the diamonds round `point` up to date, after a stone comes or goes."""
    for spot in range(SPOTS):
        diamonds[point - STEPS[spot]] ^= colour << 2 * spot


def turned(diamonds: Codes, symmetry: tuple[int, ...]) -> Codes:
    result = np.zeros_like(diamonds)
    for spot, image in enumerate(symmetry):
        result |= (diamonds >> 2 * spot & 3) << 2 * image
    return result


def canonical(diamonds: Codes) -> Codes:
    """The least of each diamond's eight images, which stands for its class."""
    least: Codes = np.minimum.reduce([turned(diamonds, symmetry) for symmetry in SYMMETRIES])
    return least


def diamond_classes() -> Codes:
    """One diamond of each class that can occur on a board of 5x5 or more, in order."""
    # Up to symmetry, the near edges lie above and to the right; 2 is out of reach.
    margins = [(above, beside) for above in range(3) for beside in range(above + 1)]
    return np.unique(np.concatenate([canonical(_diamonds_within(*each)) for each in margins]))


def inner_patterns() -> Codes:
    """Every diamond that can occur with nothing on its far points, in order."""
    margins = ((2, 2), (2, 0), (0, 0))
    inner = np.concatenate([_diamonds_within(*each, FAR_BITS // 2) for each in margins])
    return np.unique(np.concatenate([turned(inner, symmetry) for symmetry in SYMMETRIES]))


def _diamonds_within(above: int, beside: int, first_spot: int = 0) -> Codes:
    diamonds = np.zeros(1, np.int32)
    for spot, (up, right) in enumerate(PLACES[first_spot:], first_spot):
        contents = [EDGE] if up > above or right > beside else range(EDGE)
        diamonds = np.concatenate([diamonds | content << 2 * spot for content in contents])
    return diamonds
