"""What the playout policy knows about a move, and the record of how much each thing counts.

A move's strength is the sum of its features' strengths, and its chance is in proportion to
`exp(strength / UNIT)`. This is Coulom's (2007) Bradley-Terry model, in logarithms.
"""

from typing import Annotated

from goterm.jit.records import Int8s, Int16s, Record
from goterm.playout.diamond import DIAMONDS, INNER_BITS, SPOTS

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
    LADDERED,  # it makes a string that a ladder captures
    FUTILE_RUN,  # the same, running from atari
    SELF_ATARI,  # of one stone
    THROW_IN,  # the same, giving atari
    SACRIFICE,  # of two stones, or of more in a killing shape
    SNAPBACK,  # it captures one stone, and can be captured in turn
    FORBIDDEN,  # illegal, or a self-atari that would throw away a string or a seki
) = range(8)
FLAWS = FORBIDDEN

REPLIES = SPOTS << INNER_BITS
CLOSED = -128  # marks the diamonds of own eyes and surrounded points, played only to save or take


class Policy(Record):
    diamond: Annotated[Int8s, DIAMONDS]
    reply: Annotated[Int8s, REPLIES]  # by the spot of the last move, and the 3x3 pattern
    follow_up: Annotated[Int16s, SPOTS]  # by the spot of the player's own last move
    contact: Annotated[Int16s, CONTACTS]
    urge: Annotated[Int16s, URGES]
    flaw: Annotated[Int16s, FLAWS]
