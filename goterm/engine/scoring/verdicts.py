"""What reading knows better than the playouts and the network: who is dead, and who lives."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.inspector import Inspector
from goterm.engine.dragons.report import Dragon, Judgement, Life, Status
from goterm.engine.playout.sampling import OwnershipMap
from goterm.engine.scoring.stage import Stage
from goterm.engine.scoring.vitality import vitality
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.result import Verdict

# Bounds on a string's vitality, on every map, beyond which reading it is not worth the time.
SURELY_ALIVE, SURELY_DEAD = 0.7, -0.8
PROOFS, PROOF_NODES = 8, 400  # for the largest strings that look alive but are not yet certain
FEWEST_STONES = 3  # of a dragon that is read


@dataclass(slots=True)
class Verdicts:
    """Only the proved stones are beyond doubt."""

    proved: set[Vertex]
    alive: set[Vertex] = field(default_factory=set)  # even if the opponent moves first
    dead: set[Vertex] = field(default_factory=set)  # even if their owner does
    vulnerable: set[Vertex] = field(default_factory=set)  # two eyes, which an attack could spoil
    owners: dict[Vertex, Colour] = field(default_factory=dict)  # of those, and of their eye space

    def add_living(self, position: Position, stones: Set[Vertex]) -> None:
        self.alive |= stones
        self.owners |= {stone: position.owner(stone) for stone in stones}

    def add_dead(self, position: Position, stones: Set[Vertex]) -> None:
        self.dead |= stones
        for stone in stones:
            grave = [stone, *position.liberties([stone])]
            self.owners |= dict.fromkeys(grave, position.owner(stone).opponent)

    def add_judgement(self, position: Position, judgement: Judgement) -> None:
        dragon = judgement.dragon
        if judgement.proved:
            self.proved |= dragon.strings[0]
        if judgement.status is Status.DEAD:
            self.add_dead(position, dragon.stones - self.proved - self.alive)
            self._add_eyes(dragon, dragon.colour.opponent)
        elif judgement.status.plain is Status.CRITICAL:
            if dragon.eye_count == "2+":
                self.vulnerable |= dragon.strings[0]
        elif not judgement.weak and judgement.life is not Life.KO:
            self.add_living(position, dragon.strings[0])  # it may have to give up the others
            if judgement.life is Life.EYES:
                self._add_eyes(dragon, dragon.colour)

    def _add_eyes(self, dragon: Dragon, owner: Colour) -> None:
        self.owners |= {point: owner for eye in dragon.eyes for point in eye.points}


class VerdictReader:
    """Methods raise StoppedError when stopped."""

    def __init__(self, settings: Settings, prover: Prover, inspector: Inspector) -> None:
        self._settings, self._prover, self._inspector = settings, prover, inspector

    def already_proved(self, position: Position) -> set[Vertex]:
        """The stones that the prover's kept proofs cover. It does not search."""
        strings = [] if "proofs" in self._settings.disabled else position.strings()
        safe = (s for s in strings if self._prover.known(position, min(s)) is Verdict.SAFE)
        return set[Vertex]().union(*safe)

    def read(
        self, position: Position, maps: Sequence[OwnershipMap], stage: Stage, control: Control
    ) -> Verdicts:
        """Read the largest dragons that one of the `maps` has doubts about."""
        control, disabled = Control(control.stop), self._settings.disabled  # never traced
        if "proofs" not in disabled:
            self._prove(position, maps, control)
        found = Verdicts(self.already_proved(position))
        if "dragons" not in disabled:
            settled = found.proved | found.alive | found.dead
            for dragon in islice(self._doubtful(position, maps, settled), stage.dragons):
                judgement = self._inspector.judge(position, dragon, control, stage.reading)
                found.add_judgement(position, judgement)
        return found

    def _prove(self, position: Position, maps: Sequence[OwnershipMap], control: Control) -> None:
        """The prover keeps what it finds."""
        strings = sorted(position.strings(), key=len, reverse=True)
        hopeful = (s for s in strings if 0 < min(vitality(position, s, m) for m in maps) < 1)
        for string in islice(hopeful, PROOFS):
            if self._prover.known(position, min(string)) is not Verdict.SAFE:
                self._prover.status(position, min(string), control, PROOF_NODES)

    def _doubtful(
        self, position: Position, maps: Sequence[OwnershipMap], settled: set[Vertex]
    ) -> Iterator[Dragon]:
        for dragon in self._inspector.dragons(position):
            if len(dragon.stones) >= FEWEST_STONES and dragon.heart not in settled:
                views = [vitality(position, dragon.strings[0], each) for each in maps]
                if min(views) < SURELY_ALIVE and max(views) > SURELY_DEAD:
                    yield dragon
