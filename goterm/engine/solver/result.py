"""What the safety search answers. Importing this needs no compiler."""

from dataclasses import dataclass
from enum import StrEnum

from goterm.basics.search import Line
from goterm.basics.vertex import Vertex


class Verdict(StrEnum):
    SAFE = "safe"  # the defender has a winning strategy
    UNSAFE = "unsafe"  # the attacker has one
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Safety:
    verdict: Verdict
    nodes: int
    reason: str
    key_move: Vertex | None = None  # the attacker's first move, or the answer to its pass
    main_line: Line = ()

    def __str__(self) -> str:
        return f"{self.verdict} {self.nodes} {self.reason}"


class Unconditional(StrEnum):
    """What becomes of a point even if the side that it belongs to never plays again."""

    ALIVE = "alive"
    DEAD = "dead"
    BLACK_TERRITORY = "black_territory"
    WHITE_TERRITORY = "white_territory"
    UNDECIDED = "undecided"
