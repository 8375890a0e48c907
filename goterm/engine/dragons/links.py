"""Links between strings. Two that each hold may still both be cut by one move."""

import numpy as np
from numpy.typing import NDArray

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.board.board import Board, is_legal, play, undo
from goterm.engine.board.convert import load
from goterm.engine.board.points import PASS, opponent, to_point
from goterm.engine.tactics.capture import can_capture, can_save
from goterm.engine.tactics.connection import Links, is_connected
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Record, as_array, dtype_of

String = frozenset[Vertex]

CAPTURE_FUEL = 3
CONNECTION_FUEL = 4
THREAT_FUEL = 2  # with little, some harmless moves count as threats, and are then answered
FORK_REACH = 6  # the most steps, in all, from a double threat to its three strings


class Desk(Record):
    """Python passes an array of one, since numba takes long to unwrap so large a record."""

    board: Board
    links: Links


@kernel
def _is_lost(desks: Array[Desk], stone: int) -> bool:
    tactics, board = desks[0].links.tactics, desks[0].board
    in_danger = can_capture(tactics, board, stone, CAPTURE_FUEL)
    return in_danger and not can_save(tactics, board, stone, CAPTURE_FUEL)


@kernel
def _holds(desks: Array[Desk], one: int, other: int, fuel: int) -> bool:
    board = desks[0].board
    return is_connected(desks[0].links, board, one, other, opponent(board.colour[one]), fuel)


@kernel
def _threatens(desks: Array[Desk], point: int, one: int, other: int, fuel: int) -> bool:
    board = desks[0].board
    if not is_legal(board, point, opponent(board.colour[one])):
        return False
    play(board, point, opponent(board.colour[one]))
    cuts = board.captured_count == 0 and not _holds(desks, one, other, fuel)
    undo(board)
    return cuts


@kernel
def _is_answered(desks: Array[Desk], threat: int, middle: int, one: int, other: int) -> bool:
    """Whether the move that saves the link to `one` from a threat also saves that to `other`."""
    board, links = desks[0].board, desks[0].links
    owner = board.colour[middle]
    play(board, threat, opponent(owner))
    answered = is_connected(links, board, middle, one, owner, CONNECTION_FUEL)
    if answered:
        answer = max(links.log.move, PASS)
        play(board, answer if is_legal(board, answer, owner) else PASS, owner)
        answered = _holds(desks, middle, other, CONNECTION_FUEL)
        undo(board)
    undo(board)
    return answered


class Linker:
    """Quick tactical questions about the strings of one position."""

    def __init__(self, position: Position) -> None:
        desks = np.zeros(1, dtype_of(Desk))
        load(desks.view(np.recarray)[0].board, position)
        self._size, self._desks = position.size, as_array(desks)
        self._steps: dict[String, NDArray[np.int64]] = {}
        self._threats: dict[tuple[int, int, int, int], bool] = {}

    def is_lost(self, string: String) -> bool:
        """Whether it can be captured even if its owner moves first."""
        return _is_lost(self._desks, _point(string))

    def holds(self, one: String, other: String) -> bool:
        """Whether the two connect even if the opponent moves first."""
        return _holds(self._desks, _point(one), _point(other), CONNECTION_FUEL)

    def fork(self, middle: String, one: String, other: String) -> Vertex | None:
        """A move that breaks either the link from `middle` to `one`, or that to `other`."""
        steps = np.array([self._steps_from(string) for string in (middle, one, other)])
        close = (steps.sum(axis=0) <= FORK_REACH) & (steps.min(axis=0) == 1)
        centre, first, second = _point(middle), _point(one), _point(other)
        for vertex in map(Vertex._make, np.argwhere(close).tolist()):
            if (
                self.threatens(vertex, middle, one, THREAT_FUEL)
                and self.threatens(vertex, middle, other, THREAT_FUEL)
                and not _is_answered(self._desks, to_point(vertex), centre, first, second)
                and not _is_answered(self._desks, to_point(vertex), centre, second, first)
            ):
                return vertex
        return None

    def threatens(
        self, vertex: Vertex, one: String, other: String, fuel: int = CONNECTION_FUEL
    ) -> bool:
        """Whether the opponent cuts the two, given `vertex` and the next move as well."""
        first, second = sorted((_point(one), _point(other)))
        question = to_point(vertex), first, second, fuel
        if question not in self._threats:
            self._threats[question] = _threatens(self._desks, *question)
        return self._threats[question]

    def _steps_from(self, string: String) -> NDArray[np.int64]:
        if string not in self._steps:
            grid, stones = np.indices((self._size, self._size)), np.array(list(string))
            self._steps[string] = np.abs(grid - stones[:, :, None, None]).sum(axis=1).min(axis=0)
        return self._steps[string]


def _point(string: String) -> int:
    return to_point(min(string))
