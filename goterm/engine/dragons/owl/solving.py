"""What owl reading asks of the solver: a result if it can finish, and else its own reading."""

import math
from dataclasses import dataclass
from itertools import islice

from goterm.basics.errors import IllegalMoveError
from goterm.basics.search import Control, Line
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.answers import answer_of
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.kos import KoReader
from goterm.engine.solver.policy.weights import shipped_policy
from goterm.engine.solver.question import Reading, does_it_hold, what_becomes_of_it
from goterm.engine.solver.result import Basis, Problem, Result
from goterm.engine.solver.search.convert import to_vertex
from goterm.engine.solver.search.proof_search import Claim, Moves, ProofSearch
from goterm.engine.solver.state import ATTACKER, DEFENDER
from goterm.engine.tactics.outcome import Outcome

# Nodes, for the usual effort.
FIRST_NODES, PROOF_NODES, MOVE_NODES, KO_NODES = 300, 7000, 600, 2000
HOPE = 2  # a proof is not begun if it is expected to take so many times its budget
READING = Reading(0.3, FIRST_NODES)
MOVES_TRIED = 3
THREATS = 2  # of the side that wins the kos, in reading
SURE_OF_KO, KO_GAIN = 0.75, 0.45  # the chance with the threats, and how much of it they bring


@dataclass(frozen=True, slots=True)
class Solution:
    outcome: Outcome  # the first player's
    line: Line
    basis: Basis = Basis.READ
    is_seki: bool = False


class Solving:
    """One search of one frame serves every question. A chance is the defender's, with the first
    player losing every ko. Methods raise StoppedError."""

    def __init__(self, problem: Problem, megabytes: float, control: Control, effort: float) -> None:
        self._search = ProofSearch(problem, shipped_policy(), megabytes)
        self._budget, self._effort = Budget(control), effort
        self._first = DEFENDER if problem.defends_first else ATTACKER
        self._threats = THREATS if problem.defends_first else -THREATS

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def solve(self, liked: list[Vertex]) -> Solution | None:
        """None if the budget runs out. Of the moves that work, it takes the first in `liked`, since
        a proof may as well begin with a forcing move."""
        search, budget, nodes = self._search, self._budget, PROOF_NODES * self._effort
        question = what_becomes_of_it(search, reading=READING)
        budget.ask(question, min(FIRST_NODES, 2 * nodes))
        if min(question.costs().values(), default=math.inf) < HOPE * nodes:
            budget.ask(question, nodes)
        if (result := question.answer) is None:
            return None
        answer = answer_of(question, budget)
        claim = next((each for each in question.claims[result] if each.winner == self._first), None)
        is_seki = result is Result.SEKI
        if claim is None or (is_seki and self._first == ATTACKER):
            return Solution(Outcome.LOSS, answer.main_line, answer.basis, is_seki)
        if result is not Result.KO:
            return Solution(Outcome.WIN, self._best_line(claim, liked), answer.basis, is_seki)
        claim, _ = KoReader(search, budget, budget.nodes + KO_NODES * self._effort).closest_claims()
        outcome = Outcome.GOOD_KO if claim.threats * self._threats >= 0 else Outcome.BAD_KO
        return Solution(outcome, self._best_line(claim, liked), answer.basis)

    def ko(self, nodes: int) -> Solution | None:
        """The ko that the first player can get, if reading finds that threats make the difference.
        It is a good one if it needs none."""
        bad, good = (Claim((), threats, self._first) for threats in (-self._threats, 0))
        without = self._search.chance(bad._replace(threats=self._threats))
        if self._read(bad, nodes) < max(SURE_OF_KO, without + KO_GAIN):
            return None
        if self._read(good, nodes) > 0.5:
            return Solution(Outcome.GOOD_KO, self._line(good))
        return Solution(Outcome.BAD_KO, self._line(bad))

    def after(self, moves: Moves, move: Vertex | None) -> Moves:
        """The line as the solver sees it, to which a move outside the frame is a pass."""
        try:
            self._search.state((*moves, move))
        except IllegalMoveError:
            move = None
        return (*moves, move)

    def read(self, moves: Moves, nodes: int) -> float:
        return self._read(Claim(moves, self._threats, DEFENDER), nodes)

    def visits(self, moves: Moves) -> int:
        return self._search.visits(Claim(moves, self._threats, DEFENDER))

    def candidates(self, moves: Moves) -> dict[Vertex | None, float]:
        """The next moves, each with the visits that reading gave it, or its odds if it has none."""
        search = self._search
        claim = Claim(moves, self._threats, search.state(moves).mover)
        edges = search.table.edges_of(search.root(claim))
        found = {to_vertex(e["move"]): e["visits"] + 1 / e["weight"] for e in edges if e["weight"]}
        if proof := search.proof(claim):
            found[to_vertex(search.table.proofs["move"][proof])] = sum(found.values()) + 1
        return found

    def _read(self, claim: Claim, nodes: int) -> float:
        if nodes:
            self._search.root(claim)
            self._search.start_turn(claim, nodes, reads=True)
            self._search.go_on(math.inf)
        return self._search.chance(claim)

    def _best_line(self, claim: Claim, liked: list[Vertex]) -> Line:
        search, line = self._search, self._line(claim)
        for move in islice(filter(set(search.first_moves()).__contains__, liked), MOVES_TRIED):
            if not line or move == line[0].vertex:
                break
            question = does_it_hold(search, after := claim._replace(moves=(move,)))
            self._budget.ask(question, MOVE_NODES * self._effort)
            if question.answer:
                first, position = line[0]._replace(vertex=move), search.problem.position
                return first, *search.strategy(after).main_line(position.play(first))
        return line

    def _line(self, claim: Claim) -> Line:
        search, position = self._search, self._search.problem.position
        if search.proof(claim):
            return search.strategy(claim).main_line(position)
        colours = position.to_play, position.to_play.opponent
        points = search.likeliest_line(claim)
        return tuple(Move(colours[ply % 2], to_vertex(point)) for ply, point in enumerate(points))
