"""What the playout policy knows about a move, and the record of how much each thing counts.

A move's strength is the sum of its features' strengths, and its chance is in proportion to
`exp(strength / UNIT)`. This is Coulom's (2007) Bradley-Terry model, in logarithms.
"""

from typing import Annotated

from goterm.engine.playout.diamond import FAR_BITS, INNER_BITS, SPOTS
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Record

UNIT = 8

# Contact: a set of bits, for the strings next to the move that have one or two liberties.
SAVES, EXTENDS, CAPTURES, ATARIS = 1, 2, 4, 8  # own with 1, own with 2, enemy with 1, enemy with 2
CONTACTS = 16

# Local replies: the answers that the last move calls for. Each kind has three strengths, by the
# size of the string at stake.
(
    # The last move gave atari.
    EXTEND_FROM_ATARI,
    CAPTURE_ATTACKER,
    # The last move is in atari itself.
    CAPTURE_TRAPPED,  # it could not run
    CAPTURE_RUNNER,  # it could
    # The last move has two liberties.
    LADDER,  # this atari captures it
    PLAIN_ATARI,  # this atari does not
    # The last move left one of our strings two liberties.
    AVOID_LADDER,  # gain liberties, when a ladder is threatened
    GAIN_LIBERTIES,  # gain them when none is
    COUNTER_ATARI,  # give atari to a neighbour of the string
    COUNTER_CAPTURE,  # capture a neighbour
    # The last move left one of our strings three liberties.
    RACE_GAIN,  # gain liberties
    RACE_FILL,  # take one from a neighbour that has no more than three
    # The last move changed a small eye space.
    NAKADE,  # it closed one of the opponent's: play on the vital point
    DIVIDE_EYE,  # it is inside one of ours: divide the space
    LOCAL_REPLY_KINDS,
) = range(15)
SIZE_CLASSES = 3
LOCAL_REPLIES = LOCAL_REPLY_KINDS * SIZE_CLASSES

# Kinds of self-atari. Telling them apart takes reading, so only a move that is drawn is examined.
(
    SOUND,  # it is no self-atari
    RUNS_INTO_LADDER,  # it runs from atari into a ladder
    LONE_SELF_ATARI,  # it puts one stone in atari
    THROW_IN,  # it does that, and gives atari as well
    SACRIFICE,  # it gives up two stones, or more in a nakade shape
    SNAPBACK,  # it captures one stone, and can be captured in turn
    FORBIDDEN,  # illegal, or a self-atari that would throw away a string or a seki
) = range(7)
SELF_ATARI_KINDS = FORBIDDEN

CLOSED = -128  # marks own eyes and surrounded points, which are played only to save or capture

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
    local_reply: Annotated[Int16s, LOCAL_REPLIES]
    self_atari: Annotated[Int16s, SELF_ATARI_KINDS]


@kernel(inline=True)
def diamond_index(policy: Policy, diamond: int) -> int:
    """Where Black's strength is in `policy.diamond`."""
    inner = policy.inner_number[diamond >> FAR_BITS]
    return 2 * (inner * FAR_PATTERNS + policy.far_number[diamond & (1 << FAR_BITS) - 1])


@kernel(inline=True)
def reply_index(policy: Policy, diamond: int, spot: int) -> int:
    """Where in `policy.reply` a move is that has the last one at `spot`."""
    return policy.inner_number[diamond >> FAR_BITS] * SPOTS + spot
