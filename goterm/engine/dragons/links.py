"""Links between strings. Two that each hold may still both be cut by one move."""

import numpy as np
from numpy.typing import NDArray

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.board.board import Board, is_legal, play, undo
from goterm.engine.board.convert import load
from goterm.engine.board.points import PASS, opponent, to_point
from goterm.engine.tactics.deepening import Reader, equip
from goterm.engine.tactics.quick import can_capture, can_save, is_connected
from goterm.jit.kernel import entry_point
from goterm.jit.records import Record

String = frozenset[Vertex]

CAPTURE_DEPTH = 3
CONNECTION_DEPTH = 5
THREAT_DEPTH = 2  # so shallow that some harmless moves count as threats; `_is_answered` clears them
FORK_REACH = 6  # the most steps, in all, from a double threat to its three strings


class LinkScratch(Record):
    links: Reader
    board: Board


@entry_point
def _is_lost(scratch: LinkScratch, stone: int) -> bool:
    tactics, board = scratch.links, scratch.board
    in_danger = can_capture(tactics, board, stone, CAPTURE_DEPTH)
    return in_danger and not can_save(tactics, board, stone, CAPTURE_DEPTH)


@entry_point
def _holds(scratch: LinkScratch, one: int, other: int, depth: int) -> bool:
    board = scratch.board
    return is_connected(scratch.links, board, one, other, opponent(board.colour[one]), depth)


@entry_point
def _threatens(scratch: LinkScratch, point: int, one: int, other: int, depth: int) -> bool:
    board = scratch.board
    if not is_legal(board, point, opponent(board.colour[one])):
        return False
    play(board, point, opponent(board.colour[one]))
    cuts = board.captured_count == 0 and not _holds(scratch, one, other, depth)
    undo(board)
    return cuts


@entry_point
def _is_answered(scratch: LinkScratch, threat: int, middle: int, one: int, other: int) -> bool:
    """Whether the move that saves the link to `one` from a threat also saves that to `other`."""
    board, links = scratch.board, scratch.links
    owner = board.colour[middle]
    play(board, threat, opponent(owner))
    answered = is_connected(links, board, middle, one, owner, CONNECTION_DEPTH)
    if answered:
        answer = max(links.move, PASS)
        play(board, answer if is_legal(board, answer, owner) else PASS, owner)
        answered = _holds(scratch, middle, other, CONNECTION_DEPTH)
        undo(board)
    undo(board)
    return answered


class Linker:
    """Quick tactical questions about the strings of one position."""

    def __init__(self, position: Position) -> None:
        self._size, self._scratch = position.size, LinkScratch.new()
        equip(self._scratch.links)
        load(self._scratch.board, position)
        self._steps: dict[String, NDArray[np.int64]] = {}
        self._threats: dict[tuple[int, int, int, int], bool] = {}

    def is_lost(self, string: String) -> bool:
        """Whether it can be captured even if its owner moves first."""
        return _is_lost(self._scratch, _point(string))

    def holds(self, one: String, other: String) -> bool:
        """Whether the two connect even if the opponent moves first."""
        return _holds(self._scratch, _point(one), _point(other), CONNECTION_DEPTH)

    def fork(self, middle: String, one: String, other: String) -> Vertex | None:
        """A move that breaks either the link from `middle` to `one`, or that to `other`."""
        steps = np.array([self._steps_from(string) for string in (middle, one, other)])
        close = (steps.sum(axis=0) <= FORK_REACH) & (steps.min(axis=0) == 1)
        centre, first, second = _point(middle), _point(one), _point(other)
        for vertex in map(Vertex._make, np.argwhere(close).tolist()):
            if (
                self.threatens(vertex, middle, one, THREAT_DEPTH)
                and self.threatens(vertex, middle, other, THREAT_DEPTH)
                and not _is_answered(self._scratch, to_point(vertex), centre, first, second)
                and not _is_answered(self._scratch, to_point(vertex), centre, second, first)
            ):
                return vertex
        return None

    def threatens(
        self, vertex: Vertex, one: String, other: String, depth: int = CONNECTION_DEPTH
    ) -> bool:
        """Whether the opponent cuts the two, given `vertex` and the next move as well."""
        first, second = sorted((_point(one), _point(other)))
        question = to_point(vertex), first, second, depth
        if question not in self._threats:
            self._threats[question] = _threatens(self._scratch, *question)
        return self._threats[question]

    def _steps_from(self, string: String) -> NDArray[np.int64]:
        if string not in self._steps:
            grid, stones = np.indices((self._size, self._size)), np.array(list(string))
            self._steps[string] = np.abs(grid - stones[:, :, None, None]).sum(axis=1).min(axis=0)
        return self._steps[string]


def _point(string: String) -> int:
    return to_point(min(string))
