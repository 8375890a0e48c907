"""The rows of the search pane. Only unfolded nodes are read, so a huge tree costs nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from goterm.basics.position import Position
from goterm.basics.search import Line, NodeView
from goterm.session.debugger import Debugger, DebugView


@dataclass(frozen=True)
class SearchTree:
    position: Position  # at the root
    view: DebugView
    rows: tuple[NodeView, ...]
    unfolded: frozenset[Line]
    selected: int  # an index into the rows
    proof_only: bool
    breakpoints: tuple[str, ...]

    @classmethod
    def read(cls, debugger: Debugger, unfolded: frozenset[Line]) -> "SearchTree":
        """The tree with `unfolded` open, and the way to the selected node too."""
        view = debugger.view()
        line = view.node.line
        unfolded |= {line[:depth] for depth in range(len(line))}
        rows = tuple(_visible(debugger, view.root, unfolded))
        # The filter may hide the selected node; then its nearest ancestor stands for it.
        above = [index for index, row in enumerate(rows) if line[: len(row.line)] == row.line]
        breakpoints = tuple(map(str, debugger.breakpoints))
        position = debugger.search.position
        return cls(position, view, rows, unfolded, above[-1], debugger.proof_only, breakpoints)


def _visible(debugger: Debugger, root: NodeView, unfolded: frozenset[Line]) -> Iterator[NodeView]:
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        if node.line in unfolded and node.has_children:
            stack += reversed(debugger.children(node.line))
