"""Counting a position, with the dead stones open to correction."""

from __future__ import annotations

from typing import TYPE_CHECKING

from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex
from goterm.engine.scoring.counting import count
from goterm.engine.scoring.result import Count

if TYPE_CHECKING:
    from goterm.session.session import Session


class Counting:
    def __init__(self, session: Session, control: Control) -> None:
        self._session = session
        self._node, self._position = session.game.node, session.position
        estimator = session.engine.estimator
        self.dead: frozenset[Vertex] = estimator.final_status(
            self._position, session.terms, control
        ).dead

    def is_current(self) -> bool:
        return self._session.game.node is self._node and self._session.position == self._position

    def toggle(self, vertex: Vertex) -> None:
        """Mark the group at `vertex` dead, or alive again. Raises GotermError."""
        if vertex in self.dead:
            self.dead -= _group(self._position, vertex)
        else:
            self.dead |= _group(self._position, vertex)

    def count(self) -> Count:
        return count(self._position, self.dead, self._session.terms)


def _group(position: Position, vertex: Vertex) -> frozenset[Vertex]:
    """The stones that no enemy wall separates from this one: they live or die together."""
    colour = position.owner(vertex)
    without = position.with_stones(dict.fromkeys(position.stones(colour)))
    return frozenset(point for point in without.string(vertex) if position[point] is colour)
