"""One node of a game tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex, reading_order
from goterm.game.values import escape, read_point, read_rectangle, unescape, write_point

Properties = dict[str, list[str]]
"""Values are kept as SGF writes them, escapes included, so that none is changed by saving."""

SETUP = {"AE": None, "AB": Colour.BLACK, "AW": Colour.WHITE}
MARKS = ("CR", "SQ", "TR", "MA", "SL")
TERRITORY = {"TB": Colour.BLACK, "TW": Colour.WHITE}


class Node:
    """A move or a set-up, with its SGF properties.

    The setters are for building new trees. Change an open game through Game, which can undo.
    """

    __slots__ = (
        "board_hash",
        "children",
        "depth",
        "kept_position",
        "last_visited",
        "move",
        "move_number",
        "parent",
        "properties",
        "size",
    )

    def __init__(self, size: int, parent: Node | None = None, move: Move | None = None) -> None:
        self.size = size
        self.parent = parent
        self.move = move
        self.children: list[Node] = []
        self.properties: Properties = {}
        self.depth: int = parent.depth + 1 if parent else 0
        self.move_number: int = (parent.move_number if parent else 0) + (move is not None)
        self.last_visited: Node | None = None  # the child that stepping forward goes to
        self.kept_position: Position | None = None  # these two are replay.py's caches
        self.board_hash = 0
        if move:
            self.properties[move.colour.letter] = [write_point(move.vertex, size)]

    def add_child(self, move: Move | None = None) -> Node:
        """Append a variation. The move is not checked."""
        self.children.append(Node(self.size, self, move))
        return self.children[-1]

    def text(self, name: str) -> str:
        """A property as plain text; empty if it is absent."""
        return unescape(self.properties.get(name, [""])[0])

    def set_text(self, name: str, text: str) -> None:
        """Set a property to plain text. Empty text removes it."""
        self._set(name, [escape(text)] if text else [])

    def points(self, name: str) -> list[Vertex]:
        """The points that a property lists, leaving out any that are not on the board."""
        found: dict[Vertex, None] = {}
        for value in dict.fromkeys(self.properties.get(name, ())):
            with suppress(GotermError):
                found |= dict.fromkeys(read_rectangle(value, self.size))
        return list(found)

    def set_points(self, name: str, vertices: Iterable[Vertex]) -> None:
        self._set(name, [write_point(vertex, self.size) for vertex in reading_order(vertices)])

    @property
    def comment(self) -> str:
        return self.text("C")

    @property
    def setup(self) -> dict[Vertex, Colour | None]:
        """The stones that this node places or removes."""
        return {point: colour for name, colour in SETUP.items() for point in self.points(name)}

    def set_setup(self, stones: dict[Vertex, Colour | None]) -> None:
        for name, colour in SETUP.items():
            self.set_points(name, [point for point in stones if stones[point] is colour])

    @property
    def marks(self) -> dict[Vertex, str]:
        """Each marked point, with its property's name: one of MARKS."""
        return {point: name for name in MARKS for point in self.points(name)}

    @property
    def territory(self) -> dict[Vertex, Colour] | None:
        """Whose each point was counted as, or None if this node has no count.

        A stone on a point of the other colour is dead. A point given to both is nobody's.
        """
        if self.properties.keys().isdisjoint(TERRITORY):
            return None
        black, white = (set(self.points(name)) for name in TERRITORY)
        return {point: Colour.BLACK if point in black else Colour.WHITE for point in black ^ white}

    def set_territory(self, owners: Mapping[Vertex, Colour] | None) -> None:
        """An empty value is SGF's way to say that a player has no points."""
        for name, colour in TERRITORY.items():
            self.set_points(name, [at for at, owner in (owners or {}).items() if owner is colour])
            if owners is not None:
                self.properties.setdefault(name, [""])

    @property
    def labels(self) -> dict[Vertex, str]:
        found = {}
        for value in self.properties.get("LB", ()):
            point, _, label = value.partition(":")
            with suppress(GotermError):
                found[read_point(point, self.size)] = unescape(label)
        return found

    def set_labels(self, labels: dict[Vertex, str]) -> None:
        escaped = {point: escape(label).replace(":", "\\:") for point, label in labels.items()}
        self._set("LB", [f"{write_point(point, self.size)}:{escaped[point]}" for point in labels])

    def ancestry(self) -> Iterator[Node]:
        """This node, its parent, and so on up to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def main_line(self) -> Iterator[Node]:
        """This node, its first child, and so on."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def walk(self) -> Iterator[Node]:
        """This node and all below it, depth first, main lines first."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def _set(self, name: str, values: list[str]) -> None:
        if values:
            self.properties[name] = values
        else:
            self.properties.pop(name, None)
