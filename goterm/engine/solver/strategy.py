"""A finished proof, cut loose from the search that found it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.search import Line
from goterm.basics.vertex import Move, Vertex
from goterm.engine.board.sets import Rows, rows_of, vertices_in
from goterm.engine.solver.result import Points, Problem
from goterm.engine.solver.search.convert import to_vertex
from goterm.engine.solver.state import ATTACKER, DEFENDER, LIFE, NO_MOVE


@dataclass(frozen=True, slots=True, eq=False)
class Parts:
    """The proofs that make up one proof, each after all that it rests on."""

    problem: Problem
    proofs: NDArray[Any]
    branches: NDArray[Any]
    secure: Points  # the defending stones that are in every zone

    @property
    def nbytes(self) -> int:
        return self.proofs.nbytes + self.branches.nbytes

    def strategy_for(self, position: Position) -> "Strategy | None":
        """The simplest part of a proof of safety that holds on `position`, if any does."""
        defender, proofs = self.problem.defender, self.proofs
        own, enemy = rows_of(position, defender), rows_of(position, defender.opponent)
        not_attacker, not_defender = proofs["not_attacker"]["rows"], proofs["not_defender"]["rows"]
        wrong = (not_attacker & enemy) | (not_defender & own)
        wrong |= (not_attacker ^ not_defender) & rows_of(position, None)
        found = np.flatnonzero(~wrong.any(axis=1) & (proofs["mover"] == ATTACKER))
        return Strategy(self, int(found[0])) if len(found) else None


@dataclass(frozen=True, slots=True)
class Strategy:
    """One node of a proof. Two are equal if they are the same node."""

    parts: Parts
    index: int

    @classmethod
    def of(cls, problem: Problem, proofs: NDArray[Any], branches: NDArray[Any]) -> "Strategy":
        stones = proofs["not_attacker"]["rows"] & ~proofs["not_defender"]["rows"]
        secure = vertices_in(np.bitwise_and.reduce(stones))
        return cls(Parts(problem, proofs, branches, secure), len(proofs) - 1)

    @property
    def zone(self) -> Points:
        return vertices_in(self.zone_rows)

    @property
    def zone_rows(self) -> Rows:
        proofs, index = self.parts.proofs, self.index
        rows: Rows = proofs["not_attacker"]["rows"][index] | proofs["not_defender"]["rows"][index]
        return rows

    @property
    def mover(self) -> Colour:
        return self._colour(self._field("mover"))

    @property
    def winner(self) -> Colour:
        return self._colour(self._field("winner"))

    @property
    def move(self) -> Vertex | None:
        """The winner's, if it is to move and does not pass."""
        return to_vertex(self._field("move"))

    @property
    def need(self) -> int | None:
        """The least threats that the winner has to have; None if it wins against any."""
        need = int(self._field("need"))
        return None if need == -LIFE else need

    @property
    def ko(self) -> Vertex | None:
        """The point that the loser has to be barred from."""
        return None if self._field("ko") == NO_MOVE else to_vertex(self._field("ko"))

    @property
    def targets(self) -> list[Vertex]:
        bits = int(self._field("targets"))
        return [stone for bit, stone in enumerate(self.parts.problem.targets) if bits >> bit & 1]

    @property
    def waits(self) -> bool:
        return bool(self._field("waits"))

    @property
    def extent(self) -> float:
        """Its nodes, if no part were shared."""
        return float(self._field("extent"))

    def shared_parts(self) -> set[int]:
        """The indexes of those that more than one line leads to, other than leaves."""
        uses = np.bincount(self.parts.branches["proof"], minlength=len(self.parts.proofs))
        return set(np.flatnonzero((uses > 1) & (self.parts.proofs["branch_count"] > 0)).tolist())

    def puts_stones_on(self, rows: Rows) -> bool:
        """Whether any line ends with a defending stone on one of these points."""
        leaves = self.parts.proofs[self.parts.proofs["branch_count"] == 0]
        return bool((leaves["not_attacker"]["rows"] & ~leaves["not_defender"]["rows"] & rows).any())

    def branches(self) -> dict[Vertex | None, "Strategy"]:
        """The winner's move, or the loser's pass and moves; nothing once it is settled."""
        start, count = int(self._field("first_branch")), int(self._field("branch_count"))
        branches = self.parts.branches[start : start + count].tolist()
        return {to_vertex(move): Strategy(self.parts, index) for move, index in branches}

    def safety_problem(self, position: Position, vertex: Vertex) -> Problem:
        """The question about `position` that this part of a proof of safety answers."""
        parts, attacker = self.parts, self.winner.opponent
        target = vertex if vertex in parts.secure else min(parts.secure & position.string(vertex))
        position = replace(position, to_play=attacker, ko=None)
        return Problem(position, (target,), parts.problem.frame)

    def answer(self, move: Vertex | None) -> tuple[Vertex | None, "Strategy"]:
        """The reply to a move of the loser's, and the rest of the proof."""
        moves = self.branches()
        if move not in moves and self.waits and (move is not None or None not in moves):
            return None, self
        reached = moves.get(move, moves.get(None, self))
        return next(iter(reached.branches().items()), (None, reached))

    def main_line(self, position: Position | None = None) -> Line:
        """The winner's moves against the most stubborn ones, until only waiting is left.

        A proof also answers moves that are legal only on other boards with its zone. Give this
        node's `position` to have those left out.
        """
        line: list[Move] = []
        strategy = self
        while (branches := strategy.branches()) and not (strategy.waits and None not in branches):
            mover = strategy.mover
            legal = [move for move in branches if _is_legal(position, Move(mover, move))]
            if not legal:  # the move rests on a stone that only the frame keeps alive
                break
            move = max(legal, key=lambda move: (branches[move].extent, move is not None))
            line.append(Move(mover, move))
            position = position and position.play(line[-1], retake_ko=True)
            strategy = branches[move]
        return tuple(line)

    def line_against_passes(self) -> Line:
        line: list[Move] = []
        strategy = self
        while strategy.branches():
            reply, strategy = strategy.answer(None)
            line += Move(self.mover, None), Move(self.winner, reply)
        return tuple(line)

    def _field(self, name: str) -> Any:
        return self.parts.proofs[name][self.index]

    def _colour(self, side: int) -> Colour:
        defender = self.parts.problem.defender
        return defender if side == DEFENDER else defender.opponent


def _is_legal(position: Position | None, move: Move) -> bool:
    try:
        return position is None or bool(position.play(move, retake_ko=True))
    except IllegalMoveError:
        return False
