"""Life and death of one dragon, as a search that can be stepped. GNU Go calls this owl reading."""

from dataclasses import dataclass

from goterm.basics.position import Position
from goterm.basics.search import Control, Line, Marks, NodeView, Step, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.board.convert import load
from goterm.engine.board.points import to_move_vertex
from goterm.engine.dragons.eyes.spaces import eye_spaces
from goterm.engine.dragons.owl.enclosed import Solution
from goterm.engine.dragons.owl.fates import sample_fates
from goterm.engine.dragons.owl.result import OwlReading
from goterm.engine.dragons.owl.rules import set_rules
from goterm.engine.dragons.owl.state import ROOT, Fate, Motive, Owl
from goterm.engine.dragons.owl.surroundings import Surroundings
from goterm.engine.dragons.owl.tree import simulate
from goterm.engine.dragons.owl.view import OwlGraph
from goterm.engine.dragons.report import Life
from goterm.engine.network.forward import NetworkWeights
from goterm.engine.playout.features import Policy
from goterm.engine.solver.result import Basis, Result
from goterm.engine.tactics.outcome import BAD_KO, GOOD_KO, Outcome, Reading
from goterm.jit.dice import seed_dice

STRIDE = 512  # simulations between two looks at whether the caller wants to stop
BUDGET = 190_000  # see `tree.py` for the unit
OTHER_MOVES = 2
MOSTLY = 0.8  # of the playouts, in which a string has to fall if the dragon lives by its capture

_ENDINGS = {
    Life.EYES: "it makes two eyes",
    Life.ESCAPE: "it runs out into the open",
    Life.CONNECTION: "it connects to a living friend",
    Life.CAPTURE: "it captures stones that surround it",
    Life.KO: "it depends on a ko",
    Life.SEKI: "it lives in seki",
    None: "it can neither make two eyes nor get out",
}


@dataclass(frozen=True, slots=True)
class OwlModels:
    """The network and the playout policy that owl reading uses, and the rules switched off."""

    weights: NetworkWeights
    policy: Policy
    disabled: frozenset[str]


class OwlSearch:
    """A node of this search is one simulation."""

    def __init__(
        self,
        title: str,
        position: Position,
        surroundings: Surroundings,
        models: OwlModels,
        budget: int = BUDGET,
    ) -> None:
        self.title, self.position = title, position
        self._surroundings, self._models, self._budget = surroundings, models, budget
        self.restart()

    def restart(self) -> None:
        owl = self._owl = Owl.new()
        load(owl.board, self.position)
        seed_dice(owl.playout.dice, 0)
        self._surroundings.describe(owl)
        set_rules(owl.rules, self._surroundings.is_enclosed, self._models.disabled)
        self._graph = OwlGraph(owl)
        self.nodes, self.finished = 0, False
        self._run(0)

    def step(self, budget: int) -> None:
        if not self.finished:
            self._run(budget)

    def answer(self, control: Control) -> OwlReading:
        """Run to the end. Raises StoppedError."""
        control.finish(self, STRIDE)
        outcome, line = self._graph.outcome(), self.main_line()
        life, prey = self._life(outcome, line)
        if life is Life.ESCAPE:
            outcome = Outcome.ESCAPE
        defender = self._graph.defender
        runs = [v for c, v in line if c is defender and v and v in self._surroundings.ways_out]
        way_out = (
            tuple(runs or self._surroundings.nearest_ways_out()) if life is Life.ESCAPE else ()
        )
        reading = self._reading(outcome, life, line, self.nodes)
        tried = (branch.move.vertex for branch in self._graph.branches(ROOT)[1 : 1 + OTHER_MOVES])
        others, only_room = tuple(filter(None, tried)), self._has_only_room(life)
        return OwlReading(reading, life, line, way_out, prey, Basis.READ, only_room, others)

    def answer_from(self, solution: Solution) -> OwlReading:
        """The solver's answer in place of any reading. Playouts only say how the dragon lives."""
        outcome, line = solution.outcome, solution.line
        is_seki = solution.answer.result is Result.SEKI
        life, prey = (Life.SEKI, None) if is_seki else self._life(outcome, line)
        if life in (Life.ESCAPE, Life.SEKI) and not is_seki:
            life = Life.EYES
        reading = self._reading(outcome, life, line, solution.answer.nodes)
        return OwlReading(reading, life, line, prey=prey, basis=solution.answer.basis)

    def last_step(self) -> Step:
        owl, line, colour = self._owl, [], self.position.to_play
        if not self.nodes:
            return Step((), "Nothing has been read yet.")
        story = "The reading starts"
        for index in owl.steps[: owl.length].tolist():
            edge = owl.edges[index]
            line.append(Move(colour, to_move_vertex(edge.move)))
            story = f"{line[-1]} {Motive.words(edge.motive)} (prior {edge.prior:.0%})"
            colour = colour.opponent
        if owl.fate:
            return Step(tuple(line), f"{story}. In a playout from here, {Fate.words(owl.fate)}.")
        fate = Fate.words(self._graph.fate(owl.path[owl.length]))
        return Step(tuple(line), f"{story}. The line ends: {fate}.")

    def node(self, line: Line) -> NodeView | None:
        path = self._graph.follow(line)
        return None if path is None else self._graph.view(line, path)

    def children(self, line: Line) -> list[NodeView]:
        path = self._graph.follow(line)
        if path is None:
            return []
        branches = self._graph.branches(path[-1].node if path else ROOT)
        return [self._graph.view((*line, branch.move), [*path, branch]) for branch in branches]

    def marks(self, line: Line) -> Marks:
        zone = self._surroundings.core
        spaces = eye_spaces(position_after(self.position, line), self._graph.defender)
        eyes = [eye.points for eye in spaces if eye.most and eye.points & zone]
        return Marks(zone=zone, eyes=frozenset[Vertex]().union(*eyes))

    def main_line(self) -> Line:
        return tuple(branch.move for branch in self._graph.best_branches())

    def _run(self, count: int) -> None:
        weights, policy = self._models.weights, self._models.policy
        self.finished = simulate(self._owl, weights, policy, count, self._budget)
        self.nodes = int(self._owl.simulations)

    def _reading(self, outcome: Outcome, life: Life | None, line: Line, nodes: int) -> Reading:
        """From the defender's outcome, the first player's."""
        if self.position.to_play is not self._graph.defender:
            outcome = outcome.reversed
        move = line[0].vertex if line and outcome.code else None
        return Reading(outcome, move, _ENDINGS[life], nodes)

    def _has_only_room(self, life: Life | None) -> bool:
        near = self._surroundings
        return life is Life.EYES and not near.has_two_eyes and not near.is_enclosed

    def _life(self, outcome: Outcome, line: Line) -> tuple[Life | None, Vertex | None]:
        """How the dragon lives, going by playouts from the end of the main line."""
        if outcome in (GOOD_KO, BAD_KO):
            return Life.KO, None
        if not outcome.code:
            return None, None
        if self._surroundings.has_two_eyes:
            return Life.EYES, None
        guards, end = self._surroundings.guards(), position_after(self.position, line)
        if fallen := [stone for stone in guards if end[stone] is not self.position[stone]]:
            return Life.CAPTURE, fallen[0]
        fates, taken = sample_fates(self._owl, self._models.policy, line, guards)
        for stone, count in taken.most_common(1):
            if count > MOSTLY * fates.total():
                return Life.CAPTURE, stone
        if outcome is Outcome.ESCAPE or 2 * fates[Fate.ESCAPED] > fates.total():
            return (Life.EYES if self._surroundings.is_roomy else Life.ESCAPE), None
        if fates[Fate.CONNECTED] > fates[Fate.EYES]:
            return Life.CONNECTION, None
        return (Life.SEKI if fates[Fate.SEKI] > fates[Fate.EYES] else Life.EYES), None
