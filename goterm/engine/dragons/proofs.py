"""What the judge asks of the solver, whose answers are the only certain ones."""

from dataclasses import replace

from goterm.basics.memo import Memo
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.seki import SekiSolver
from goterm.engine.dragons.survey import Survey, stones_of
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.result import Answer, Verdict
from goterm.engine.solver.solver import Solver

PROOF_NODES = 1000  # a proof that comes this cheaply saves the reading
QUICK_PROOF_NODES = 30  # for a dragon that the network doubts
WORTH_A_PROOF = 0.6  # the network's ownership
SOLVING_NODES = 5000
ANSWERS_KEPT = 1024


class Proofs:
    """`effort` scales the budgets. Methods raise StoppedError."""

    def __init__(self, survey: Survey, prover: Prover, solver: Solver) -> None:
        self._survey, self._prover, self._solver = survey, prover, solver
        self._proved, self._solved = Memo[bool](ANSWERS_KEPT), Memo[Answer](ANSWERS_KEPT)
        self.seki = SekiSolver(solver)

    def is_safe(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> bool:
        """Whether a kept proof, or a short search, shows that the string cannot be captured.
        An observer sees only a search that works."""

        def prove() -> bool:
            likely = self._survey.held(position, stone) > WORTH_A_PROOF
            nodes = max(QUICK_PROOF_NODES, round(PROOF_NODES * effort) if likely else 0)
            safety = self._prover.status(position, stone, Control(control.stop), nodes)
            return safety.verdict is Verdict.SAFE

        is_known = self._prover.known(position, stone) is Verdict.SAFE
        if not is_known and not self._proved.get((position.points, stone, effort), prove):
            return False
        if control.observer:
            self._prover.status(position, stone, control)
        return True

    def solve(self, position: Position, stone: Vertex, control: Control, effort: float) -> Answer:
        """The string's life and death, in the frames that `life_and_death` would draw."""

        def solve() -> Answer:
            problems, nodes = self._solver.problems(position, [stone]), SOLVING_NODES * effort
            answer = self._solver.solve(problems, control, nodes=round(nodes), brief=True)
            return replace(answer, proofs=())

        question = stones_of(position), position.to_play, position.ko, stone, effort
        return self._solved.get(question, solve)
