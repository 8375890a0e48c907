"""Undo and redo for every change to a game tree."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from goterm.game.node import SETUP, Node, Properties
from goterm.game.replay import forget_positions

MAX_UNDOS = 1000
_AFFECT_POSITIONS = (*SETUP, "PL", "HA")


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Some nodes as they were, and where the cursor was."""

    nodes: list[tuple[Node, Properties, list[Node]]]
    cursor: Node

    @classmethod
    def take(cls, nodes: Iterable[Node], cursor: Node) -> "Snapshot":
        return cls([(node, dict(node.properties), list(node.children)) for node in nodes], cursor)

    def refresh(self) -> None:
        """Drop the kept positions that the changes since this snapshot have made wrong."""
        for node, properties, children in self.nodes:
            if any(node.properties.get(name) != properties.get(name) for name in _AFFECT_POSITIONS):
                forget_positions(node)
            elif not node.move and node.children[:1] != children[:1]:
                node.kept_position = None  # whose turn it is follows from the first child

    def restore(self, cursor: Node) -> "Snapshot":
        """Put the nodes back, and return the snapshot that reverses this."""
        reverse = Snapshot.take((node for node, _, _ in self.nodes), cursor)
        for node, properties, children in self.nodes:
            node.properties, node.children = properties, children
        reverse.refresh()
        return reverse


class Journal:
    def __init__(self) -> None:
        self.done: deque[Snapshot] = deque(maxlen=MAX_UNDOS)
        self.undone: deque[Snapshot] = deque()

    def record(self, before: Snapshot) -> None:
        before.refresh()
        self.done.append(before)
        self.undone.clear()
