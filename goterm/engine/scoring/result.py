"""What estimating and counting answer with. Nothing here needs the compiler."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, all_vertices

# The least ownership at which a point is definitely, most likely and probably someone's.
DEFINITELY, MOST_LIKELY, PROBABLY = 0.9, 0.6, 0.25


def lead_text(lead: float) -> str:
    """Black's lead as in `B+3.5`, `W+12.0` or `0`."""
    return f"{'B' if lead > 0 else 'W'}+{abs(lead):.1f}" if round(lead, 1) else "0"


def ownership_label(ownership: float) -> str:
    """`BB`, `B`, `b`, `w`, `W` or `WW`, or nothing for a point that is open."""
    letter, firmness = "B" if ownership > 0 else "W", abs(ownership)
    if firmness >= MOST_LIKELY:
        return letter * 2 if firmness >= DEFINITELY else letter
    return letter.lower() if firmness >= PROBABLY else ""


@dataclass(frozen=True, slots=True)
class Estimate:
    ownership: tuple[tuple[float, ...], ...]  # [row][column] from the bottom left; +1 is Black's
    lead: float  # Black's, with komi
    playouts: int = 0
    finished: bool = True  # or a sharper one is on its way

    def __getitem__(self, vertex: Vertex) -> float:
        return self.ownership[vertex.row][vertex.column]

    def labels(self) -> dict[Vertex, str]:
        """The `ownership_label` of each point that has one."""
        vertices = all_vertices(len(self.ownership))
        return {vertex: label for vertex in vertices if (label := ownership_label(self[vertex]))}

    def __str__(self) -> str:
        return lead_text(self.lead)


class PointStatus(StrEnum):
    """What a point is at the end of the game, in GTP's words."""

    ALIVE = "alive"
    DEAD = "dead"
    SEKI = "seki"
    DAME = "dame"
    BLACK_TERRITORY = "black_territory"
    WHITE_TERRITORY = "white_territory"


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's points. What the rules do not count is 0."""

    territory: int = 0
    stones: int = 0
    prisoners: int = 0  # taken in play, or dead at the end
    komi: float = 0.0
    compensation: int = 0  # for handicap stones

    @property
    def total(self) -> float:
        return self.territory + self.stones + self.prisoners + self.komi + self.compensation

    def __str__(self) -> str:
        items = {
            "territory": self.territory,
            "stones": self.stones,
            "prisoner" if self.prisoners == 1 else "prisoners": self.prisoners,
            "komi": self.komi,
            "for the handicap": self.compensation,
        }
        parts = " + ".join(f"{points:g} {name}" for name, points in items.items() if points)
        return f"{parts} = {self.total:g}" if parts else "0"


@dataclass(frozen=True, slots=True)
class Count:
    black: Tally
    white: Tally
    status: Mapping[Vertex, PointStatus]  # of every point, in reading order
    owners: Mapping[Vertex, Colour]  # of the points that count as territory, under dead stones too
    teire: frozenset[Vertex] = frozenset()  # points that are no territory, as they must be filled
    safe: frozenset[Vertex] = frozenset()  # stones that are known to make two eyes
    is_recorded: bool = False  # it follows the marks in the record, and not goterm's judgement

    @property
    def lead(self) -> float:
        return self.black.total - self.white.total

    @property
    def winner(self) -> Colour | None:
        return None if not self.lead else Colour.BLACK if self.lead > 0 else Colour.WHITE

    @property
    def dead(self) -> frozenset[Vertex]:
        return self.points(PointStatus.DEAD)

    def points(self, status: PointStatus) -> frozenset[Vertex]:
        return frozenset(vertex for vertex, found in self.status.items() if found is status)

    def marks(self, position: Position) -> dict[Vertex, Colour]:
        """SGF's TB and TW: the territory, and each dead stone's point for its captor."""
        return {stone: position.owner(stone).opponent for stone in self.dead} | dict(self.owners)

    def __str__(self) -> str:
        """The result, as SGF and GTP write it."""
        return f"{self.winner.letter}+{abs(self.lead):g}" if self.winner else "0"
