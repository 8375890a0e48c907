"""The safety search as an object that can be stepped, looked into and asked for its verdict."""

import time

from goterm.basics.liberties import require_liberties
from goterm.basics.position import Position
from goterm.basics.search import Line, Marks, NodeView, Step
from goterm.basics.vertex import Vertex
from goterm.engine.solver.convert import load, to_point
from goterm.engine.solver.dfpn import FULL, PAUSED, STUCK, advance, start
from goterm.engine.solver.result import Safety, Verdict
from goterm.engine.solver.strategy import Strategy
from goterm.engine.solver.trap import find_trap
from goterm.engine.solver.tree import MAX_BUCKETS, ROOT, Tree
from goterm.engine.solver.view import TreeView


class SafetySearch:
    """Whether the string at `target` is safe. Implements `basics.search.Search`."""

    def __init__(
        self, position: Position, target: Vertex, nodes: int, seconds: float | None = None
    ) -> None:
        """Only time spent searching counts towards `seconds`. Raises GotermError."""
        self._defender = position.owner(target)
        require_liberties(position)
        self.position = position.with_turn(self._defender.opponent)
        self.title = f"Safety of {target}"
        self._target, self._budget, self._seconds = target, nodes, seconds
        self.restart()

    def restart(self) -> None:
        self._tree = tree = Tree.new()
        load(tree.path[0].state, self.position, self._defender)
        tree.target = to_point(self._target)
        tree.bucket_mask = min(MAX_BUCKETS, 1 << self._budget.bit_length()) - 1
        self._view = TreeView(tree, self.position, self._target, inside_eye=start(tree))
        advance(tree, ROOT)
        self._spent, self._gave_up, self._stuck_at = 0.0, "", -1
        self._check_budget()

    @property
    def nodes(self) -> int:
        """Positions looked at, apart from the root."""
        return int(self._tree.node_count) - ROOT

    @property
    def finished(self) -> bool:
        return bool(self._gave_up) or self._view.verdict(ROOT) is not Verdict.UNKNOWN

    def step(self, budget: int) -> None:
        goal, began = ROOT + min(self.nodes + budget, self._budget), time.monotonic()
        while not self.finished and (pause := advance(self._tree, goal)) != PAUSED:
            if pause == STUCK:
                self._look_for_trap()
            elif pause == FULL:
                self._gave_up = "the table is full"
        self._spent += time.monotonic() - began
        self._check_budget()

    def result(self) -> Safety:
        verdict, line = self._view.verdict(ROOT), self.main_line()
        if verdict is Verdict.UNKNOWN:
            return Safety(verdict, self.nodes, self._reason())
        if strategy := self.strategy():
            return proved_safe(strategy, self.nodes)
        return Safety(verdict, self.nodes, self._reason(), line[0].vertex if line else None, line)

    def strategy(self) -> Strategy | None:
        """The proof, if the target is safe."""
        if self._view.verdict(ROOT) is not Verdict.SAFE:
            return None
        root = int(self._tree.nodes[ROOT].proof)
        return Strategy.extract(self._tree.store, root, self.position.size, self._defender)

    def last_step(self) -> Step:
        if self.finished:
            return Step((), f"{self._target} is {self._view.verdict(ROOT)}: {self._reason()}.")
        return self._view.last_step()

    def node(self, line: Line) -> NodeView | None:
        return self._view.node(line)

    def children(self, line: Line) -> list[NodeView]:
        return self._view.children(line)

    def marks(self, line: Line) -> Marks:
        return self._view.marks(line)

    def main_line(self) -> Line:
        return self._view.main_line()

    def _reason(self) -> str:
        verdict = self._view.verdict(ROOT)
        if verdict is Verdict.UNKNOWN:
            return f"{self._gave_up or 'the search has not ended'}, with no proof either way"
        reason = self._view.reason(())
        if verdict is Verdict.UNSAFE and len(line := self.main_line()) > 1:
            return f"{reason}: {' '.join(str(move.vertex or 'pass') for move in line)}"
        return reason

    def _check_budget(self) -> None:
        if self.nodes >= self._budget:
            self._gave_up = f"the budget of {self._budget} nodes ran out"
        elif self._seconds is not None and self._spent >= self._seconds:
            self._gave_up = f"the budget of {self._seconds:g} s ran out"

    def _look_for_trap(self) -> None:
        tree = self._tree
        progress = tree.node_count + tree.edge_count + tree.store.proof_count
        if find_trap(tree):
            self._view.trapped = True
        elif progress == self._stuck_at:
            self._gave_up = "every line left is too long to follow"
        self._stuck_at = progress


def proved_safe(strategy: Strategy, nodes: int) -> Safety:
    line, defender = strategy.line_against_passes(), strategy.parts.defender
    if not line:
        return Safety(Verdict.SAFE, nodes, "it is pass-alive already")
    moves = " ".join(str(move.vertex or "pass") for move in line[1::2])
    reason = f"{defender} has an answer to every attack; left alone, {moves} makes it pass-alive"
    return Safety(Verdict.SAFE, nodes, reason, line[1].vertex, line)
