"""A finding in plain words. What the eyes are worth is told by the reading, and never by shape."""

from collections.abc import Iterator, Set

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.dragons.owl.result import OwlReading
from goterm.engine.dragons.report import Dragon, Eye, Life, Space, Status
from goterm.engine.dragons.status import KOS, Finding
from goterm.engine.solver.result import Basis

SPACES_TOLD = 4
_BASES = {
    Basis.PROVED: "This is proved.",
    Basis.SOLVED: "This is solved, given that the stones round the fight live.",
    Basis.READ: "This is reading, not proof.",
}


class Story:
    def __init__(self, position: Position, dragon: Dragon, found: Finding, checked: bool) -> None:
        """No move is named unless the readings were `checked`."""
        self._position, self._dragon, self._found, self._checked = position, dragon, found, checked
        self._owner, self._enemy = dragon.colour, dragon.colour.opponent
        self._telling = found.readings[-1]
        self._is_safe = found.status is Status.ALIVE and found.basis is Basis.PROVED

    def summary(self) -> str:
        found, telling = self._found, self._telling
        status = f"{found.status}{' in part' * bool(found.spared)}"
        if self._is_safe:
            return "alive: proved safe"
        if found.status is Status.SEKI:
            return "seki: it cannot make two eyes, and cannot be captured"
        if found.status is Status.ALIVE and telling.reading.move:
            return f"weak: {self._enemy} can attack at {telling.reading.move}"
        if found.status is Status.ALIVE:
            return f"{'weak' if telling.life is Life.ESCAPE else 'alive'}: {self._life()}"
        if found.status is Status.DEAD or not found.attack:
            return f"{status}: {self._death()}"
        if not self._checked:
            return f"{status}, at a first look"
        deeds = _deed(self._owner, "lives", telling), _deed(self._enemy, "kills", found.attack)
        return f"{status}: {', '.join(filter(None, deeds))}"

    def sentences(self, cut: tuple[Dragon, Dragon] | None) -> Iterator[str]:
        dragon, found = self._dragon, self._found
        if found.spared:
            lost = self._stones(dragon.stones - found.spared, dragon.heart)
            verb = "lost" if found.status is Status.DEAD else "at risk"
            yield f"What is {verb} is {lost}: {self._stones(found.spared)} can live without that."
        yield from self._fight()
        yield from self._spaces()
        if cut and found.status is not Status.DEAD:
            yield f"It keeps {cut[0]} apart from {cut[1].origin}."
        if not self._is_safe:
            yield _BASES[found.basis]

    def _fight(self) -> Iterator[str]:
        status, telling, many = self._found.status, self._telling, len(self._dragon.strings) > 1
        move, answer, *_ = (*(vertex for _, vertex in telling.line), None, None)
        if self._is_safe:
            prey = f"the string at {self._dragon.heart}" if many else "it"
            yield f"{self._enemy} cannot capture {prey}, even with endless ko threats."
            yield from ["Its links to the other strings are reading."] * many
        elif status is Status.SEKI:
            yield "Neither side can fill the liberties that they share."
        elif status is Status.ALIVE and telling.reading.move:
            reply = f"answers at {answer}" if answer else "need not answer"
            yield f"That does not seem to kill: {self._owner} {reply}, and {self._life()}."
        elif status is Status.ALIVE:
            yield f"It lives even if {self._enemy} plays first."
        elif status is Status.DEAD and telling.reading.move and answer:
            yield f"{self._owner} can try {move}, but {self._enemy} then kills with {answer}."
        elif status is Status.DEAD:
            yield f"It dies even if {self._owner} plays first."
        elif self._checked and telling.reading.outcome.code == 1:
            yield f"{f'After {move},' if move else 'Even so,'} {self._life()}."

    def _life(self) -> str:
        telling, spaces = self._telling, [eye.kind for eye in self._dragon.eyes]
        match telling.life:
            case Life.EYES if self._has_two_eyes():
                return "it has two eyes"
            case Life.EYES | Life.SEKI if telling.basis is Basis.READ:
                is_vague = telling.has_only_room or not {Space.EYE, Space.EYE_SPACE} & {*spaces}
                return "it has room for a base" if is_vague else "it can make two eyes"
            case Life.ESCAPE:
                way = "".join(f" by {vertex}" for vertex in telling.way_out[:1])
                return f"it has no two eyes yet, but can run out{way}"
            case Life.CONNECTION:
                return "it can connect to a living group"
            case Life.CAPTURE if telling.prey:
                prey = self._stones(self._position.string(telling.prey), telling.prey)
                return f"it outlives {self._enemy}'s {prey.removeprefix('the ')}"
            case Life.CAPTURE:
                return "it can capture stones that surround it"
        return "it lives in seki" if telling.life is Life.SEKI else "it can make two eyes"

    def _death(self) -> str:
        if len(self._dragon.liberties) == 1:
            return "it is in atari, and cannot get away"
        subject = f"the string at {self._dragon.heart}" if self._found.spared else "it"
        return f"{subject} can neither make two eyes nor get out"

    def _has_two_eyes(self) -> bool:
        eyes = [eye for eye in self._dragon.eyes if eye.kind is Space.EYE]
        return len(eyes) >= 2 and self._found.status is Status.ALIVE

    def _spaces(self) -> Iterator[str]:
        """Where two eyes are seen and the reading does not bear them out, they are only space."""
        spaces = sorted(self._dragon.eyes, key=lambda eye: list(Space).index(eye.kind))
        is_sure = self._has_two_eyes() or [eye.kind for eye in spaces].count(Space.EYE) < 2
        places: dict[Space, list[str]] = {}
        for eye in spaces[:SPACES_TOLD]:
            kind = Space.EYE_SPACE if eye.kind is Space.EYE and not is_sure else eye.kind
            if kind is not Space.ROOM or self._found.status is Status.ALIVE:
                places.setdefault(kind, []).append(str(place_of(eye, self._dragon)))
        parts = [f"{kind.words(len(at))} at {_listed(at)}" for kind, at in places.items()]
        if parts:
            yield f"It has {_listed(parts, ', and ')}."

    def _stones(self, stones: Set[Vertex], named: Vertex | None = None) -> str:
        count = "stone" if len(stones) == 1 else f"{len(stones)} stones"
        return f"the {count} at {named or reading_order(stones)[0]}"


def place_of(eye: Eye, dragon: Dragon) -> Vertex:
    """The point that names a space: of those beside the dragon, the nearest to its middle."""
    row, column = (sum(axis) / len(eye.points) for axis in zip(*eye.points, strict=True))
    beside = reading_order(eye.points & dragon.liberties or eye.points)
    return min(beside, key=lambda point: abs(point.row - row) + abs(point.column - column))


def _deed(colour: Colour, verb: str, found: OwlReading) -> str:
    outcome, move = found.reading.outcome, found.reading.move
    if outcome in KOS:
        verb = "gets a ko"
    return f"{colour} {verb} {f'with {move}' if move else 'without a move'}" * found.reading.works


def _listed(words: list[str], last: str = " and ") -> str:
    return last.join(filter(None, (", ".join(words[:-1]), words[-1])))
