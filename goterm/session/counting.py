"""Counting a position, with the dead stones open to correction."""

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.regions import empty_regions
from goterm.engine.scoring.result import Count
from goterm.game.game import Game


def players_count(game: Game) -> Count | None:
    """The count that the record marks for this position, if it has one."""
    from goterm.engine.scoring.recorded import recorded_count  # start-up must not load kernels

    if (marks := game.territory) is None:
        return None
    return recorded_count(game.position, marks, game.terms, game.root.text("RE"))


class Counting:
    def __init__(self, game: Game, first: Count) -> None:
        self._game, self._node, self._position = game, game.node, game.position
        self._first, self.dead = first, first.dead
        self._counts = {(first.dead, game.terms): first}
        regions = empty_regions(self._position.with_stones(dict.fromkeys(first.dead)))
        unsealed = (point for region in regions if not region.owner for point in region.points)
        self._claims = {point: first.owners[point] for point in unsealed if point in first.owners}

    @property
    def is_corrected(self) -> bool:
        return self.dead != self._first.dead

    def is_current(self, game: Game) -> bool:
        return game.node is self._node and game.position == self._position

    def toggle(self, vertex: Vertex) -> None:
        """Mark the group at `vertex` dead, or alive again. Raises GotermError."""
        if vertex in self.dead:
            self.dead -= _group(self._position, vertex)
        else:
            self.dead |= _group(self._position, vertex)

    def count(self) -> Count:
        from goterm.engine.scoring.counting import count  # start-up must not load kernels

        question = self.dead, self._game.terms
        if question not in self._counts:
            self._counts[question] = count(
                self._position, *question, self._claims, self._first.safe
            )
        return self._counts[question]


def _group(position: Position, vertex: Vertex) -> frozenset[Vertex]:
    """The stones that no enemy wall separates from this one: they live or die together."""
    colour = position.owner(vertex)
    without = position.with_stones(dict.fromkeys(position.stones(colour)))
    return frozenset(point for point in without.string(vertex) if position[point] is colour)
