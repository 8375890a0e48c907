"""The inspector: the dragons of a position, and whether each one lives."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control, Search
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.dragons.cuts import Cutter, Pair
from goterm.engine.dragons.owl.reader import OwlReader
from goterm.engine.dragons.proofs import Proofs
from goterm.engine.dragons.report import Dragon, Eye, Judgement, Status
from goterm.engine.dragons.status import Judge
from goterm.engine.dragons.story import Story
from goterm.engine.dragons.survey import Survey
from goterm.engine.network.network import Network
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.solver import Solver
from goterm.engine.tactics.outcome import Outcome, Reading
from goterm.engine.tactics.reader import tactical_search
from goterm.engine.tactics.semeai.race import race

DOOMED, SURELY_HELD = -0.5, 0.9  # the network's ownership
PROVED = "it is proved safe"


class Inspector:
    """Methods raise GotermError for a vertex without a stone, and StoppedError when stopped."""

    def __init__(
        self, settings: Settings, prover: Prover, solver: Solver, network: Network
    ) -> None:
        self._settings, self._survey = settings, Survey(settings, network)
        self.reader = OwlReader(settings, self._survey, solver, network)
        self._proofs = Proofs(self._survey, prover, solver)

    def dragons(self, position: Position) -> tuple[Dragon, ...]:
        """The largest first. It takes no reading of life and death."""
        return self._survey.grouping(position).dragons

    def dragon_at(self, position: Position, stone: Vertex) -> Dragon:
        return self._survey.dragon_at(position, stone)

    def eye_at(self, position: Position, vertex: Vertex) -> Eye | None:
        """The eye space that holds `vertex`. Of two, one inside the other, the inner."""
        spaces = self._survey.grouping(position).eyes.values()
        holding = [eye for eyes in spaces for eye in eyes if vertex in eye.points]
        return min(holding, key=lambda eye: (not eye.most, len(eye.points)), default=None)

    def judge(
        self, position: Position, dragon: Dragon, control: Control, effort: float = 1.0
    ) -> Judgement:
        """The one judge of a dragon: the solver where it can finish, and reading where it cannot.

        `effort` scales the budgets, which are counted and not timed. Above 1 it all goes to the
        solver.
        """
        control.check()
        judge = Judge(self._survey, self.reader, self._proofs, control, effort)
        found = judge.find(position, dragon.heart)
        cuts = {string: Cutter(position, min(string)).separable() for string in dragon.strings}
        cut = self._cut(position, (pair for measure in cuts.values() for pair in measure.pairs))
        story = Story(position, self._survey, dragon, found)
        has_keys = found.status.plain is Status.CRITICAL and found.is_checked
        attack, defence = (each.reading.move for each in found.readings) if has_keys else [None] * 2
        return Judgement(
            dragon,
            found.status,
            story.summary(),
            tuple(story.sentences(cut)),
            found.basis,
            story.life,
            attack,
            defence,
            story.line,
            story.way_out,
            cutting_value=max(measure.value for measure in cuts.values()),
            cuts=frozenset(stone for string in cuts if cuts[string].value for stone in string),
            threat=found.threat,
            spared=found.spared,
            eyes=story.eyes,
        )

    def is_safe(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> bool:
        """The judge's first step: whether the string is proved safe within a short search."""
        return self._proofs.is_safe(position, stone, control, effort)

    def judgements(
        self, position: Position, control: Control, effort: float = 1.0
    ) -> Iterator[Judgement]:
        """Every dragon's, the largest first, each as soon as it is known."""
        # An observer sees the searches in order.
        pool = ThreadPoolExecutor(1 if control.observer else self._settings.threads)
        try:
            dragons = self.dragons(position)
            yield from pool.map(lambda each: self.judge(position, each, control, effort), dragons)
        finally:
            pool.shutdown(cancel_futures=True)

    def attack(self, position: Position, stone: Vertex, control: Control) -> Reading:
        """Can the dragon be killed?"""
        position = position.with_turn(position.owner(stone).opponent)
        if self.is_safe(position, stone, control):
            return Reading(Outcome.LOSS, reason=PROVED)
        return self.reader.read(position, stone, control).reading

    def defend(self, position: Position, stone: Vertex, control: Control) -> Reading:
        """Can the dragon live? No move is named if it plainly needs none."""
        position = position.with_turn(position.owner(stone))
        if self.is_safe(position, stone, control):
            return Reading(Outcome.WIN, reason=PROVED)
        firm = self._survey.held(position, stone) > SURELY_HELD
        if firm and not (attack := self.attack(position, stone, control)).works:
            return replace(attack, outcome=attack.outcome.reversed)
        return self.reader.read(position, stone, control).reading

    def try_move(self, position: Position, move: Move, stone: Vertex, control: Control) -> Outcome:
        """The result, for the side that plays `move`, in the fight over the dragon at `stone`."""
        owner, after = position.owner(stone), position.play(move, retake_ko=True)
        if after[stone] is not owner:
            outcome = Outcome.WIN
        else:
            reply = self.attack if move.colour is owner else self.defend
            outcome = reply(after, stone, control).outcome.reversed
        retakes = move.vertex == position.ko and move.colour is position.to_play
        return min(outcome, Outcome.BAD_KO) if retakes else outcome

    def search(self, kind: str, position: Position, vertices: Sequence[Vertex]) -> Search:
        """The search behind the command named `kind`, ready to be stepped."""
        match kind, vertices:
            case "owl_attack", [stone]:
                return self.reader.search(position.with_turn(position.owner(stone).opponent), stone)
            case "owl_defend", [stone]:
                return self.reader.search(position.with_turn(position.owner(stone)), stone)
            case "semeai", [own, enemy]:
                return race(position, own, enemy)
            case "owl_attack" | "owl_defend" | "semeai", _:
                raise GotermError(f"{kind} does not take {len(vertices)} stones")
        return tactical_search(kind, position, vertices)

    def _cut(self, position: Position, pairs: Iterable[Pair]) -> tuple[Dragon, Dragon] | None:
        """The largest two dragons that are kept apart. To cut off dead stones is no news."""
        living = (p for p in pairs if min(self._survey.held(position, s) for s in p) > DOOMED)
        found = [(self.dragon_at(position, a), self.dragon_at(position, b)) for a, b in living]
        apart = [(one, other) for one, other in found if one != other]
        return max(apart, key=lambda pair: min(len(each.stones) for each in pair), default=None)
