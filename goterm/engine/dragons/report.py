"""What the inspector says about dragons. Front ends read these, so it needs no compiler."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Line
from goterm.basics.vertex import Vertex
from goterm.engine.solver.result import Basis


class Status(StrEnum):
    ALIVE = "alive"  # even if the opponent moves first
    SEKI = "seki"  # it has no two eyes, and cannot be captured
    KO = "ko"  # best play comes to a ko, if one side moves first or if either does
    CRITICAL = "critical"  # whoever moves first wins outright
    DEAD = "dead"  # even if its owner moves first

    @property
    def plain(self) -> "Status":
        """Alive, critical or dead: the only three that GNU Go's commands and the API know."""
        return {Status.SEKI: Status.ALIVE, Status.KO: Status.CRITICAL}.get(self, self)


class Life(StrEnum):
    """How a dragon lives, or would live if its owner moved first."""

    EYES = "eyes"
    ESCAPE = "escape"
    CONNECTION = "connection"
    CAPTURE = "capture"
    KO = "ko"
    SEKI = "seki"


@dataclass(frozen=True, slots=True)
class Eye:
    """An eye space, and the eyes that it yields."""

    points: frozenset[Vertex]
    least: int  # if the opponent moves first
    most: int  # if the owner does
    attack: Vertex | None = None  # the vital points, where the two counts differ
    defence: Vertex | None = None
    false: frozenset[Vertex] = frozenset()  # points that look like eyes and have to be filled

    def __str__(self) -> str:
        if self.most == 0:
            return "a false eye" if self.false else "no eye"
        if self.least == self.most:
            return "one eye" if self.most == 1 else "two eyes"
        return {(0, 1): "half an eye", (1, 2): "one eye or two"}.get(
            (self.least, self.most), "no eye or two"
        )


@dataclass(frozen=True, slots=True)
class Dragon:
    """Strings of one colour that cannot be cut apart."""

    colour: Colour
    origin: Vertex  # the first stone in reading order, which names the dragon
    stones: frozenset[Vertex]
    strings: tuple[frozenset[Vertex], ...]  # the largest first
    liberties: frozenset[Vertex]
    eyes: tuple[Eye, ...]
    neighbours: tuple[Vertex, ...]  # the origins of the enemy dragons that it faces

    @property
    def heart(self) -> Vertex:
        """A stone of the largest string. The dragon is safe when that string is."""
        return min(self.strings[0], key=lambda vertex: (-vertex.row, vertex.column))

    @property
    def eye_count(self) -> str:
        """Such as "0", "1-2" or "2+"."""
        least, most = sum(eye.least for eye in self.eyes), sum(eye.most for eye in self.eyes)
        if least >= 2:
            return "2+"
        return str(least) if least == most else f"{least}-{min(most, 2)}"

    def __str__(self) -> str:
        return f"{self.colour} {self.origin}"


@dataclass(frozen=True, slots=True)
class Judgement:
    """Whether a dragon lives. If the basis is `read`, that is selective and may be wrong."""

    dragon: Dragon
    status: Status
    summary: str  # "critical: White lives with B1, Black kills with E1"
    sentences: tuple[str, ...]  # the whole story, for the detail view
    basis: Basis = Basis.READ
    life: Life | None = None  # None when it is dead
    attack: Vertex | None = None  # the move that kills a critical dragon
    defence: Vertex | None = None  # the move that saves it
    line: Line = ()  # the main line of the reading that shows how it lives or dies
    way_out: tuple[Vertex, ...] = ()  # the owner's escaping moves in that line
    cutting_value: int = 0  # how much it keeps the opponent apart; 0 is not at all
    cuts: frozenset[Vertex] = frozenset()  # its stones that do the cutting

    @property
    def proved(self) -> bool:
        """Whether its largest string is proved safe, on the whole board."""
        return self.status is Status.ALIVE and self.basis is Basis.PROVED

    @property
    def weak(self) -> bool:
        """Whether its life depends on running away."""
        return self.life is Life.ESCAPE

    @property
    def unsettled(self) -> bool:
        return self.status.plain is Status.CRITICAL or self.weak


@dataclass(frozen=True, slots=True)
class StatusChange:
    """A dragon whose status differs from what its stones had before."""

    before: Judgement
    after: Judgement | None  # None when it has been captured

    def __str__(self) -> str:
        if self.after is None:
            return f"{self.before.dragon} was captured"
        return f"{self.after.dragon} was {self.before.status}, and is now {self.after.status}"


def changes(
    before: Iterable[Judgement], after: Iterable[Judgement], now: Position
) -> list[StatusChange]:
    """The dragons that changed status on the way to the position `now`, the largest first.

    Dragons merge and split, so each is followed by its largest string. Either list may be partial.
    """
    later = {stone: judgement for judgement in after for stone in judgement.dragon.stones}
    found: dict[Vertex, StatusChange] = {}
    for old in sorted(before, key=lambda judgement: -len(judgement.dragon.stones)):
        heart = old.dragon.heart
        if not heart.is_on(now.size) or now[heart] is not old.dragon.colour:
            found.setdefault(heart, StatusChange(old, None))
        elif heart in later and later[heart].status is not old.status:
            found.setdefault(later[heart].dragon.origin, StatusChange(old, later[heart]))
    return list(found.values())
