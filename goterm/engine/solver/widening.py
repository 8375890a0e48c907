"""Solving in wider and wider frames, until the frame no longer decides the result.

A frame's exits favour the defender, and all else in it the attacker. So the defender's part of a
result stands if it needs no exit, and the attacker's if no wider frame gives reason to doubt it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from goterm.engine.solver.answers import answer_of
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.frames.framing import shelters_a_weak_string
from goterm.engine.solver.frames.groups import is_a_diagram
from goterm.engine.solver.question import Question, Reading, does_it_hold, what_becomes_of_it
from goterm.engine.solver.result import Answer, Problem, Result
from goterm.engine.solver.search.proof_search import Claim, ProofSearch
from goterm.engine.solver.state import LIFE

# Shares of the budget.
CLOSED_SHARE, LIKELY_CLOSED_SHARE = 0.08, 0.7  # for a frame with its exits shut
FIRST_SHARE = 0.15  # after which a defender that looks lost is given a look at the wider frames
CHECK_SHARE, SAVING_SHARE = 0.01, 0.035  # for each of those: the second if the defender is first
CHECK_FACTOR = 0.2  # and so much more of what has been spent
CHECK_NODES = 150_000  # beyond those spent so far, however large the budget is
CHECK_READING = Reading(0.6)
DOUBTFUL = 0.25  # a claim's chance
REPORT_SECONDS = 0.25


class Finding(NamedTuple):
    question: Question[Result]
    answer: Answer

    def as_read(self) -> "Finding":
        return self._replace(answer=self.answer.as_read())


class Widening:
    def __init__(
        self,
        start: Callable[[Problem], ProofSearch],
        budget: Budget,
        progress: Callable[[Answer], None] | None,
    ) -> None:
        self._start, self._budget, self._progress = start, budget, progress
        self._shown_at = 0.0

    def solve(self, problems: list[Problem]) -> Finding:
        """Raises GotermError and StoppedError."""
        narrower: Finding | None = None
        search = self._start(problems[0])
        while True:
            wider = problems[problems.index(search.problem) + 1 :]
            question, is_first = what_becomes_of_it(search), search.problem is problems[0]
            share = FIRST_SHARE if search.problem.defends_first else 1
            found = self._find(question, share, shown=is_first)
            if not question.finished:
                if better := self._doubt(found, wider):
                    search = better
                    continue
                found = self._find(question, 1, shown=is_first)
            if question.answer is None:
                return _better_of(found, narrower)
            self.show(found.answer.as_read())
            if found.answer.escapes:
                closed = self._with_exits_shut(found)
                if closed.question.answer is found.answer.result:
                    return closed
                if not wider:
                    return found.as_read()
                narrower = narrower or (closed.as_read() if closed.question.answer else None)
                search = self._start(wider[0])
            elif better := self._doubt(found, wider):
                search, narrower = better, found
            elif is_first and wider and _rests_on_a_weak_wall(found.answer, wider[0]):
                search = self._start(wider[0])
            else:
                return found

    def show(self, answer: Answer) -> None:
        self._shown_at = self._budget.seconds
        if self._progress:
            self._progress(answer)

    def _find(self, question: Question[Result], share: float, shown: bool) -> Finding:
        budget = self._budget

        def show_reading() -> None:
            is_due = budget.seconds > self._shown_at + REPORT_SECONDS
            if shown and self._progress and is_due and not question.finished:
                self.show(answer_of(question, budget))

        budget.ask(question, share=share, between=show_reading)
        return Finding(question, answer_of(question, budget))

    def _with_exits_shut(self, found: Finding) -> Finding:
        """A proof takes an exit whenever that is quickest, so it may not need one."""
        problem = found.answer.problem
        search = self._start(replace(problem, frame=problem.frame.closed))
        question = what_becomes_of_it(search)
        self._budget.ask(question, CHECK_NODES, CLOSED_SHARE)
        is_likely = search.chance(found.question.claims[found.answer.result][0]) > DOUBTFUL
        return self._find(question, LIKELY_CLOSED_SHARE * is_likely, shown=False)

    def _doubt(self, found: Finding, wider: list[Problem]) -> ProofSearch | None:
        """The search of a wider frame in which the attacker seems to do worse, if there is one."""
        if found.answer.result is Result.ALIVE:
            return None
        budget, claim = self._budget, _attackers_claim(found)
        share = SAVING_SHARE if found.answer.problem.defends_first else CHECK_SHARE
        share, nodes = share + CHECK_FACTOR * budget.spent, CHECK_NODES + budget.nodes
        for problem in wider:
            if budget.spent + share >= 1:
                break
            search = self._start(problem)
            budget.ask(does_it_hold(search, claim, CHECK_READING), nodes, share)
            if search.chance(claim) < DOUBTFUL:
                return search
        return None


def _rests_on_a_weak_wall(answer: Answer, wider: Problem) -> bool:
    """Whether a diagram seems to have no solution, in a frame that may be why. Books turn on a
    shortage of liberties, by tesujis that a short reading overlooks."""
    problem = answer.problem
    is_hopeless = answer.result is Result.DEAD and problem.defends_first
    return is_hopeless and is_a_diagram(problem.position) and shelters_a_weak_string(problem, wider)


def _better_of(unsolved: Finding, narrower: Finding | None) -> Finding:
    """A narrower frame that was solved stands, unless the wider one leaves it in doubt."""
    if not narrower:
        return unsolved
    claim, chance = _attackers_claim(narrower), unsolved.question.search.chance
    # The game for life may have been read more, and an attacker that loses it loses them all.
    if min(chance(claim), chance(claim._replace(threats=LIFE))) < DOUBTFUL:
        return unsolved
    return narrower if narrower.answer.result is unsolved.answer.result else narrower.as_read()


def _attackers_claim(found: Finding) -> Claim:
    answer = found.answer
    claim = found.question.claims[answer.result][-1]
    attacks = answer.move and not answer.problem.defends_first
    return claim._replace(moves=(answer.move,)) if attacks else claim
