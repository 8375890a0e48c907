"""The life-and-death problem in hand: its region, its answer, and the questions that follow it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control, Search, ShortProof
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.result import Answer, Points, Problem, Result
from goterm.session.current_game import CurrentGame
from goterm.session.engine import Engine

if TYPE_CHECKING:
    from goterm.engine.solver.solver import Solver
    from goterm.game.game import Game

LEAST_SECONDS = 0.05  # for a search whose turn comes when the time is gone


@dataclass(frozen=True, slots=True)
class Attempt:
    """A first move, and what becomes of the group after it."""

    move: Move
    best: Answer
    after: Answer

    @property
    def loss(self) -> int:
        """How many steps worse its result is for its player than the best one."""
        steps = self.best.result.rank - self.after.result.rank
        return steps if self.move.colour is self.best.problem.defender else -steps


@dataclass(frozen=True, slots=True)
class Solution:
    """An answer, and what has been asked about it since."""

    problems: tuple[Problem, ...]  # the question in each frame, the narrowest first
    answer: Answer
    finished: bool = True  # False while a better answer may follow
    first_moves: Mapping[Vertex, Result] = field(default_factory=dict)
    doubtful: Points = frozenset()  # those of them that are solved only in the narrowest frame
    attempt: Attempt | None = None  # the latest

    @property
    def framed(self) -> Problem:
        """The question in a frame of a size that each move can be solved in."""
        return self._frames[0]

    def try_move(
        self, solver: Solver, point: Vertex | None, control: Control, seconds: float | None = None
    ) -> Attempt:
        """Raises GotermError."""
        position = self.answer.problem.position
        move = Move(position.to_play, point)
        position.play(move)  # refuse an illegal move with its cause
        for problem in self._frames:
            if point is None or point in problem.frame.points:
                return Attempt(move, self.answer, solver.after(problem, point, control, seconds))
        raise GotermError(f"outside the frame: {point} is not in play, so it counts as a pass")

    def short_proof(self, solver: Solver, control: Control) -> ShortProof:
        """Raises GotermError if the answer is only read."""
        from goterm.engine.solver.short_proof import short_proof_of

        short = short_proof_of(require_proof(self.answer))
        if short := short or short_proof_of(self.try_move(solver, None, control).after):
            return short
        raise GotermError("no proof: the time ran out on the position after a pass")

    @property
    def _frames(self) -> tuple[Problem, ...]:
        """The narrowest of several favours the attacker, and so would misjudge some moves."""
        problems, own = self.problems, self.answer.problem
        start = problems.index(own) if own in problems else 0
        return problems[min(max(start, 1), len(problems) - 1) :]


def share_of_time(end: float, searches: int) -> float:
    """The seconds for the next of so many searches, if all are to be over at `end`."""
    return max(LEAST_SECONDS, (end - time.monotonic()) / searches)


def require_proof(answer: Answer) -> Answer:
    if not answer.proofs:
        raise GotermError(f"no proof: the result {answer.result} is only read")
    return answer


def proof_text(answer: Answer) -> str:
    """The file that `goterm verify` checks. Raises GotermError if the answer is only read."""
    from goterm.engine.solver.proof_file import proof_sgf

    return proof_sgf(answer.problem, require_proof(answer).proofs)


class Tsumego:
    """Its methods raise GotermError. A `show` is called whenever there is more to see."""

    def __init__(self, current: CurrentGame, engine: Engine) -> None:
        self._current, self._engine = current, engine
        self._drawn: tuple[Game | None, Points] = None, frozenset()
        self._latest: tuple[Position, Solution] | None = None

    @property
    def region(self) -> Points:
        """The points in play, if the user has drawn them. They last as long as the game."""
        game, points = self._drawn
        return points if game is self._current.game else frozenset()

    @region.setter
    def region(self, points: Points) -> None:
        self._drawn, self._latest = (self._current.game, points), None

    @property
    def solution(self) -> Solution | None:
        """The latest, if it is about the position on the board."""
        latest = self._latest
        return latest[1] if latest and latest[0] == self._current.game.position else None

    def require_solution(self) -> Solution:
        if solution := self.solution:
            return solution
        raise GotermError("nothing solved: life_and_death comes first, in this position")

    def group_at(self, stone: Vertex) -> Points:
        """The first of these that has the stone: the group that was solved last, the one that the
        position is about, and its dragon."""
        position, solution = self._current.game.position, self.solution
        if solution and stone in solution.answer.problem.group:
            return solution.answer.problem.group
        if position.stones(position.owner(stone).opponent):
            group = self._engine.solver.problems(position)[0].group
            if stone in group:
                return group
        return self._engine.inspector.dragon_at(position, stone).stones

    def problems(self, colour: Colour, stones: Iterable[Vertex]) -> list[Problem]:
        position = self._current.game.position.with_turn(colour)
        return self._engine.solver.problems(position, stones, self.region)

    def solve(
        self,
        colour: Colour,
        stones: Iterable[Vertex],
        control: Control,
        show: Callable[[], object] | None = None,
    ) -> Solution:
        problems = self.problems(colour, stones)

        def progress(answer: Answer) -> None:
            self._keep(Solution(tuple(problems), answer, finished=False), show)

        answer = self._engine.solver.solve(problems, control, progress=progress if show else None)
        return self._keep(Solution(tuple(problems), answer), show)

    def search(self, stone: Vertex) -> Search:
        """For the debugger. It asks the question that was solved last, if that has the stone."""
        solution = self.solution
        if solution and stone in solution.framed.group:
            own = solution.answer.problem
            problem = own if own in solution.problems else solution.problems[0]
        else:
            problem = self.problems(self._current.game.position.to_play, self.group_at(stone))[0]
        return self._engine.solver.search(problem)

    def defence(self, stone: Vertex, control: Control) -> Answer:
        """What becomes of the stone's group if its owner plays first."""
        problems = self.problems(self._current.game.position.owner(stone), self.group_at(stone))
        return self._engine.solver.solve(problems, control, brief=True)

    def try_move(self, point: Vertex | None, control: Control) -> Attempt:
        solution = self.require_solution()
        attempt = solution.try_move(self._engine.solver, point, control)
        self._keep(replace(solution, attempt=attempt))
        return attempt

    def first_moves(self, control: Control, show: Callable[[], object] | None = None) -> Solution:
        """The narrowest frame gives quick results, which a wider one then confirms or corrects."""
        solution = self.require_solution()
        solution = replace(solution, first_moves={}, doubtful=frozenset(), attempt=None)
        stages = list(dict.fromkeys((solution.problems[0], solution.framed)))
        end = time.monotonic() + self._engine.settings.solve_seconds
        for done, problem in enumerate(stages):
            seconds = share_of_time(end, len(stages) - done)
            for move, result in self._engine.solver.first_moves(problem, control, seconds):
                is_sure = problem is solution.framed or result is Result.ALIVE
                doubtful = solution.doubtful - {move} if is_sure else solution.doubtful | {move}
                found = {**solution.first_moves, move: result}
                solution = self._keep(replace(solution, first_moves=found, doubtful=doubtful), show)
        return solution

    def _keep(self, solution: Solution, show: Callable[[], object] | None = None) -> Solution:
        self._latest = self._current.game.position, solution
        if show:
            show()
        return solution
