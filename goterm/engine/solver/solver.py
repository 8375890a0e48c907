"""Life and death from a position to an answer: the group, frames that widen, and then a proof."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control, Search
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.network.network import Network
from goterm.engine.solver.answers import in_full
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.frames.framing import (
    WIDTHS,
    exact_frame,
    frame_of_region,
    frame_round,
    shelters_a_weak_string,
    targets_of,
    whole_board,
)
from goterm.engine.solver.frames.groups import find_group, is_a_diagram, plainly_alive
from goterm.engine.solver.policy.weights import Policy, shipped_policy
from goterm.engine.solver.question import what_becomes_of_it
from goterm.engine.solver.result import Answer, Basis, Frame, Points, Problem, Result
from goterm.engine.solver.search.proof_search import ProofSearch
from goterm.engine.solver.stepping import life_and_death_search
from goterm.engine.solver.whole_board import look_for_life, prove_alive
from goterm.engine.solver.widening import Widening

EXACT_POINTS = 45  # an exact frame with more empty points than this is not tried first
# What the other moves may take, as nodes and as a multiple of those that found the answer.
DETAIL_NODES, DETAIL_FACTOR = 15_000, 0.4


class Solver:
    """May be called from several threads. Its methods raise GotermError and StoppedError."""

    def __init__(self, settings: Settings, network: Network, policy: Policy | None = None) -> None:
        self._settings, self._network, self._policy = settings, network, policy

    def problems(
        self, position: Position, stones: Iterable[Vertex] = (), region: Iterable[Vertex] = ()
    ) -> list[Problem]:
        """The question in each frame that is worth trying, the narrowest first.

        `stones` name the group's strings; without them, it is the one that the position is about.
        A `region` is the only frame.
        """
        named, drawn = list(stones), frozenset(region)
        if len({position.owner(stone) for stone in named}) > 1:
            raise GotermError("the stones of a group have to be of one colour")
        ownership = None if is_a_diagram(position) else self._network.evaluate(position).ownership
        group = frozenset().union(*map(position.string, named))
        group = group or find_group(position, ownership, drawn)
        living = None if ownership is None else plainly_alive(position, ownership, group)
        frames = dict.fromkeys(_frames(position, group, drawn, living))
        return [Problem(position, targets_of(position, group), frame) for frame in frames]

    def solve(
        self,
        problems: list[Problem],
        control: Control,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        brief: bool = False,
        progress: Callable[[Answer], None] | None = None,
    ) -> Answer:
        """Solve in as many of the frames as it takes.

        With `nodes`, it uses one thread and no clock, and always gives the same answer. If `brief`,
        it looks neither for other moves nor for a proof without the frame.
        """
        seconds = seconds or (math.inf if nodes else self._settings.solve_seconds)
        budget = Budget(control, seconds, nodes or math.inf)
        threads = 1 if nodes else self._settings.threads
        widening = Widening(partial(self._search, threads=threads), budget, progress)
        question, answer = widening.solve(problems)
        if brief or question.answer is None:
            return answer
        widening.show(answer)
        effort, certain = question.search.nodes, answer.is_certain
        details = in_full(question, budget, round(DETAIL_NODES + DETAIL_FACTOR * effort))
        answer = details if certain else details.as_read()
        problem, is_alive = answer.problem, answer.result is Result.ALIVE
        is_in_a_game = len(problems) > 1 and not is_a_diagram(problem.position)
        if problem.frame.assumes and (is_alive or is_in_a_game):
            widening.show(answer)
            del question  # so that two tables are not held at once
            search = self._search(replace(problem, frame=whole_board(problem.position)), threads)
            if is_alive:
                answer = prove_alive(answer, search, budget, effort)
            else:
                is_firm = problem is not problems[0] or not shelters_a_weak_string(*problems[:2])
                answer = look_for_life(answer if is_firm else answer.as_read(), search, budget)
        return replace(answer, nodes=budget.nodes, seconds=budget.seconds)

    def after(
        self, problem: Problem, move: Vertex | None, control: Control, seconds: float | None = None
    ) -> Answer:
        """The same group and frame after a move of the first player's. Its `move` is the refutation
        if that was wrong. Raises IllegalMoveError."""
        position = problem.position.play(Move(problem.position.to_play, move))
        standing = tuple(stone for stone in problem.targets if position[stone])
        if not standing:
            basis = Basis.SOLVED if problem.frame.assumes else Basis.PROVED
            return Answer(problem, Result.DEAD, None, basis, (), 0, 0.0)
        following = Problem(position, targets_of(position, frozenset(standing)), problem.frame)
        return self.solve([following], control, seconds=seconds, brief=True)

    def first_moves(
        self, problem: Problem, control: Control, seconds: float | None = None
    ) -> Iterator[tuple[Vertex, Result]]:
        """What becomes of the group after each legal move in play, as each is solved. A move that
        the time does not suffice for is left out."""
        budget = Budget(control, seconds or self._settings.solve_seconds)
        search, share = self._search(problem, self._settings.threads), 200
        still_open = {move: what_becomes_of_it(search, (move,)) for move in search.first_moves()}
        while still_open and budget.spent < 1:
            for move, question in list(still_open.items()):
                budget.ask(question, share)
                if question.finished:
                    del still_open[move]
                if question.answer is not None:
                    yield move, question.answer
            share *= 3

    def search(self, problem: Problem, nodes: int | None = None) -> Search:
        """For the debugger: one thread and no clock, so the same steps give the same tree."""
        settings = self._settings
        return life_and_death_search(
            problem, nodes or settings.safety_nodes, settings.solver_memory
        )

    def _search(self, problem: Problem, threads: int) -> ProofSearch:
        policy = self._policy or shipped_policy()
        return ProofSearch(problem, policy, self._settings.solver_memory, threads)


def _frames(
    position: Position, group: Points, region: Points, living: dict[Vertex, bool] | None
) -> Iterator[Frame]:
    if region:
        defender = position.owner(min(group))
        havens = (s for s, lives in (living or {}).items() if lives and position[s] is defender)
        yield frame_of_region(position, group, region, frozenset(havens))
        return
    exact = exact_frame(position, group)
    if not exact or sum(not position[point] for point in exact.points) > EXACT_POINTS:
        yield from (frame_round(position, group, width, living) for width in range(len(WIDTHS)))
    if exact:
        yield exact
