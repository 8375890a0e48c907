"""The inspector: the dragons of a position, and whether each one lives."""

from collections.abc import Iterator, Sequence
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
from goterm.dragons.grouping import survey
from goterm.dragons.judging import Findings, judgement
from goterm.dragons.owl import BUDGET, Knowledge, OwlSearch
from goterm.dragons.report import Dragon, Eye, Judgement, OwlReading
from goterm.dragons.semeai import race
from goterm.dragons.surroundings import Surroundings
from goterm.network.network import Network
from goterm.playout.weights import load_policy
from goterm.safety.prover import Prover
from goterm.safety.result import Verdict
from goterm.tactics.outcome import Outcome, Reading
from goterm.tactics.reader import tactical_search

PROOF_NODES = 1500  # a proof that comes this cheaply saves the reading
GLANCE_NODES = 50  # for a dragon that the network doubts
WORTH_A_PROOF = 0.6  # the network's ownership
POSITIONS_KEPT = 16
READINGS_KEPT = 4096
PROVED = "it is proved safe"

_Question = tuple[Position, Vertex, int, frozenset[str], Path | None, Path | None]


class Inspector:
    """Methods raise GotermError for a vertex without a stone, and StoppedError when stopped."""

    def __init__(self, settings: Settings, prover: Prover, network: Network) -> None:
        self._settings, self._prover, self._network = settings, prover, network
        self._survey = lru_cache(POSITIONS_KEPT)(survey)
        self._ownership = lru_cache(POSITIONS_KEPT)(self._estimate_ownership)
        self._readings: dict[_Question, OwlReading] = {}

    def dragons(self, position: Position) -> tuple[Dragon, ...]:
        """The largest first. It takes no reading of life and death."""
        return self._survey(_stones_of(position)).dragons

    def dragon_at(self, position: Position, stone: Vertex) -> Dragon:
        position.owner(stone)
        return next(dragon for dragon in self.dragons(position) if stone in dragon.stones)

    def eye_at(self, position: Position, vertex: Vertex) -> Eye | None:
        """The eye space that holds `vertex`. Of two, one inside the other, the outer."""
        spaces = self._survey(_stones_of(position)).eyes.values()
        holding = [eye for eyes in spaces for eye in eyes if vertex in eye.points]
        return max(holding, key=lambda eye: (eye.most, len(eye.points)), default=None)

    def judge(
        self, position: Position, dragon: Dragon, control: Control, effort: float = 1.0
    ) -> Judgement:
        """Read the dragon with each side moving first. A proof of safety overrules the reading.

        `effort` scales the budgets, which are counted and not timed.
        """
        heart, owner, attack, defence = dragon.heart, dragon.colour, None, None
        if not self._is_proved(position, heart, control, effort):
            attack = self._read(position.with_turn(owner.opponent), heart, control, effort)
            if attack.reading.works:
                defence = self._read(position.with_turn(owner), heart, control, effort)
        return judgement(Findings(dragon, attack, defence))

    def judgements(self, position: Position, control: Control) -> Iterator[Judgement]:
        """Every dragon's, the largest first, each as soon as it is known."""
        for dragon in self.dragons(position):
            yield self.judge(position, dragon, control)

    def attack(self, position: Position, stone: Vertex, control: Control) -> Reading:
        """Can the dragon be killed?"""
        position = position.with_turn(position.owner(stone).opponent)
        if self._is_proved(position, stone, control):
            return Reading(Outcome.LOSS, reason=PROVED)
        return self._read(position, stone, control).reading

    def defend(self, position: Position, stone: Vertex, control: Control) -> Reading:
        """Can the dragon live?"""
        position = position.with_turn(position.owner(stone))
        if self._is_proved(position, stone, control):
            return Reading(Outcome.WIN, reason=PROVED)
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
        if kind == "semeai" and len(vertices) == 2:
            return race(position, vertices[0], vertices[1])
        if not kind.startswith("owl_"):
            return tactical_search(kind, position, vertices)
        if len(vertices) != 1:
            raise GotermError(f"{kind} takes one stone, not {len(vertices)}")
        owner = position.owner(vertices[0])
        first = owner if kind == "owl_defend" else owner.opponent
        return self._owl_search(position.with_turn(first), vertices[0], BUDGET)

    def _is_proved(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> bool:
        if self._prover.known(position, stone) is Verdict.SAFE:
            return True
        held = self._ownership(_stones_of(position), self._settings.network_file)[stone]
        likely = (held if position[stone] is Colour.BLACK else -held) > WORTH_A_PROOF
        nodes = max(GLANCE_NODES, round(PROOF_NODES * effort) if likely else 0)
        safety = self._prover.status(position, stone, Control(control.stop), nodes)
        return safety.verdict is Verdict.SAFE

    def _read(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> OwlReading:
        budget = max(1, round(BUDGET * effort))
        position = Position(position.size, position.points, position.to_play, position.ko)
        settings, stone = self._settings, min(position.string(stone))
        tools = settings.disabled, settings.network_file, settings.patterns_file
        question = (position, stone, budget, *tools)
        found = self._readings.get(question)
        if found is None or control.observer:
            found = self._owl_search(position, stone, budget).answer(control)
            if len(self._readings) >= READINGS_KEPT:
                self._readings.clear()
            self._readings[question] = found
        return found

    def _owl_search(self, position: Position, stone: Vertex, budget: int) -> OwlSearch:
        stones, settings = _stones_of(position), self._settings
        dragon = self.dragon_at(position, stone)
        ownership = self._ownership(stones, settings.network_file)
        target = position.string(stone)
        surroundings = Surroundings(position, self._survey(stones), dragon, target, ownership)
        policy = load_policy(settings.patterns_file)
        aim = "Life" if position.to_play is dragon.colour else "Death"
        title = f"{aim} of {dragon}, with {position.to_play} to play"
        knowledge = Knowledge(self._network.weights, policy, settings.disabled)
        return OwlSearch(title, position, surroundings, knowledge, budget)

    def _estimate_ownership(self, position: Position, _file: Path | None) -> NDArray[np.float64]:
        """With neither side having the move."""
        black, white = (self._network.evaluate(position.with_turn(c)).ownership for c in Colour)
        return (black + white) / 2


def _stones_of(position: Position) -> Position:
    return Position(position.size, position.points)
