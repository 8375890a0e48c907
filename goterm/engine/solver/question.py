"""A question whose possible answers each rest on a claim or two, and how they share the nodes."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from goterm.engine.solver.result import Result, Verdict
from goterm.engine.solver.search import Claim, Moves, ProofSearch
from goterm.engine.solver.state import ATTACKER, DEFENDER, LIFE, THREATS
from goterm.engine.solver.table import TableFullError

Answer = TypeVar("Answer")

SHORTEST_TURN, LONGEST_TURN = 40, 6000
TRUST = 0.7  # an answer's share of the nodes is its expected cost to the power of minus this
MOST_FUTILE_TURNS = 2  # in a row, after which a claim is given up


class Question(Generic[Answer]):
    """`handicaps` multiply the expected cost of an answer that is of less interest."""

    def __init__(
        self,
        search: ProofSearch,
        claims: Mapping[Answer, tuple[Claim, ...]],
        handicaps: Mapping[Answer, float] | None = None,
    ) -> None:
        """Raises IllegalMoveError if a claim's moves cannot be played."""
        self.search, self.claims, self._handicaps = search, claims, handicaps or {}
        self.answer: Answer | None = None
        self.given_up = ""  # why no more can be done
        self._futile = {claim: 0 for wanted in claims.values() for claim in wanted}
        self._spent = 0
        self._turn_began = 0
        try:
            for claim in self._futile:
                search.root(claim)
        except TableFullError:
            self.given_up = "the table is full"
        self._settle()

    @property
    def finished(self) -> bool:
        return self.answer is not None or bool(self.given_up)

    def advance(self, nodes: int) -> None:
        """Search so many more nodes. How they are divided among calls makes no difference."""
        search, goal = self.search, self.search.nodes + nodes
        try:
            while not self.finished and search.nodes < goal:
                if not (search.in_turn and search.claim in self._futile):
                    self._start_turn()
                    continue
                search.go_on(goal)
                if not search.in_turn:
                    made = search.nodes - self._turn_began
                    self._spent += made
                    self._futile[search.claim] = 0 if made else self._futile[search.claim] + 1
                    self._settle()
        except TableFullError:
            self.given_up = "the table is full"

    def possible(self) -> list[Answer]:
        return [
            answer
            for answer, claims in self.claims.items()
            if not any(map(self.search.is_refuted, claims))
        ]

    def costs(self) -> dict[Answer, float]:
        """About how many more nodes each possible answer needs."""
        return {
            answer: sum(self.search.outlook(claim)[0] for claim in self._open(answer))
            for answer in self.possible()
        }

    def _open(self, answer: Answer) -> list[Claim]:
        return [claim for claim in self.claims[answer] if not self.search.proof(claim)]

    def _settle(self) -> None:
        self.answer = next((answer for answer in self.claims if not self._open(answer)), None)

    def _start_turn(self) -> None:
        """The turn goes to the answer that has had least, against what its chances deserve."""
        urgencies: dict[Claim, float] = {}
        for answer in self.possible():
            outlooks = {claim: self.search.outlook(claim) for claim in self._open(answer)}
            if outlooks and all(self._futile[claim] < MOST_FUTILE_TURNS for claim in outlooks):
                cost = sum(number + work / 2 for number, work in outlooks.values())
                spent = sum(work for _, work in outlooks.values()) + SHORTEST_TURN
                dearest = max(
                    outlooks, key=lambda claim: outlooks[claim][0] / (1 + outlooks[claim][1])
                )
                urgencies[dearest] = spent * (cost * self._handicaps.get(answer, 1.0)) ** TRUST
        if not urgencies:
            self._settle()
            self.given_up = "" if self.finished else "every line left repeats or is too long"
            return
        self._turn_began = self.search.nodes
        turn = min(SHORTEST_TURN + self._spent // 8, LONGEST_TURN)
        self.search.start_turn(min(urgencies, key=urgencies.__getitem__), turn)


def is_it_safe(search: ProofSearch) -> Question[Verdict]:
    claims = {
        Verdict.SAFE: (Claim((), LIFE, DEFENDER),),
        Verdict.UNSAFE: (Claim((), LIFE, ATTACKER),),
    }
    return Question(search, claims, {Verdict.UNSAFE: 10.0})


def claims_of(result: Result, moves: Moves = ()) -> tuple[Claim, ...]:
    """The defender's claim that it gets at least so much, and the attacker's that it gets no more."""
    games = (-THREATS, THREATS, LIFE)  # the defender wins one more for each step up from dead
    at_least = [Claim(moves, games[result.rank - 1], DEFENDER)] if result.rank else []
    at_most = [Claim(moves, threats, ATTACKER) for threats in games[result.rank :][:1]]
    return (*at_least, *at_most)


def what_becomes_of_it(search: ProofSearch, moves: Moves = ()) -> Question[Result]:
    return Question(search, {result: claims_of(result, moves) for result in reversed(Result)})


def does_it_hold(search: ProofSearch, claim: Claim) -> Question[bool]:
    return Question(search, {True: (claim,), False: (claim._replace(winner=1 - claim.winner),)})
