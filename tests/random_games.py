"""Seeded random games, for property tests."""

import contextlib
import random

from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move


def random_game(size, moves, seed):
    """Yield the position after each move. A player who picks an illegal point passes."""
    dice, position = random.Random(seed), Position.empty(size)
    for _ in range(moves):
        after = position.play(Move(position.to_play, None))
        with contextlib.suppress(IllegalMoveError):
            after = position.play(Move(position.to_play, dice.choice(position.stones(None))))
        yield (position := after)
