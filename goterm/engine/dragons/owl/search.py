"""Owl reading as a search that can be stepped: when it stops, what it finds, and how it looks."""

from collections.abc import Callable

from goterm.basics.search import Line, Marks, NodeView, Step, position_after
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.eyes.spaces import eye_spaces
from goterm.engine.dragons.owl.arena import Arena
from goterm.engine.dragons.owl.tree import Node, OwlTree
from goterm.engine.tactics.outcome import Outcome

# Reading may stop after this share of its budget, once the value is so far from even, and if the
# first player succeeds, once one move has had that share of the visits.
EARLIEST, CLEAR_AT_FIRST, CLEAR_AT_LAST, CLEAR_MOVE = 0.3, 0.5, 0.3, 0.6
_LEGEND = "The dragon's chance of life, by the network and by the solver's reading."
_ENDINGS = {
    Outcome.LOSS: ("dies", "it is captured"),
    Outcome.ESCAPE: ("escapes", "it has run out into the open"),
}


class OwlSearch:
    """Implements `basics.search.Search`. A node of it is one simulation."""

    def __init__(self, arena: Arena, start: Callable[[], OwlTree], budget: int) -> None:
        self.position, self._arena, self._start, self._budget = arena.position, arena, start, budget
        aim = "Life" if arena.problem.defends_first else "Death"
        self.title = f"{aim} of {arena.dragon}, with {self.position.to_play} to play"
        self.restart()

    def restart(self) -> None:
        self.tree, self._path = self._start(), list[Node]()

    @property
    def nodes(self) -> int:
        return self.tree.root.visits

    @property
    def finished(self) -> bool:
        root, spent = self.tree.root, self.nodes / self._budget
        if root.result or spent >= 1:
            return True
        lead = self.tree.sign(root) * (self.tree.value(root) - 0.5)
        is_clear = abs(lead) > CLEAR_AT_FIRST + (CLEAR_AT_LAST - CLEAR_AT_FIRST) * spent
        has_move = any(child.visits > CLEAR_MOVE * (root.visits - 1) for child in root.children)
        return spent > EARLIEST and is_clear and (lead < 0 or has_move)

    def step(self, budget: int) -> None:
        while budget and not self.finished:
            self._path, budget = self.tree.simulate(), budget - 1

    def last_step(self) -> Step:
        if not self._path:
            return Step((), "Nothing has been read yet.")
        *above, node = self._path
        line, story = tuple(each.move for each in self._path[1:]), "The reading starts"
        if above:
            motive = "runs for the open" if node.escapes > above[-1].escapes else "is tried"
            story = f"{node.move} {motive} (prior {node.prior:.0%})"
        return Step(line, f"{story}. Now {self._view(line, self._path).reason}.")

    def node(self, line: Line) -> NodeView | None:
        path = self._follow(line)
        return self._view(line, path) if path else None

    def children(self, line: Line) -> list[NodeView]:
        path = self._follow(line)
        ranked = self.tree.ranked(path[-1]) if path else []
        return [self._view((*line, child.move), [*path, child]) for child in ranked]

    def marks(self, line: Line) -> Marks:
        zone = self._arena.problem.frame.points
        spaces = eye_spaces(position_after(self.position, line), self._arena.defender)
        eyes = [eye.points for eye in spaces if eye.most and eye.points & zone]
        return Marks(zone=zone, eyes=frozenset[Vertex]().union(*eyes))

    def main_line(self) -> Line:
        return tuple(node.move for node in self.tree.main_line())

    def _follow(self, line: Line) -> list[Node]:
        """Empty if the search has not been there."""
        path = [self.tree.root]
        for move in line:
            path += [child for child in path[-1].children if child.move == move]
        return path if len(path) == len(line) + 1 else []

    def _view(self, line: Line, path: list[Node]) -> NodeView:
        tree, node = self.tree, path[-1]
        verdict, reason = "open", f"it lives in {tree.value(node):.0%} of the reading so far"
        numbers = f"network {node.judged:.0%}"
        numbers += f" solver {node.read:.0%}" * bool(tree.solver_for(node))
        numbers += f" escapes {node.escapes}" * bool(node.escapes)
        if not node.visits:
            reason, numbers = "it has not been read", ""
        if node.result:
            (verdict, reason), numbers = _ENDINGS[node.result], ""
        # The winning side needs only its best move, and the losing side all of its tries.
        matters = not line or tree.sign(path[-2]) * (tree.value(path[-2]) - 0.5) < 0
        matters = matters or node is tree.ranked(path[-2])[0]
        shape = node.visits, bool(node.children), matters
        return NodeView(line, verdict, bool(node.result), reason, *shape, numbers, legend=_LEGEND)
