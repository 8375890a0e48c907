"""Turning small numbers, such as a ko point or a depth, into bits for a hash key."""

from goterm.jit.intrinsics import shift_right, wrapping_multiply
from goterm.jit.kernel import kernel

_MULTIPLIER = 0x2545F4914F6CDD1D  # odd, so that no two numbers give the same product


@kernel(inline=True)
def scramble(value: int) -> int:
    """Spread `value` over the high bits. Each bit of the result depends only on those below it."""
    return wrapping_multiply(value, _MULTIPLIER)


@kernel(inline=True)
def mix(value: int) -> int:
    """As `scramble`, but the high bits change the low ones too."""
    value = scramble(value)
    return value ^ shift_right(value, 29)
