"""The inspector: the dragons of a position, and whether each one lives."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control, Search
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.dragons.cuts import cutting_value
from goterm.engine.dragons.grouping import group_strings
from goterm.engine.dragons.memo import Memo
from goterm.engine.dragons.owl.enclosed import Solution, solve_enclosed
from goterm.engine.dragons.owl.search import BUDGET, OwlModels, OwlSearch
from goterm.engine.dragons.owl.surroundings import Surroundings
from goterm.engine.dragons.report import Dragon, Eye, Judgement, OwlReading, Status
from goterm.engine.dragons.status import (
    Finding,
    by_guests,
    by_host,
    by_proof,
    by_race,
    by_reading,
    judgement,
)
from goterm.engine.network.network import Network
from goterm.engine.playout.weights import load_policy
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
POSITIONS_KEPT = 16
READINGS_KEPT = 4096
PROVED = "it is proved safe"


class Inspector:
    """Methods raise GotermError for a vertex without a stone, and StoppedError when stopped."""

    def __init__(
        self, settings: Settings, prover: Prover, solver: Solver, network: Network
    ) -> None:
        self._settings, self._network = settings, network
        self._prover, self._solver = prover, solver
        self._grouping = lru_cache(POSITIONS_KEPT)(group_strings)
        self._ownership = lru_cache(POSITIONS_KEPT)(self._estimate_ownership)
        self._readings = Memo[OwlReading](READINGS_KEPT)
        self._races = Memo[SettledRaces](POSITIONS_KEPT)
        self.owl_nodes = 0  # read so far

    def dragons(self, position: Position) -> tuple[Dragon, ...]:
        """The largest first. It takes no reading of life and death."""
        return self._grouping(_stones_of(position)).dragons

    def dragon_at(self, position: Position, stone: Vertex) -> Dragon:
        position.owner(stone)
        return next(dragon for dragon in self.dragons(position) if stone in dragon.stones)

    def eye_at(self, position: Position, vertex: Vertex) -> Eye | None:
        """The eye space that holds `vertex`. Of two, one inside the other, the inner."""
        spaces = self._grouping(_stones_of(position)).eyes.values()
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
        return self._read(position, stone, control).reading

    def defend(self, position: Position, stone: Vertex, control: Control) -> Reading:
        """Can the dragon live? No move is named if it plainly needs none."""
        position = position.with_turn(position.owner(stone))
        if self._is_proved(position, stone, control):
            return Reading(Outcome.WIN, reason=PROVED)
        firm = self._held(position, stone) > SURELY_HELD
        if firm and not (attack := self.attack(position, stone, control)).works:
            return replace(attack, outcome=attack.outcome.reversed)
        return self._read(position, stone, control).reading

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
                return self._search(position.with_turn(position.owner(stone).opponent), stone)
            case "owl_defend", [stone]:
                return self._search(position.with_turn(position.owner(stone)), stone)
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
        if share < 1 and self._surroundings(position, heart).is_enclosed:
            share = 1
        attack = self._read(position.with_turn(owner.opponent), heart, control, effort * share)
        if attack.reading.works:
            defence = self._read(position.with_turn(owner), heart, control, effort * share)
        stones = _stones_of(position)
        races = self._races.get(stones, lambda: settled_races(stones, Control(control.stop)))
        found = by_race(dragon, by_reading(dragon, attack, defence), races)
        if found.status is Status.ALIVE:
            return by_guests(dragon, found, self._grouping(stones).guests_of(dragon))
        if host := self._grouping(stones).host_of(dragon):
            return by_host(dragon, found, host, self._find(position, host, control, effort))
        return found

    def _is_proved(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> bool:
        """By a proof that is kept, or by a short search. An observer sees only one that works."""
        if self._prover.known(position, stone) is not Verdict.SAFE:
            likely = self._held(position, stone) > WORTH_A_PROOF
            nodes = max(QUICK_PROOF_NODES, round(PROOF_NODES * effort) if likely else 0)
            safety = self._prover.status(position, stone, Control(control.stop), nodes)
            if safety.verdict is not Verdict.SAFE:
                return False
        if control.observer:
            self._prover.status(position, stone, control)
        return True

    def _read(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> OwlReading:
        position = Position(position.size, position.points, position.to_play, position.ko)
        settings, stone = self._settings, min(position.string(stone))

        def read() -> OwlReading:
            surroundings = self._surroundings(position, stone)
            search = self._owl_search(position, surroundings, effort)
            solution = self._solve(position, surroundings, control, effort)
            if solution and control.observer:
                control.finish(solution.search())
            found = search.answer_from(solution) if solution else search.answer(control)
            self.owl_nodes += found.reading.nodes
            return found

        tools = settings.disabled, settings.network_file, settings.patterns_file
        question = position, stone, effort, tools
        return read() if control.observer else self._readings.get(question, read)

    def _search(self, position: Position, stone: Vertex) -> Search:
        """Whichever of the two searches `_read` would take its answer from."""
        surroundings = self._surroundings(position, stone)
        solution = self._solve(position, surroundings, Control(), 1.0)
        return solution.search() if solution else self._owl_search(position, surroundings, 1.0)

    def _solve(
        self, position: Position, surroundings: Surroundings, control: Control, effort: float
    ) -> Solution | None:
        if "owl-solver" in self._settings.disabled:
            return None
        return solve_enclosed(self._solver, position, surroundings, control, effort)

    def _owl_search(
        self, position: Position, surroundings: Surroundings, effort: float
    ) -> OwlSearch:
        dragon, settings = self.dragon_at(position, min(surroundings.target)), self._settings
        policy = load_policy(settings.patterns_file)
        aim = "Life" if position.to_play is dragon.colour else "Death"
        title = f"{aim} of {dragon}, with {position.to_play} to play"
        models = OwlModels(self._network.weights, policy, settings.disabled)
        return OwlSearch(title, position, surroundings, models, max(1, round(BUDGET * effort)))

    def _surroundings(self, position: Position, stone: Vertex) -> Surroundings:
        stones, dragon = _stones_of(position), self.dragon_at(position, stone)
        ownership = self._ownership(stones, self._settings.network_file)
        target = position.string(stone)
        return Surroundings(position, self._grouping(stones), dragon, target, ownership)

    def _held(self, position: Position, stone: Vertex) -> float:
        """The network's first impression, from -1 if the stone is dead to 1 if it lives."""
        ownership = self._ownership(_stones_of(position), self._settings.network_file)
        return float(ownership[stone] * position.owner(stone).sign)

    def _estimate_ownership(self, position: Position, _file: Path | None) -> NDArray[np.float64]:
        """With neither side having the move."""
        black, white = (self._network.evaluate(position.with_turn(c)).ownership for c in Colour)
        return (black + white) / 2


def _stones_of(position: Position) -> Position:
    return Position(position.size, position.points)
