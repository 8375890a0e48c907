"""The inspector: the dragons of a position, and whether each one lives."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from goterm.basics.errors import GotermError
from goterm.basics.memo import Memo
from goterm.basics.position import Position
from goterm.basics.search import Control, Search
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.dragons.cuts import cutting_value
from goterm.engine.dragons.owl.reader import OwlReader
from goterm.engine.dragons.report import Dragon, Eye, Judgement, Status
from goterm.engine.dragons.status import (
    Finding,
    by_guests,
    by_host,
    by_proof,
    by_race,
    by_reading,
    judgement,
)
from goterm.engine.dragons.survey import POSITIONS_KEPT, Survey, stones_of
from goterm.engine.network.network import Network
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.result import Verdict
from goterm.engine.solver.solver import Solver
from goterm.engine.tactics.outcome import Outcome, Reading
from goterm.engine.tactics.reader import tactical_search
from goterm.engine.tactics.semeai.race import race
from goterm.engine.tactics.semeai.settled import SettledRaces, settled_races

PROOF_NODES = 1000  # a proof that comes this cheaply saves the reading
QUICK_PROOF_NODES = 30  # for a dragon that the network doubts
WORTH_A_PROOF, SURELY_HELD = 0.6, 0.9  # the network's ownership
SMALL_DRAGON_EFFORT = {1: 0.15, 2: 0.35}  # in the open, by the number of stones
PROVED = "it is proved safe"


class Inspector:
    """Methods raise GotermError for a vertex without a stone, and StoppedError when stopped."""

    def __init__(
        self, settings: Settings, prover: Prover, solver: Solver, network: Network
    ) -> None:
        self._settings, self._prover = settings, prover
        self._survey = Survey(settings, network)
        self.reader = OwlReader(settings, self._survey, solver, network)
        self._races = Memo[SettledRaces](POSITIONS_KEPT)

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
        """Read the dragon with each side moving first. A proof of safety overrules the reading.

        `effort` scales the budgets, which are counted and not timed.
        """
        found = self._find(position, dragon, control, effort)
        cutting = {string: cutting_value(position, min(string)) for string in dragon.strings}
        return judgement(dragon, found, cutting)

    def judgements(self, position: Position, control: Control) -> Iterator[Judgement]:
        """Every dragon's, the largest first, each as soon as it is known."""
        # An observer sees the searches in order.
        pool = ThreadPoolExecutor(1 if control.observer else self._settings.threads)
        try:
            yield from pool.map(lambda d: self.judge(position, d, control), self.dragons(position))
        finally:
            pool.shutdown(cancel_futures=True)

    def attack(self, position: Position, stone: Vertex, control: Control) -> Reading:
        """Can the dragon be killed?"""
        position = position.with_turn(position.owner(stone).opponent)
        if self._is_proved(position, stone, control):
            return Reading(Outcome.LOSS, reason=PROVED)
        return self.reader.read(position, stone, control).reading

    def defend(self, position: Position, stone: Vertex, control: Control) -> Reading:
        """Can the dragon live? No move is named if it plainly needs none."""
        position = position.with_turn(position.owner(stone))
        if self._is_proved(position, stone, control):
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

    def _find(self, position: Position, dragon: Dragon, control: Control, effort: float) -> Finding:
        control.check()
        heart, owner, defence = dragon.heart, dragon.colour, None
        if self._is_proved(position, heart, control, effort):
            return by_proof(dragon)
        share = SMALL_DRAGON_EFFORT.get(len(dragon.stones), 1)
        if share < 1 and self.reader.surroundings(position, heart).is_enclosed:
            share = 1
        attack = self.reader.read(
            position.with_turn(owner.opponent), heart, control, effort * share
        )
        if attack.reading.works:
            defence = self.reader.read(position.with_turn(owner), heart, control, effort * share)
        stones = stones_of(position)
        races = self._races.get(stones, lambda: settled_races(stones, Control(control.stop)))
        found = by_race(dragon, by_reading(dragon, attack, defence), races)
        if found.status.plain is Status.ALIVE:
            return by_guests(dragon, found, self._survey.grouping(stones).guests_of(dragon))
        if host := self._survey.grouping(stones).host_of(dragon):
            return by_host(dragon, found, host, self._find(position, host, control, effort))
        return found

    def _is_proved(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> bool:
        """By a proof that is kept, or by a short search. An observer sees only one that works."""
        if self._prover.known(position, stone) is not Verdict.SAFE:
            likely = self._survey.held(position, stone) > WORTH_A_PROOF
            nodes = max(QUICK_PROOF_NODES, round(PROOF_NODES * effort) if likely else 0)
            safety = self._prover.status(position, stone, Control(control.stop), nodes)
            if safety.verdict is not Verdict.SAFE:
                return False
        if control.observer:
            self._prover.status(position, stone, control)
        return True
