"""What readers answer with. Nothing here needs the compiler."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from goterm.basics.vertex import Vertex

# Results as kernels hold them: for the side to move, better is greater, and the opponent's result
# is the negative. UNKNOWN means that the budget ran out.
LOSS, LET_ESCAPE, BAD_KO, UNKNOWN, GOOD_KO, ESCAPE, WIN = range(-3, 4)


class Outcome(IntEnum):
    """A result outside the kernels. A ko is good if the opponent has to find the first threat."""

    LOSS = LOSS
    LET_ESCAPE = LET_ESCAPE  # what ESCAPE is to the attacker
    BAD_KO = BAD_KO
    UNKNOWN = UNKNOWN
    GOOD_KO = GOOD_KO
    ESCAPE = ESCAPE
    WIN = WIN

    @property
    def code(self) -> int:
        """GNU Go's result code: 0 fails, 1 works, 2 works with a good ko, 3 with a bad ko."""
        return {WIN: 1, ESCAPE: 1, GOOD_KO: 2, BAD_KO: 3}.get(self, 0)

    @property
    def reversed(self) -> "Outcome":
        """The same result as the opponent sees it."""
        return Outcome(-self)


@dataclass(frozen=True, slots=True)
class Reading:
    """The result for the side that moves first."""

    outcome: Outcome
    move: Vertex | None = None  # None if it fails, or if no move is needed
    reason: str = ""
    nodes: int = 0

    @property
    def works(self) -> bool:
        """Whether it succeeds, if only by ko."""
        return self.outcome.code != 0


class Phrase(IntEnum):
    """Words that a kernel can pass as a number. Declare each as `CAPTURED = "it is captured"`."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = len(cls.__members__) + 1
        phrase = int.__new__(cls, number)
        phrase._value_, phrase.text = number, text
        return phrase

    @classmethod
    def words(cls, number: int) -> str:
        """The text of a phrase, or nothing for 0."""
        return list(cls)[number - 1].text if number else ""
