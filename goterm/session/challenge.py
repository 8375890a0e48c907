"""Try to kill it: the user attacks a string that is proved safe, and the proof answers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control, Line, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.result import Verdict
from goterm.session.lines import number_stones

if TYPE_CHECKING:
    from goterm.engine.solver.prover import Prover


@dataclass(frozen=True, slots=True)
class ChallengeView:
    position: Position
    numbers: dict[Vertex, int]
    target: frozenset[Vertex]
    finished: bool  # the target is pass-alive
    story: str


class Challenge:
    """Attacks on a proved string, played on a board of their own so that the game is unchanged."""

    def __init__(self, prover: Prover, position: Position, vertex: Vertex, control: Control):
        """Raises GotermError unless the string at `vertex` is proved safe."""
        self.defender = position.owner(vertex)
        safety = prover.status(position, vertex, control)
        if safety.verdict is not Verdict.SAFE:
            raise GotermError(f"no proof to attack: {vertex} is {safety.verdict}; {safety.reason}")
        self.start = position
        self.vertex = vertex
        self.line: Line = ()
        self._prover = prover

    def attack(self, point: Vertex | None, control: Control) -> ChallengeView:
        """Play the attacker's move, or a pass, and the proof's answer. Raises GotermError."""
        before = self.view()
        if before.finished:
            raise GotermError(f"nothing left to try: {self.vertex} is pass-alive")
        attack = Move(self.defender.opponent, point)
        before.position.play(attack, retake_ko=True)  # refuse an illegal move with its cause
        attacks = [*(move.vertex for move in self.line[::2]), point]
        reply = self._prover.replies(self.start, self.vertex, attacks, control)[-1]
        self.line += (attack, Move(self.defender, reply))
        return self.view()

    def undo(self) -> ChallengeView:
        if not self.line:
            raise GotermError("cannot undo: no attack has been tried")
        self.line = self.line[:-2]
        return self.view()

    def view(self) -> ChallengeView:
        from goterm.engine.board.benson import pass_alive

        # The attacker moves next, and may retake any ko at once.
        position = position_after(self.start, self.line).with_turn(self.defender.opponent)
        finished = self.vertex in pass_alive(position)
        return ChallengeView(
            replace(position, ko=None),
            number_stones(self.line, position),
            position.string(self.vertex),
            finished,
            self._story(finished),
        )

    def _story(self, finished: bool) -> str:
        attacker = self.defender.opponent
        if finished:
            outlook = (
                f"{self.vertex} is pass-alive: it lives even if {self.defender} always passes."
            )
        else:
            outlook = f"Play {attacker}, and try to kill {self.vertex}."
        if not self.line:
            return outlook
        attack, reply = self.line[-2:]
        answer = f"answers {reply.vertex}" if reply.vertex else "needs no answer"
        return f"{attack}: the proof {answer}. {outlook}"
