"""Between vertices and the points and sets that the safety kernels use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.solver.sets import NO_MOVE, PASS
from goterm.engine.solver.state import ATTACKER, DEFENDER, State
from goterm.jit.point_set import SIDE

Rows = NDArray[np.int32]
"""A point set outside a kernel: a bit for each column, in a number for each row."""


def to_point(vertex: Vertex | None) -> int:
    return PASS if vertex is None else vertex.row * SIDE + vertex.column


def to_vertex(point: int) -> Vertex | None:
    return None if point < 0 else Vertex(*divmod(int(point), SIDE))


def rows_of(position: Position, colour: Colour | None) -> Rows:
    """The stones of one colour, or the empty points."""
    grid = np.frombuffer(position.points, np.uint8).reshape(position.size, position.size)
    rows = np.zeros(SIDE, np.int32)
    rows[: position.size] = (grid == (colour or 0)) @ (1 << np.arange(position.size))
    return rows


def vertices_in(rows: Any) -> frozenset[Vertex]:
    bits = np.unpackbits(np.ascontiguousarray(rows, "<i4").view(np.uint8), bitorder="little")
    return frozenset(Vertex(*divmod(point, SIDE)) for point in np.flatnonzero(bits).tolist())


def load(state: State, position: Position, defender: Colour) -> None:
    """Set up the start of the safety game, in which the attacker moves first."""
    state.stones[DEFENDER].rows[:] = rows_of(position, defender)
    state.stones[ATTACKER].rows[:] = rows_of(position, defender.opponent)
    state.empty.rows[:] = rows_of(position, None)
    state.mover, state.ko, state.key = ATTACKER, NO_MOVE, 0
