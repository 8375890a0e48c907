"""Any depth-first reader as a `Search` that can be stepped.

A reader is a generator. It calls its kernel from the root, again and again, and yields after each
such pass: to read deeper, or to go on where the last pass ran out of nodes, which its transposition
table finds quickly. The passes are the same whatever the steps, and stepping walks through the
kernel's own log of them. A line that several passes read is one node, shown as it was last seen.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Generic, TypeVar

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.liberties import require_liberties
from goterm.basics.position import Position
from goterm.basics.search import Control, Line, Marks, NodeView, Step
from goterm.basics.vertex import Move
from goterm.engine.board.points import NO_POINT, to_move_vertex, to_point
from goterm.engine.tactics.node_log import NodeLog
from goterm.engine.tactics.outcome import BAD_KO, GOOD_KO, UNKNOWN, Outcome, Reading
from goterm.engine.tactics.reasons import Why

Answer = TypeVar("Answer")
Passes = Generator[None, None, Answer]

_WORDS = ("", *(phrase.text for phrase in Why))


@dataclass(frozen=True, slots=True)
class Wording:
    """How a reader's results are put in words."""

    defender: Colour
    verdicts: dict[Outcome, str]  # by the defender's result; kos need no entry

    def verdict(self, result: int, to_play: Colour) -> str:
        if result in (GOOD_KO, BAD_KO):
            return f"ko, good for {to_play if result == GOOD_KO else to_play.opponent}"
        outcome = Outcome(result if to_play is self.defender else -result)
        return self.verdicts.get(outcome, "open")


@dataclass(slots=True)
class _Node:
    line: Line
    children: dict[Move, "_Node"] = field(default_factory=dict)
    size: int = 0
    result: int = UNKNOWN
    best: int = NO_POINT
    reason: str = ""
    motive: int = 0
    earlier: tuple[int, str] = (UNKNOWN, "")  # the result and reason before it was last entered


class ReaderSearch(Generic[Answer]):
    """`read()` starts the reader afresh from `position`, and gives its log and its passes.

    A reader may ask several questions, so `sum_up(answer)` says what the root shows in the end.
    """

    def __init__(
        self,
        title: str,
        position: Position,
        read: Callable[[], tuple[NodeLog, Passes[Answer]]],
        wording: Wording,
        marks: Callable[[Line], Marks],
        sum_up: Callable[[Answer], Reading],
    ) -> None:
        require_liberties(position)
        self.title, self.position, self.marks = title, position, marks
        self._read, self._wording, self._sum_up = read, wording, sum_up
        self.restart()

    def restart(self) -> None:
        self.nodes = self._shown = 0
        self._log, self._passes = self._read()
        self._log.recording = True
        self._answers: list[Answer] = []
        self._unshown: Iterator[Any] = iter(())
        self._waiting: list[np.ndarray[Any, Any]] = []
        self._next: Any = None
        self._root = self._latest = _Node(())
        self._path: list[_Node] = []

    @property
    def finished(self) -> bool:
        return bool(self._answers) and self.nodes == self._log.nodes

    def answer(self, control: Control) -> Answer:
        """Run to the end. Raises StoppedError."""
        while not self._answers:
            control.check()
            self._run_pass()
        self.nodes = int(self._log.nodes)
        control.finish(self)
        return self._answers[0]

    def step(self, budget: int) -> None:
        wanted = self.nodes + budget
        while not self._answers and self._log.nodes <= wanted:
            self._run_pass()
        self.nodes = min(wanted, int(self._log.nodes))

    def last_step(self) -> Step:
        self._catch_up()
        node = self._latest
        if not self.nodes:
            return Step((), "Nothing has been read yet.")
        opening = "Reading from the start"
        if node.line:
            motive = _WORDS[node.motive]
            opening = f"{node.line[-1]} {motive}".strip()
        view = self._view(node, True)
        ending = f"{view.verdict.capitalize()}: {view.reason}" if view.solved else "Replies follow"
        return Step(node.line, f"{opening}. {ending}.")

    def node(self, line: Line) -> NodeView | None:
        node, parent = self._find(line), self._find(line[:-1])
        if node is None or parent is None:
            return None
        return self._view(node, not line or self._rests_on(parent, node))

    def children(self, line: Line) -> list[NodeView]:
        node = self._find(line)
        if node is None:
            return []
        return [self._view(child, self._rests_on(node, child)) for child in node.children.values()]

    def main_line(self) -> Line:
        """The best moves, and the longest resistance to them."""
        self._catch_up()
        node = self._root
        while node.children:
            needed = [child for child in node.children.values() if self._rests_on(node, child)]
            if node.result != UNKNOWN and not needed:
                break
            node = max(needed or node.children.values(), key=lambda child: child.size)
        return node.line

    def _run_pass(self) -> None:
        try:
            next(self._passes)
        except StopIteration as end:
            self._answers.append(end.value)
        self._waiting.append(np.array(self._log.events[: self._log.length]))
        self._log.length = 0

    def _catch_up(self) -> None:
        """Grow the tree to the present step. Nobody pays for a tree that is not looked at."""
        if self._waiting:
            events = chain.from_iterable(batch.tolist() for batch in self._waiting)
            self._unshown, self._waiting = chain(self._unshown, events), []
        while event := self._next or next(self._unshown, None):
            move, colour, result, phrase = event
            if colour and self._shown == self.nodes:
                self._next = event
                return
            self._next = None
            if colour:
                self._enter(move, colour, phrase)
            else:
                self._leave(move, result, phrase)
        if self.finished:
            root, reading = self._root, self._sum_up(self._answers[0])
            root.result, root.reason = reading.outcome, reading.reason
            root.best = to_point(reading.move)

    def _leave(self, best: int, result: int, reason: int) -> None:
        node = self._path.pop()
        if result == UNKNOWN and node.earlier[0] != UNKNOWN:
            node.result, node.reason = node.earlier
        else:
            node.result, node.best, node.reason = result, best, _WORDS[reason]

    def _enter(self, point: int, colour: int, motive: int) -> None:
        if not self._path:
            self._path.append(self._root)
        else:
            parent, move = self._path[-1], Move(Colour(colour), to_move_vertex(point))
            if move not in parent.children:
                parent.children[move] = _Node((*parent.line, move))
            self._path.append(parent.children[move])
        self._shown += 1
        node = self._latest = self._path[-1]
        node.earlier = node.result, node.reason
        node.result, node.reason, node.motive = UNKNOWN, "", motive
        for ancestor in self._path:
            ancestor.size += 1

    def _find(self, line: Line) -> _Node | None:
        self._catch_up()
        node: _Node | None = self._root
        for move in line:
            node = node and node.children.get(move)
        return node

    @staticmethod
    def _rests_on(parent: _Node, child: _Node) -> bool:
        """A success rests on its best move, and a failure on every answered try."""
        if parent.result == UNKNOWN or child.result == UNKNOWN:
            return False
        if parent.result >= BAD_KO:
            return parent.best != NO_POINT and child.line[-1].vertex == to_move_vertex(parent.best)
        return child.result > UNKNOWN

    def _view(self, node: _Node, in_proof: bool) -> NodeView:
        to_play = node.line[-1].colour.opponent if node.line else self.position.to_play
        return NodeView(
            node.line,
            self._wording.verdict(node.result, to_play),
            node.result != UNKNOWN,
            node.reason or "still being read",
            node.size,
            bool(node.children),
            in_proof,
        )
