"""What the playout policy knows about a move, and the record of how much each thing counts.

A move's strength is the sum of its features' strengths, and its chance is in proportion to
`exp(strength / UNIT)`. This is Coulom's (2007) Bradley-Terry model, in logarithms.
"""

from typing import Annotated

from goterm.engine.playout.diamond import FAR_BITS, INNER_BITS, SPOTS
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Record

UNIT = 8

# Contact: a set of bits, for the short-winded strings next to the move.
SAVES, EXTENDS, CAPTURES, ATARIS = 1, 2, 4, 8  # own with 1 or 2 liberties; the enemy's likewise
CONTACTS = 16

# Urges: what the last move calls for. Each is told apart by the size of the string at stake.
(
    RUN,  # it gave atari: extend,
    TAKE_ATTACKER,  # or capture a neighbour
    TAKE_DOOMED,  # it is in atari itself, and could not run,
    TAKE_RUNNER,  # or could
    LADDER,  # it has two liberties, and this atari captures it,
    HARRY,  # or does not
    FLEE,  # it left two liberties, and threatens a ladder: gain more,
    STRETCH,  # or it does not
    COUNTER_ATARI,  # or give atari to a neighbour,
    COUNTER_TAKE,  # or capture one
    RACE_GAIN,  # it left three liberties: gain more,
    RACE_FILL,  # or take one from a neighbour that has no more
    NAKADE,  # it closed an eye space with a vital point
    DIVIDE_EYE,  # it is inside a small eye space of ours
    URGE_KINDS,
) = range(15)
SIZE_CLASSES = 3
URGES = URGE_KINDS * SIZE_CLASSES

# Flaws: what is wrong with a move. They take reading, so only a move that is drawn is examined.
(
    SOUND,
    FUTILE_RUN,  # it runs from atari into a ladder
    SELF_ATARI,  # of one stone
    THROW_IN,  # the same, giving atari
    SACRIFICE,  # of two stones, or of more in a killing shape
    SNAPBACK,  # it captures one stone, and can be captured in turn
    FORBIDDEN,  # illegal, or a self-atari that would throw away a string or a seki
) = range(7)
FLAWS = FORBIDDEN

CLOSED = -128  # marks the diamonds of own eyes and surrounded points, played only to save or take

# Tables over all 24 bits would be mostly gaps, and waiting for memory would take a third of the
# time. So the 3x3 patterns that can occur are numbered, and so are the far points' contents.
INNER_PATTERNS = 3**8 + 4 * 3**5 + 4 * 3**3  # in the open, on a side, in a corner
FAR_PATTERNS = (1 << FAR_BITS) + 32  # padded, so that rows do not share cache sets


class Policy(Record):
    inner_number: Annotated[Int16s, 1 << INNER_BITS]
    far_number: Annotated[Int16s, 1 << FAR_BITS]
    diamond: Annotated[Int8s, INNER_PATTERNS * FAR_PATTERNS * 2]  # Black's, then White's beside it
    reply: Annotated[Int8s, INNER_PATTERNS * SPOTS]  # by the spot of the last move
    follow_up: Annotated[Int16s, SPOTS]  # by the spot of the player's own last move
    contact: Annotated[Int16s, CONTACTS]
    urge: Annotated[Int16s, URGES]
    flaw: Annotated[Int16s, FLAWS]


@kernel(inline=True)
def diamond_index(policy: Policy, diamond: int) -> int:
    """Where Black's strength is in `policy.diamond`."""
    inner = policy.inner_number[diamond >> FAR_BITS]
    return 2 * (inner * FAR_PATTERNS + policy.far_number[diamond & (1 << FAR_BITS) - 1])


@kernel(inline=True)
def reply_index(policy: Policy, diamond: int, spot: int) -> int:
    """Where in `policy.reply` a move is that has the last one at `spot`."""
    return policy.inner_number[diamond >> FAR_BITS] * SPOTS + spot
