"""Playing against a proof: try to kill a string that is safe, or to save a group that is dead."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError, IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.search import Control, Line, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.result import Answer, Points, Result, Verdict
from goterm.session.lines import number_stones

if TYPE_CHECKING:
    from goterm.engine.solver.prover import Prover
    from goterm.engine.solver.strategy import Strategy


@dataclass(frozen=True, slots=True)
class ChallengeView:
    title: str
    position: Position
    numbers: dict[Vertex, int]
    target: Points
    finished: bool
    alive: bool  # the target is pass-alive
    story: str
    region: Points = frozenset()  # the points in play, if not all are


class Challenge(ABC):
    """It is played on a board of its own, so that the game is unchanged."""

    VERB: ClassVar[str]  # what the user tries to do, and the first word of its commands

    def __init__(self, start: Position, vertex: Vertex, player: Colour) -> None:
        self.start, self.vertex, self.player = start, vertex, player
        self.line: Line = ()
        self._board = start  # what the line is played on

    def play(self, point: Vertex | None, control: Control) -> ChallengeView:
        """Play the user's move, or a pass, and the proof's answer. Raises GotermError."""
        position, move = self._position(), Move(self.player, point)
        if ending := self._ending(position):
            raise GotermError(f"nothing left to try: {ending}")
        position.play(move)  # refuse an illegal move with its cause
        self.line += (move, Move(self.player.opponent, self._reply(point, control)))
        return self.view()

    def undo(self) -> ChallengeView:
        if not self.line:
            raise GotermError("cannot undo: no move has been tried")
        self.line = self.line[:-2]
        return self.view()

    @abstractmethod
    def view(self) -> ChallengeView: ...

    @abstractmethod
    def _reply(self, point: Vertex | None, control: Control) -> Vertex | None: ...

    @abstractmethod
    def _ending(self, position: Position) -> str:
        """Why it is over, or "" if it is not."""

    def _position(self) -> Position:
        """The user moves next, and may retake a ko at once, as if after a threat."""
        return replace(position_after(self._board, self.line), to_play=self.player, ko=None)

    def _story(self, outlook: str) -> str:
        if not self.line:
            return outlook
        move, reply = self.line[-2:]
        answer = f"answers {reply.vertex}" if reply.vertex else "needs no answer"
        return f"{move}: the proof {answer}. {outlook}"


class TryToKill(Challenge):
    VERB = "kill"

    def __init__(self, prover: Prover, position: Position, vertex: Vertex, control: Control):
        """Raises GotermError unless the string at `vertex` is proved safe."""
        super().__init__(position, vertex, position.owner(vertex).opponent)
        safety = prover.status(position, vertex, control)
        if safety.verdict is not Verdict.SAFE:
            raise GotermError(f"no proof to attack: {vertex} is {safety.verdict}; {safety.reason}")
        self._prover = prover

    def view(self) -> ChallengeView:
        position, vertex = self._position(), self.vertex
        outlook = f"Play {self.player}, and try to kill {vertex}."
        if ending := self._ending(position):
            outlook = f"{ending}: it lives even if {self.player.opponent} always passes."
        numbers, over = number_stones(self.line, position), bool(ending)
        target, story = position.string(vertex), self._story(outlook)
        return ChallengeView("try to kill it", position, numbers, target, over, over, story)

    def _reply(self, point: Vertex | None, control: Control) -> Vertex | None:
        attacks = [*(move.vertex for move in self.line[::2]), point]
        return self._prover.replies(self.start, self.vertex, attacks, control)[-1]

    def _ending(self, position: Position) -> str:
        from goterm.engine.board.benson import pass_alive

        return f"{self.vertex} is pass-alive" if self.vertex in pass_alive(position) else ""


class TryToLive(Challenge):
    VERB = "live"

    def __init__(self, position: Position, answer: Answer) -> None:
        """`answer` has the defender to play. Raises GotermError unless it is a proof of death."""
        self._problem = problem = answer.problem
        super().__init__(position, problem.targets[0], problem.defender)
        if answer.result is not Result.DEAD or not answer.is_certain:
            found = "dead by reading alone" if answer.result is Result.DEAD else answer.result
            raise GotermError(
                f"no proof to play against: with {self.player} first, {self.vertex} is {found}"
            )
        (self._proof,) = answer.proofs
        # The proof allows the defender no liberty outside the frame, so the board must not either.
        wall = dict.fromkeys(problem.frame.attackers_outside, self.player.opponent)
        self._board = position.with_stones(wall)

    def view(self) -> ChallengeView:
        position = self._position()
        outlook = f"Play {self.player}, and try to make {self.vertex} live."
        if not self.line and self._board.points != self.start.points:
            outlook += " The added stones stand for the frame."
        if ending := self._ending(position):
            outlook = f"It is dead: {ending}."
        target = frozenset().union(*map(position.string, self._standing()))
        numbers, story = number_stones(self.line, position), self._story(outlook)
        over, region = bool(ending), self._problem.frame.points
        return ChallengeView("try to live", position, numbers, target, over, False, story, region)

    def _reply(self, point: Vertex | None, control: Control) -> Vertex | None:
        proof = self._rest_of_proof()
        if point and point not in self._problem.frame.points:
            raise GotermError(f"outside the frame: the proof takes {point} to be out of play")
        if point and point == proof.ko and point not in proof.branches():
            raise IllegalMoveError(f"{point} retakes the ko, and {self.player} has no threat left")
        return proof.answer(point)[0]

    def _ending(self, position: Position) -> str:
        if not self._standing():
            return "the group is captured"
        proof = self._rest_of_proof()
        return "" if proof.branches() or proof.waits else "the group has no room for two eyes"

    def _rest_of_proof(self) -> Strategy:
        proof = self._proof
        for move in self.line[::2]:
            proof = proof.answer(move.vertex)[1]
        return proof

    def _standing(self) -> list[Vertex]:
        """A target that was captured is gone, even if another stone has taken its place."""
        position, standing = self._board, list(self._problem.targets)
        for move in self.line:
            position = position_after(position, (move,))
            standing = [stone for stone in standing if position[stone]]
        return standing
