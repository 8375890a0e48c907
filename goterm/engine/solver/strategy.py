"""A finished proof of safety, cut loose from the search that found it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Line
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.convert import Rows, rows_of, to_vertex, vertices_in
from goterm.engine.solver.proofs import Proofs, mark_parts
from goterm.engine.solver.state import ATTACKER
from goterm.jit.records import as_array


@dataclass(frozen=True, slots=True, eq=False)
class Parts:
    """The proofs that make up one proof, each after all that it rests on."""

    size: int
    defender: Colour
    proofs: NDArray[Any]
    branches: NDArray[Any]
    secure: frozenset[Vertex]  # the stones that it keeps on the board and makes pass-alive

    @property
    def nbytes(self) -> int:
        return self.proofs.nbytes + self.branches.nbytes

    def strategy_for(self, position: Position) -> "Strategy | None":
        """The simplest part that holds on `position` with the attacker to move, if any does."""
        own, enemy = rows_of(position, self.defender), rows_of(position, self.defender.opponent)
        fitting = _fits(self.proofs, own, enemy, rows_of(position, None))
        found = np.flatnonzero(fitting & (self.proofs["mover"] == ATTACKER))
        return Strategy(self, int(found[0])) if len(found) else None


@dataclass(frozen=True, slots=True)
class Strategy:
    """One node of a proof. Two are equal if they are the same node."""

    parts: Parts
    index: int

    @classmethod
    def extract(cls, store: Proofs, root: int, size: int, defender: Colour) -> "Strategy":
        used = np.zeros(root + 1, np.int8)
        mark_parts(store, root, as_array(used))
        proofs = np.asarray(store.proofs)[: root + 1][used != 0]
        counts = proofs["branch_count"].astype(np.int64)
        starts = np.cumsum(counts) - counts
        taken = np.repeat(proofs["first_branch"] - starts, counts) + np.arange(counts.sum())
        branches = np.asarray(store.branches)[taken]
        branches["proof"] = np.cumsum(used)[branches["proof"]] - 1
        proofs["first_branch"] = starts
        stones = proofs["not_attacker"]["rows"] & ~proofs["not_defender"]["rows"]
        secure = vertices_in(np.bitwise_and.reduce(stones))
        return cls(Parts(size, defender, proofs, branches, secure), len(proofs) - 1)

    @property
    def zone(self) -> frozenset[Vertex]:
        proof = self.parts.proofs[self.index]
        return vertices_in(proof["not_attacker"]["rows"] | proof["not_defender"]["rows"])

    @property
    def mover(self) -> Colour:
        defender = self.parts.defender
        return defender.opponent if self.parts.proofs[self.index]["mover"] == ATTACKER else defender

    def branches(self) -> dict[Vertex | None, "Strategy"]:
        """The defender's move, or the attacker's pass and moves; nothing once pass-alive."""
        proof = self.parts.proofs[self.index]
        start = int(proof["first_branch"])
        branches = self.parts.branches[start : start + int(proof["branch_count"])].tolist()
        return {to_vertex(move): Strategy(self.parts, index) for move, index in branches}

    def answer(self, attack: Vertex | None) -> tuple[Vertex | None, "Strategy"]:
        """The reply to an attack, and the rest of the proof."""
        attacks = self.branches()
        reached = attacks.get(attack, attacks.get(None, self))
        return next(iter(reached.branches().items()), (None, reached))

    def line_against_passes(self) -> Line:
        line: list[Move] = []
        strategy = self
        while strategy.branches():
            reply, strategy = strategy.answer(None)
            line += Move(self.mover, None), Move(self.parts.defender, reply)
        return tuple(line)


def _fits(proofs: NDArray[Any], own: Rows, enemy: Rows, empty: Rows) -> NDArray[np.bool_]:
    not_attacker, not_defender = proofs["not_attacker"]["rows"], proofs["not_defender"]["rows"]
    wrong = (not_attacker & enemy) | (not_defender & own) | ((not_attacker ^ not_defender) & empty)
    return np.asarray(~wrong.any(axis=1))
