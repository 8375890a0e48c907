"""Counting a position, with the dead stones open to correction."""

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.scoring.counting import count
from goterm.engine.scoring.result import Count
from goterm.game.game import Game


class Counting:
    def __init__(self, game: Game, dead: frozenset[Vertex]) -> None:
        self._game, self._node, self._position = game, game.node, game.position
        self.dead = dead

    def is_current(self, game: Game) -> bool:
        return game.node is self._node and game.position == self._position

    def toggle(self, vertex: Vertex) -> None:
        """Mark the group at `vertex` dead, or alive again. Raises GotermError."""
        if vertex in self.dead:
            self.dead -= _group(self._position, vertex)
        else:
            self.dead |= _group(self._position, vertex)

    def count(self) -> Count:
        return count(self._position, self.dead, self._game.terms)


def _group(position: Position, vertex: Vertex) -> frozenset[Vertex]:
    """The stones that no enemy wall separates from this one: they live or die together."""
    colour = position.owner(vertex)
    without = position.with_stones(dict.fromkeys(position.stones(colour)))
    return frozenset(point for point in without.string(vertex) if position[point] is colour)
