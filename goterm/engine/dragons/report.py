"""What the inspector says about dragons. Front ends read these, so it needs no compiler."""

from dataclasses import dataclass
from enum import StrEnum

from goterm.basics.colour import Colour
from goterm.basics.search import Line
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.solver.result import Basis

# Efforts, as shares of the usual budget. A first look checks no move, and so names none.
FIRST_LOOK, LONG_LOOK = 0.05, 8.0
SPACES_TOLD = 4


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

    def eyes(self, in_part: bool = False) -> tuple[int, int]:
        """The most eyes that such a dragon can have, and the most that it can come to."""
        if self is Status.ALIVE or in_part:
            return 2, 2
        return 1, 1 + (self.plain is Status.CRITICAL)


class Life(StrEnum):
    """How a dragon lives, or would live if its owner moved first."""

    EYES = "eyes"
    ESCAPE = "escape"
    CONNECTION = "connection"
    CAPTURE = "capture"
    KO = "ko"
    SEKI = "seki"


class Space(StrEnum):
    """What a sheltered space is, from the surest to the vaguest."""

    EYE = "eye"  # closed, and worth one eye whoever moves
    HALF_EYE = "half eye"  # closed, and an eye only if its owner moves first
    EYE_SPACE = "eye space"  # mostly walled in; what it yields is for reading to say
    FALSE_EYE = "false eye"
    ROOM = "room"  # open ground on which a base could be built

    def words(self, count: int = 1) -> str:
        if self in (Space.EYE_SPACE, Space.ROOM):
            return "open room" if self is Space.ROOM else self.value
        return f"{self}s" if count > 1 else f"{'an' if self is Space.EYE else 'a'} {self}"


@dataclass(frozen=True, slots=True)
class Eye:
    """A sheltered space, and the eyes that its shape promises if its walls stand."""

    points: frozenset[Vertex]
    least: int  # if the opponent moves first
    most: int  # if the owner does
    attack: Vertex | None = None  # the vital points, where the two counts differ
    defence: Vertex | None = None
    false: frozenset[Vertex] = frozenset()  # points that look like eyes and have to be filled
    kind: Space = Space.EYE_SPACE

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
    strings: tuple[frozenset[Vertex], ...]  # the largest first, and equals in reading order
    liberties: frozenset[Vertex]
    eyes: tuple[Eye, ...]
    neighbours: tuple[Vertex, ...]  # the origins of the enemy dragons that it faces

    def __post_init__(self) -> None:
        ranked = sorted(self.strings, key=lambda s: (-len(s), min((-r, c) for r, c in s)))
        object.__setattr__(self, "strings", tuple(ranked))

    @property
    def heart(self) -> Vertex:
        """The first stone of the largest string. The dragon's status is that string's."""
        return reading_order(self.strings[0])[0]

    @property
    def eye_count(self) -> str:
        """By shape alone, such as "0", "1-2" or "2+"."""
        return _eye_count(self.eyes, 2, 2)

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
    threat: Vertex | None = None  # an attack on a living dragon that reading could not make work
    spared: frozenset[Vertex] = frozenset()  # its stones that can live even if the rest die
    eyes: tuple[Eye, ...] = ()  # its own spaces, less what the reading has not borne out

    @property
    def proved(self) -> bool:
        """Whether its largest string is proved safe, on the whole board."""
        return self.status is Status.ALIVE and self.basis is Basis.PROVED

    @property
    def weak(self) -> bool:
        """Whether its life depends on running away, or on answering an attack."""
        return self.life is Life.ESCAPE or self.threat is not None

    @property
    def label(self) -> str:
        """The status in a word, for a list."""
        return "weak" if self.weak and self.status is Status.ALIVE else self.status.value

    @property
    def lives_by(self) -> str:
        """Its `life` for a list, which tells eyes from the mere room for them."""
        is_vague = self.life is Life.EYES and self.eye_count == "0"
        return "room" if is_vague else self.life or ""

    @property
    def eye_count(self) -> str:
        """Such as "0", "1-2" or "2+"."""
        if self.status is Status.ALIVE and self.life is Life.EYES and self.basis is not Basis.READ:
            return "2+"
        return _eye_count(self.eyes, *self.status.eyes(bool(self.spared)))

    @property
    def unsettled(self) -> bool:
        return self.status.plain is Status.CRITICAL or self.weak


def spaces_in_words(eyes: tuple[Eye, ...], dragon: Dragon) -> str:
    """Such as "eyes at A1 and C1, and open room at G3". Those that are surest come first."""
    places: dict[Space, list[str]] = {}
    for eye in sorted(eyes, key=lambda eye: list(Space).index(eye.kind))[:SPACES_TOLD]:
        places.setdefault(eye.kind, []).append(str(_place_of(eye, dragon)))
    parts = [f"{kind.words(len(at))} at {_listed(at)}" for kind, at in places.items()]
    return _listed(parts, ", and ")


def _place_of(eye: Eye, dragon: Dragon) -> Vertex:
    """The point that names a space: of those beside the dragon, the nearest to its middle."""
    row, column = (sum(axis) / len(eye.points) for axis in zip(*eye.points, strict=True))
    beside = reading_order(eye.points & dragon.liberties or eye.points)
    return min(beside, key=lambda point: abs(point.row - row) + abs(point.column - column))


def _listed(words: list[str], last: str = " and ") -> str:
    return last.join(filter(None, (", ".join(words[:-1]), words[-1])))


def _eye_count(eyes: tuple[Eye, ...], least: int, most: int) -> str:
    """The counts go no higher than `least` and `most`. Room promises no eye."""
    spaces = [eye for eye in eyes if eye.kind is not Space.ROOM]
    least = min(least, sum(eye.least for eye in spaces))
    most = min(most, sum(eye.most for eye in spaces))
    return "2+" if least == 2 else str(least) if least == most else f"{least}-{most}"
