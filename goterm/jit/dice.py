"""Random numbers for kernels: Marsaglia's xorshift with Vigna's final multiplication."""

import random

from goterm.jit.intrinsics import shift_right, wrapping_multiply
from goterm.jit.kernel import kernel
from goterm.jit.records import Record

MULTIPLIER = 0x2545F4914F6CDD1D


class Dice(Record):
    state: int  # never zero


def seed_dice(dice: Dice, seed: int | None) -> None:
    """Start the sequence that `seed` names, or an unpredictable one for None."""
    dice.state = random.Random(seed).getrandbits(63) | 1


@kernel(inline=True)
def roll(dice: Dice) -> int:
    """32 random bits."""
    state = dice.state
    state ^= shift_right(state, 12)
    state ^= state << 25
    state ^= shift_right(state, 27)
    dice.state = state
    return shift_right(wrapping_multiply(state, MULTIPLIER), 32)


@kernel(inline=True)
def roll_below(dice: Dice, limit: int) -> int:
    """A number from 0 to `limit` - 1, for a limit under 2**31."""
    return (roll(dice) * limit) >> 32


@kernel(inline=True)
def roll_fraction(dice: Dice) -> float:
    """A number from 0 up to, but not including, 1."""
    return roll(dice) / 2.0**32
