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
    targets_of,
    whole_board,
)
from goterm.engine.solver.frames.groups import find_group, is_a_diagram, plainly_alive
from goterm.engine.solver.policy.weights import Policy, shipped_policy
from goterm.engine.solver.question import Reading, claims_of, does_it_hold, what_becomes_of_it
from goterm.engine.solver.result import Answer, Basis, Frame, Points, Problem, Result
from goterm.engine.solver.search.proof_search import ProofSearch
from goterm.engine.solver.stepping import life_and_death_search
from goterm.engine.solver.widening import Widening

# A proof without the frame is sought so many nodes at a time, while reading gives it this chance.
WHOLE_BOARD_NODES, WHOLE_BOARD_CHANCE, WHOLE_BOARD_READING = 60_000, 0.4, Reading(0.15)
SHAKEN = 0.8  # with such a chance of life there, another result is no longer called solved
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
        # In a game, stones that the frames took to live may be caught after all.
        is_doubted = len(problems) > 1 and not is_a_diagram(answer.problem.position)
        if answer.problem.frame.assumes and (answer.result is Result.ALIVE or is_doubted):
            widening.show(answer)
            del question  # so that two tables are not held at once
            answer = self._without_frame(answer, budget, threads, effort)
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

    def _without_frame(self, answer: Answer, budget: Budget, threads: int, effort: int) -> Answer:
        """Try to prove on the whole board that the group is alive, by the move that is known."""
        problem = replace(answer.problem, frame=whole_board(answer.problem.position))
        search, was_alive = self._search(problem, threads), answer.result is Result.ALIVE
        (claim,) = claims_of(Result.ALIVE)
        moves_first = problem.position.to_play is problem.defender
        after = claim._replace(moves=(answer.move,)) if moves_first and was_alive else claim
        question = does_it_hold(search, after, WHOLE_BOARD_READING)
        while not question.finished and budget.spent < 1:
            budget.ask(question, WHOLE_BOARD_NODES + effort * was_alive)
            if search.chance(after) < WHOLE_BOARD_CHANCE:
                break
        try:
            if not question.answer or not search.prove_by(claim, after):
                is_shaken = not was_alive and search.visits(claim) and search.chance(claim) > SHAKEN
                return answer.as_read() if is_shaken else answer
        except MemoryError:
            return answer
        proof = search.strategy(claim)
        line = proof.main_line(problem.position)
        if not was_alive:
            move = proof.move if moves_first else None
            return Answer(problem, Result.ALIVE, move, Basis.PROVED, line, 0, 0.0, proofs=(proof,))
        line = answer.main_line if moves_first and not answer.move else line
        proved = replace(answer, problem=problem, basis=Basis.PROVED, proofs=(proof,))
        return replace(proved, main_line=line, escapes=False)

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
