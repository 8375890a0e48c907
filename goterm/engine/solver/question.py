"""A question whose possible answers each rest on a claim or two, and how they share the nodes."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from goterm.engine.solver.result import Result, Verdict
from goterm.engine.solver.search.proof_search import Claim, Moves, ProofSearch
from goterm.engine.solver.state import ATTACKER, DEFENDER, LIFE, THREATS

Answer = TypeVar("Answer")

SHORTEST_TURN, LONGEST_TURN = 40, 6000
TRUST = 0.7  # an answer's share of the nodes is its expected cost to the power of minus this
LEAST_READING = 20_000  # a question that cannot be proved is read as if it had had so many nodes
LEAST_CHANCE, LEAST_DOUBT = 0.03, 0.03  # reading can be wrong, however sure it looks
MOST_FUTILE_TURNS = 2  # in a row, after which a claim is given up


class Reading(NamedTuple):
    """How much of a question's search is selective reading."""

    share: float
    after: int = 300  # nodes; reading does not pay on a question that is soon proved


NO_READING, SAFETY_READING, SOLVING_READING = Reading(0), Reading(0.06, 3000), Reading(0.28, 6000)


class Question(Generic[Answer]):
    """`handicaps` multiply the expected cost of an answer that is of less interest."""

    def __init__(
        self,
        search: ProofSearch,
        claims: Mapping[Answer, tuple[Claim, ...]],
        handicaps: Mapping[Answer, float] | None = None,
        reading: Reading = NO_READING,
    ) -> None:
        """Raises IllegalMoveError if a claim's moves cannot be played."""
        self.search, self.claims, self._handicaps = search, claims, handicaps or {}
        self.answer: Answer | None = None
        self.given_up = ""  # why no more can be done
        self._futile = {claim: 0 for wanted in claims.values() for claim in wanted}
        self._spent = self._read = 0
        self._reading, self._is_reading = reading, False
        self._turn_began = 0
        try:
            for claim in self._futile:
                search.root(claim)
        except MemoryError:
            self.given_up = "memory ran out"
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
                    if not self._is_reading:
                        self._futile[search.claim] = 0 if made else self._futile[search.claim] + 1
                    self._settle()
        except MemoryError:
            self.given_up = "memory ran out"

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

    def chances(self) -> dict[Answer, float]:
        """Of each possible answer. Its claims are bounds from both sides, so only one can fail."""
        return {
            answer: max(1 - sum(1 - self.search.chance(claim) for claim in self.claims[answer]), 0)
            for answer in self.possible()
        }

    def _open(self, answer: Answer) -> list[Claim]:
        return [claim for claim in self.claims[answer] if not self.search.proof(claim)]

    def _settle(self) -> None:
        self.answer = next((answer for answer in self.claims if not self._open(answer)), None)

    def _start_turn(self) -> None:
        self._turn_began = self.search.nodes
        turn = min(SHORTEST_TURN + self._spent // 8, LONGEST_TURN)
        self._is_reading = self._read < self._reading.share * (self._spent - self._reading.after)
        if claim := self._claim_to_read() if self._is_reading else self._claim_to_prove():
            self._read += turn * self._is_reading
            self.search.start_turn(claim, turn, self._is_reading)
        elif self._read < self._reading.share * LEAST_READING and (claim := self._claim_to_read()):
            self._read, self._is_reading = self._read + turn, True
            self.search.start_turn(claim, turn, True)
        else:
            self._settle()
            self.given_up = "" if self.finished else "every line left repeats or is too long"

    def _claim_to_read(self) -> Claim | None:
        """A game is read the more, the more it is in doubt and the likelier its answers are."""
        urgencies: dict[Claim, float] = {}
        for answer, likelihood in self.chances().items():
            for claim in self._open(answer):
                chance = self.search.chance(claim)
                interest = (likelihood + LEAST_CHANCE) * (chance * (1 - chance) + LEAST_DOUBT)
                urgency = interest / (self.search.visits(claim) + SHORTEST_TURN)
                urgencies[claim] = urgencies.get(claim, 0.0) + urgency
        return max(urgencies, key=urgencies.__getitem__, default=None)

    def _claim_to_prove(self) -> Claim | None:
        """The turn goes to the answer that has had least, against what its chances deserve."""
        urgencies: dict[Claim, float] = {}
        chances = self.chances() if self._read else {}
        for answer in self.possible():
            outlooks = {claim: self.search.outlook(claim) for claim in self._open(answer)}
            if outlooks and all(self._futile[claim] < MOST_FUTILE_TURNS for claim in outlooks):
                cost = sum(number + work / 2 for number, work in outlooks.values())
                spent = sum(work for _, work in outlooks.values()) + SHORTEST_TURN
                dearest = max(
                    outlooks, key=lambda claim: outlooks[claim][0] / (1 + outlooks[claim][1])
                )
                cost *= self._handicaps.get(answer, 1.0)
                urgencies[dearest] = spent * cost**TRUST / (chances.get(answer, 1) + LEAST_CHANCE)
        return min(urgencies, key=urgencies.__getitem__, default=None)


def is_it_safe(search: ProofSearch) -> Question[Verdict]:
    claims = {
        Verdict.SAFE: (Claim((), LIFE, DEFENDER),),
        Verdict.UNSAFE: (Claim((), LIFE, ATTACKER),),
    }
    return Question(search, claims, {Verdict.UNSAFE: 10.0}, SAFETY_READING)


def claims_of(result: Result, moves: Moves = ()) -> tuple[Claim, ...]:
    """That the defender gets at least so much, and that it gets no more."""
    games = (-THREATS, THREATS, LIFE)  # the defender wins one more for each step up from dead
    at_least = [Claim(moves, games[result.rank - 1], DEFENDER)] if result.rank else []
    at_most = [Claim(moves, threats, ATTACKER) for threats in games[result.rank :][:1]]
    return (*at_least, *at_most)


def what_becomes_of_it(
    search: ProofSearch, moves: Moves = (), reading: Reading = SOLVING_READING
) -> Question[Result]:
    claims = {result: claims_of(result, moves) for result in reversed(Result)}
    return Question(search, claims, reading=reading)


def does_it_hold(
    search: ProofSearch, claim: Claim, reading: Reading = NO_READING
) -> Question[bool]:
    claims = {True: (claim,), False: (claim._replace(winner=1 - claim.winner),)}
    return Question(search, claims, reading=reading)
