"""Lays out the part of a game tree that is near the current node, however large the tree is."""

from dataclasses import dataclass, field
from itertools import islice

from goterm.game.node import Node

NEARBY_SIBLINGS = 8  # on each side of the variation that is being followed


@dataclass
class TreeLayout:
    """Places are (lane, column). Main lines run across, and variations hang below."""

    nodes: dict[tuple[int, int], Node] = field(default_factory=dict)
    joints: dict[tuple[int, int], str] = field(default_factory=dict)
    lane: int = 0  # the lane of the current node

    @classmethod
    def around(cls, current: Node, columns: int) -> "TreeLayout":
        layout, floor = cls(), [0] * columns  # the first free lane in each column
        path = list(islice(current.ancestry(), columns // 2 + 1))
        following = {child.parent: child for child in path}
        pending = [(path[-1], -1)]
        while pending:
            first, parent_lane = pending.pop()
            start = first.depth - path[-1].depth
            chain = list(islice(first.main_line(), columns - start))
            span = range(max(0, start - 1), start + len(chain))
            lane = max(parent_lane + 1, *(floor[column] for column in span))
            floor[span.start : span.stop] = [lane + 1] * len(span)
            if start:
                layout._hang(parent_lane, lane, start - 1)
            for column, node in enumerate(chain, start):
                layout.nodes[lane, column] = node
                if node is current:
                    layout.lane = lane
                if column + 1 < columns:
                    branches = _variations(node, following.get(node), node in path or not start)
                    pending += [(branch, lane) for branch in reversed(branches)]
        return layout

    def _hang(self, parent_lane: int, lane: int, column: int) -> None:
        for between in range(parent_lane + 1, lane):
            passed = self.joints.get((between, column), "│")
            self.joints[between, column] = "│" if passed == "│" else "├"
        self.joints[lane, column] = "╰"


def _variations(node: Node, followed: Node | None, near: bool) -> list[Node]:
    """The variations to draw. Away from the current line they are left folded."""
    if not near:
        return []
    middle = node.children.index(followed) if followed and followed in node.children else 0
    return node.children[max(1, middle - NEARBY_SIBLINGS) : middle + NEARBY_SIBLINGS + 1]
