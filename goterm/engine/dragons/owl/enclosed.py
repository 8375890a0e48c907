"""A dragon that is shut in is a problem for the solver, with the arena as its frame."""

from dataclasses import dataclass

from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.search import Control, Line, Search
from goterm.engine.dragons.owl.surroundings import Surroundings
from goterm.engine.solver.frames.framing import frame_of_region
from goterm.engine.solver.result import Answer, Problem, Result
from goterm.engine.solver.solver import Solver
from goterm.engine.tactics.outcome import Outcome

NODES = 12_000  # they take about half as long as owl reading's whole budget
# In a wider frame, an answer that does not come at once hardly ever comes within that many.
WIDE_FRAME, WIDE_FRAME_NODES = 36, 2000  # empty points


@dataclass(frozen=True, slots=True)
class Solution:
    answer: Answer
    solver: Solver
    budget: int

    @property
    def outcome(self) -> Outcome:
        """The defender's."""
        if self.answer.result is not Result.KO:
            return Outcome.LOSS if self.answer.result is Result.DEAD else Outcome.WIN
        ko, problem = self.answer.ko, self.answer.problem
        if ko is None:
            favoured = problem.position.to_play.opponent
        else:
            favoured = ko.approached_by.opponent if ko.approached_by else ko.takes_first
        return Outcome.GOOD_KO if favoured is problem.defender else Outcome.BAD_KO

    @property
    def line(self) -> Line:
        """The main line, as far as it can be played without the frame."""
        position, line = self.answer.problem.position, self.answer.main_line
        for length, move in enumerate(line):
            try:
                position = position.play(move, retake_ko=True)
            except IllegalMoveError:
                return line[:length]
        return line

    def search(self) -> Search:
        """The same search from its start, to be stepped or traced."""
        return self.solver.search(self.answer.problem, self.budget)


def solve_enclosed(
    solver: Solver, position: Position, surroundings: Surroundings, control: Control, effort: float
) -> Solution | None:
    """None if the dragon has a way out, or the budget runs out. Raises StoppedError."""
    if not surroundings.is_enclosed:
        return None
    target = surroundings.target
    frame = frame_of_region(position, target, surroundings.core, surroundings.sheltered)
    problems = [Problem(position, (min(target),), frame)]
    is_wide = sum(not position[point] for point in frame.points) > WIDE_FRAME
    nodes = max(1, round(effort * (WIDE_FRAME_NODES if is_wide else NODES)))
    answer = solver.solve(problems, control, nodes=nodes, brief=True)
    if not answer.is_certain:
        return None
    if answer.result is Result.KO:  # only a full answer says who takes first
        answer = solver.solve(problems, control, nodes=answer.nodes + nodes)
    return Solution(answer, solver, nodes)
