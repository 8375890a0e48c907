"""Searches written down as SGF: a variation for each move tried, with its verdict and reason."""

from collections import deque

from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Line, Marks, NodeView, Search
from goterm.basics.vertex import all_vertices
from goterm.game.formats.sgf import to_sgf
from goterm.game.game import Game
from goterm.game.limits import MAX_TRACE_BYTES, MAX_TRACE_NODES
from goterm.game.node import Node

MARKED_TRIES = 5000  # marks are most of the cost of a node, so later failed tries get none


class Trace:
    """Collects finished searches. Its `record` is a Control's observer."""

    def __init__(self, position: Position, terms: Terms, limit: int = MAX_TRACE_NODES) -> None:
        self._position, self._terms = position, terms
        self._nodes_left, self._bytes_left = limit, MAX_TRACE_BYTES
        self._searches: list[tuple[Position, Node]] = []
        self._left_out = self._tries = 0

    def record(self, search: Search) -> None:
        """Copy the search's tree, since the search may be reused or changed afterwards."""
        view = search.node(())
        if self._is_full or view is None:
            self._left_out += 1
            return
        top = Node(search.position.size)
        self._describe(top, view, search.marks(()), f"{search.title}: ")
        self._searches.append((search.position, top))
        # The proof goes first, so that a tree too big for the file keeps what matters most.
        proof, tries = deque([(top, view)]), deque[tuple[Node, NodeView]]()
        while proof or tries:
            in_proof = bool(proof)
            node, view = (proof or tries).popleft()
            if self._is_full:
                node.set_text("C", f"{node.comment}\nThe trace is full: its moves are left out.")
                continue
            for child in sorted(search.children(view.line), key=lambda child: not child.in_proof):
                branch = node.add_child(child.line[-1])
                is_proof = in_proof and child.in_proof
                self._tries += not is_proof
                is_marked = is_proof or self._tries <= MARKED_TRIES
                self._describe(branch, child, search.marks(child.line) if is_marked else Marks())
                if child.has_children and child.twin is None:
                    (proof if is_proof else tries).append((branch, child))

    def to_sgf(self) -> str:
        """One search is the tree itself; several are its first variations."""
        if len(self._searches) == 1 and not self._left_out:
            position, top = self._searches[0]
            top.properties |= Game.from_position(position, self._terms).root.properties
            return to_sgf(Game(top))
        base = self._searches[0][0] if self._searches else self._position
        game = Game.from_position(base, self._terms)
        for position, top in self._searches:
            if position.size != base.size:
                continue
            changed = (point for point in all_vertices(base.size) if position[point] != base[point])
            top.set_setup({point: position[point] for point in changed})
            game.root.children.append(top)
        summary = f"{len(game.root.children)} searches, a variation for each."
        if left_out := self._left_out + len(self._searches) - len(game.root.children):
            summary += (
                f" {left_out} more are left out:"
                f" the trace was full, or their board had another size."
            )
        game.root.set_text("C", summary)
        return to_sgf(game)

    def _describe(self, node: Node, view: NodeView, marks: Marks, title: str = "") -> None:
        figures = ", ".join(
            filter(None, (f"{view.size} node{'s' * (view.size != 1)}", view.numbers))
        )
        twin = "" if view.twin is None else f"The same position as after {_words(view.twin)}."
        lines = (title + view.verdict, view.reason, figures, twin)
        node.set_text("C", "\n".join(filter(None, lines)))
        node.set_points("SQ", marks.zone - marks.alive - marks.eyes)
        node.set_points("TR", marks.alive - marks.eyes)
        node.set_points("CR", marks.eyes)
        self._nodes_left -= 1
        self._bytes_left -= sum(len("[]".join(values)) for values in node.properties.values())

    @property
    def _is_full(self) -> bool:
        return min(self._nodes_left, self._bytes_left) <= 0


def _words(line: Line) -> str:
    return ", ".join(map(str, line)) or "no move"
