"""A node's need: how many ko threats the winner must have. Below zero, what the loser may have."""

import math

THE_THREATS = 6  # what a side has when a result says that it has "the threats"
MOST_DIGITS = 6

# Each is so far from the numbers in a file that one threat more or less changes no comparison.
ENDLESS = -math.inf
ANY = -1e9
LIFE = math.inf


def when_barred(need: float) -> float:
    """The need of a winner who has to spend a threat on its next move."""
    return max(need + 1, 1)


def in_words(need: float) -> str:
    if math.isinf(need):
        return "life" if need == LIFE else "none"
    return "any" if need < -(10**MOST_DIGITS) else str(int(need))
