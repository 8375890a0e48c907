"""Strength is one dial, from 0 to 100. Ranks and levels are names for places on it.

Up to FIRST_SEARCH nothing is searched, and the dial sets how much is overlooked. From there to
ALL_SEARCHED, more and more moves get a short search. Above that, the search grows.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence

from goterm.basics.rank import Rank
from goterm.basics.settings import MAX_LEVEL, Settings

# The rank at every tenth mark of the dial, in the steps of Rank: -24 is 25k, and 1 is 1d.
# It depends on the network. `goterm calibrate` prints this line afresh.
# The last two marks are kept below the fit: self-play overstates what a long search is worth.
SCALE = (-37.2, -27.9, -17.6, -9.9, -5.7, -2.9, -2.6, 2.6, 5.8, 7.0, 8.0)
MARKS = tuple(range(0, 101, 10))
FIRST_SEARCH, ALL_SEARCHED, FULL = 60, 70, MARKS[-1]
FEWEST_PLAYOUTS, MOST_PLAYOUTS = 10, 4000
STONE = 14.0  # points that a handicap stone is worth
WEAKEST, BEST = Rank.nearest(SCALE[0]), Rank.nearest(SCALE[-1])
# What a rank means, in Elo on 19x19: a step is 100 up to 10k, 115 up to 1k, and then 140. As among
# people, the stronger the players are, the more surely the better one wins.
ELO_STEPS, ELO = (-109, -9, 0, 100), (-10_000, 0, 1035, 15_035)

_GROWTH = math.log(MOST_PLAYOUTS / FEWEST_PLAYOUTS) / (FULL - ALL_SEARCHED)


def elo_of(steps: float) -> float:
    return interpolate(steps, ELO_STEPS, ELO)


def win_chance(steps: float, rivals: float) -> float:
    """In an even game between those ranks."""
    return 1 / (1 + 10 ** ((elo_of(rivals) - elo_of(steps)) / 400))


def weakness_at(strength: float) -> float:
    return max(0.0, 1 - strength / FIRST_SEARCH)


def searched_share_at(strength: float) -> float:
    return interpolate(strength, (FIRST_SEARCH, ALL_SEARCHED), (0, 1))


def playouts_at(strength: float) -> int:
    """For a move that is searched."""
    return round(FEWEST_PLAYOUTS * math.exp(_GROWTH * max(0, strength - ALL_SEARCHED)))


def strength_of_playouts(playouts: int) -> float:
    strength = ALL_SEARCHED + math.log(playouts / FEWEST_PLAYOUTS) / _GROWTH
    return min(max(strength, FIRST_SEARCH), FULL)


def strength_of_level(level: int) -> float:
    searching = {6: FEWEST_PLAYOUTS, 7: 32, 8: 100, 9: 400, MAX_LEVEL: MOST_PLAYOUTS}
    if level in searching:
        return strength_of_playouts(searching[level])
    return interpolate(level, (1, min(searching) - 1), (0, FIRST_SEARCH))


def strength_of_rank(rank: Rank) -> float:
    """A rank that is off the scale gets its nearer end."""
    return FULL if rank.steps >= BEST.steps else interpolate(rank.steps, SCALE, MARKS)


def strength_of(settings: Settings) -> float:
    if settings.playouts:
        return strength_of_playouts(settings.playouts)
    return strength_of_rank(settings.rank) if settings.rank else strength_of_level(settings.level)


def rank_at(strength: float) -> Rank:
    return Rank.nearest(interpolate(strength, MARKS, SCALE))


def rank_of(settings: Settings) -> Rank:
    """The rank at which these settings really play."""
    return rank_at(strength_of(settings))


def describe(settings: Settings) -> str:
    """As in "12k", or "level 3, 11k"."""
    rank = rank_of(settings).name
    if settings.playouts:
        return f"{settings.playouts:,} playouts, {rank}"
    return rank if settings.rank else f"level {settings.level}, {rank}"


def interpolate(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    """As numpy's `interp`, which start-up cannot wait for."""
    after = bisect_right(xs, x)
    if not 0 < after < len(xs):
        return ys[-1] if after else ys[0]
    share = (x - xs[after - 1]) / (xs[after] - xs[after - 1])
    return ys[after - 1] + share * (ys[after] - ys[after - 1])
