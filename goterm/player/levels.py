"""What each level does. The weak ones trust their first impression, more or less loosely."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from goterm.basics.settings import MAX_LEVEL, Settings
from goterm.basics.vertex import Vertex

LONGEST_THOUGHT = 4.2  # seconds; leaves room to answer within five
READING_PLAYOUTS = 500  # a search of at least so many asks for proofs and dragons first
WEAK_CHOICES = (
    40  # a weak level picks among so many of the likeliest moves, so that it looks like Go
)


@dataclass(frozen=True, slots=True)
class Level:
    playouts: int
    temperature: float = 0.0  # above 0, the move is drawn from the priors and nothing is searched

    @property
    def reads(self) -> bool:
        return self.playouts >= READING_PLAYOUTS

    @property
    def symmetries(self) -> int:
        """How many turned boards to show the network at the root."""
        return 8 if self.reads else 1 if self.temperature else 2


LEVELS = {
    1: Level(1, 2.4),
    2: Level(1, 1.7),
    3: Level(1, 1.25),
    4: Level(1, 0.85),
    5: Level(1, 0.45),
    6: Level(12),
    7: Level(40),
    8: Level(150),
    9: Level(600),
    10: Level(2400),
}


def level_of(settings: Settings) -> Level:
    if settings.playouts:
        return Level(settings.playouts)
    if settings.level >= MAX_LEVEL:
        return Level(LEVELS[MAX_LEVEL].playouts * settings.threads)
    return LEVELS[max(settings.level, 1)]


def time_limit(settings: Settings, seconds: float | None) -> float:
    """The seconds for one move. Only a clock cuts short a search that has to be repeatable."""
    counted = settings.playouts or (settings.seed is not None and settings.threads == 1)
    limit = float("inf") if counted else LONGEST_THOUGHT
    return limit if seconds is None else min(limit, seconds)


def draw_move(
    priors: Mapping[Vertex | None, float], temperature: float, dice: random.Random
) -> Vertex | None:
    moves = sorted(priors, key=priors.__getitem__, reverse=True)[:WEAK_CHOICES]
    weights = [(priors[move] / priors[moves[0]]) ** (1 / temperature) for move in moves]
    return dice.choices(moves, weights)[0]
