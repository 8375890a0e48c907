"""What kind of ko it is: who takes first, and how many approach moves are needed.

The threats that a side needs do not tell, since each local threat of the other's adds one.
"""

from dataclasses import dataclass

from goterm.basics.vertex import Vertex
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.question import does_it_hold
from goterm.engine.solver.result import Ko
from goterm.engine.solver.search.convert import to_point
from goterm.engine.solver.search.proof_search import Claim, Moves, ProofSearch
from goterm.engine.solver.state import ATTACKER, DEFENDER, NO_MOVE, THREATS

LONGEST_LINE = 60


@dataclass(frozen=True, slots=True)
class KoReader:
    """For a search that has shown the result to be ko. Its methods raise StoppedError."""

    search: ProofSearch
    budget: Budget
    goal: float  # it asks nothing more once the budget has spent so many nodes

    def closest_claims(self, moves: Moves = ()) -> tuple[Claim, Claim]:
        """The claims of the side to move and of the other, with as few threats between them as can
        be shown. The first one's proof has the move that makes the best ko."""
        mover = self.search.state(moves).mover
        enough, too_few = THREATS, -THREATS
        while enough - too_few > 1:
            threats = min(range(too_few + 1, enough), key=abs)
            holds = self._holds(_claim(moves, mover, threats))
            if holds is None:
                break
            enough, too_few = (threats, too_few) if holds else (enough, threats)
        return _claim(moves, mover, enough), _claim(moves, 1 - mover, -too_few)

    def kind(self, first: Claim, second: Claim) -> Ko | None:
        """From the closest claims. None if the ko is too far off to be found."""
        line = self._line_to_retake(first, second)
        if line is None:
            return None
        position = self.search.problem.position
        colours = position.to_play, position.to_play.opponent
        takes_first = colours[self._first_taking(line) % 2]
        for moves in (line[:-1], line):
            if count := self._approach_moves(moves):
                return Ko(takes_first, count, colours[(len(moves) - 1) % 2])
        return Ko(takes_first)

    def _line_to_retake(self, first: Claim, second: Claim) -> Moves | None:
        """Play the two proofs against each other. They cannot both win, so sooner or later one
        spends a threat that the other did not allow for."""
        ((move, waiting),) = self.search.strategy(first).branches().items()
        answering = self.search.strategy(second)
        line: Moves = ()
        while len(line) < LONGEST_LINE:
            if to_point(move) == self.search.state(line).ko:
                return (*line, move)
            line = (*line, move)
            move, answered = answering.answer(move)
            answering, waiting = waiting, answered
        return None

    def _first_taking(self, line: Moves) -> int:
        """The place in `line` at which the ko that it ends with is first taken; -1 if before it."""
        points = {to_point(line[-1]), self.search.state(line).ko}
        kos = (self.search.state(line[:length]).ko for length in range(len(line)))
        return next(length for length, ko in enumerate(kos) if ko in points - {NO_MOVE}) - 1

    def _approach_moves(self, moves: Moves) -> int:
        """How many moves the side that has just taken the ko needs before one more would end it,
        if the other plays elsewhere. Taking the next stage of a ko is no approach."""
        taker, count = 1 - self.search.state(moves).mover, 0
        for _ in range(THREATS):
            moves = (*moves, None)
            if self._holds(_claim(moves, taker, -THREATS)) is not False:
                break
            if not (move := self._approach(moves, taker)):
                break
            moves = (*moves, move)
            count += not self._is_ko(moves)
        return count

    def _approach(self, moves: Moves, taker: int) -> Vertex | None:
        """A move after which one more would end the ko, or else the one that needs fewest threats.
        That one can be the longer way, as when it makes bent four in the corner."""
        claim, state = self.closest_claims(moves)[0], self.search.state(moves)
        if not self._holds(claim):
            return None
        proof = self.search.strategy(claim)
        for move in sorted(proof.zone, key=lambda point: (point != proof.move, point)):
            is_legal = self.search.can_play(state, to_point(move))
            if is_legal and self._holds(_claim((*moves, move, None), taker, -THREATS)):
                return move
        return proof.move

    def _is_ko(self, moves: Moves) -> bool:
        return self.search.state(moves).ko != NO_MOVE

    def _holds(self, claim: Claim) -> bool | None:
        question = does_it_hold(self.search, claim)
        self.budget.ask(question, self.goal - self.budget.nodes)
        return question.answer


def _claim(moves: Moves, winner: int, threats: int) -> Claim:
    """That `winner` wins with so many threats of its own."""
    return Claim(moves, {ATTACKER: threats, DEFENDER: -threats}[winner], winner)
