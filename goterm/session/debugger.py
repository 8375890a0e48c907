"""Stepping through any search, and looking round its tree."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import (
    NODES_BETWEEN_STOPS,
    Control,
    Line,
    Marks,
    NodeView,
    Proving,
    Search,
    ShortProof,
    position_after,
)
from goterm.basics.vertex import Vertex
from goterm.session.breakpoints import Breakpoint
from goterm.session.challenge import Challenge
from goterm.session.lines import describe, number_stones

READER_WAIT = 0.0002  # seconds for which a run stands aside, so that a waiting reader gets the lock
SUBTREE_STRIDE = 256


class Jump(StrEnum):
    MAIN_LINE = "main"
    LARGEST = "largest"
    TWIN = "twin"
    ROOT = "root"
    PARENT = "parent"
    LATEST = "latest"


@dataclass(frozen=True, slots=True)
class DebugView:
    """The search as it stands, seen from the selected node."""

    title: str
    nodes: int
    finished: bool
    root: NodeView
    node: NodeView
    position: Position
    numbers: dict[Vertex, int]  # the moves of the selected line that are still on the board
    marks: Marks
    story: str  # the latest step, in words
    paused_by: str  # why the last run ended early, or ""


class Debugger:
    """One thread may run the search while others read it. To pause, set `control.stop`."""

    def __init__(self) -> None:
        self.breakpoints: list[Breakpoint] = []
        self.proof_only = False
        self.selected: Line = ()
        self.challenge: Challenge | None = None
        self._search: Search | None = None
        self._paused_by = ""
        self._lock = threading.RLock()

    @property
    def is_open(self) -> bool:
        return self._search is not None

    @property
    def search(self) -> Search:
        """Raises GotermError if none is open."""
        if self._search is None:
            raise GotermError("no search is open: start one with search_open")
        return self._search

    def open(self, search: Search) -> DebugView:
        with self._lock:
            self.close()
            self._search = search
            return self.view()

    def close(self) -> None:
        with self._lock:
            self._search, self.selected, self._paused_by = None, (), ""

    def view(self) -> DebugView:
        with self._lock:
            search, line = self.search, self.selected
            while line and search.node(line) is None:  # a full table forgets nodes
                line = line[:-1]
            self.selected = line
            position = position_after(search.position, line)
            return DebugView(
                search.title,
                search.nodes,
                search.finished,
                self._node(()),
                self._node(line),
                position,
                number_stones(line, position),
                search.marks(line),
                search.last_step().story,
                self._paused_by,
            )

    def children(self, line: Line) -> list[NodeView]:
        """The rows under a node. An unsolved node has no proof yet, so it shows every try."""
        with self._lock:
            children = self.search.children(line)
            if self.proof_only and self._node(line).solved:
                return [child for child in children if child.in_proof]
            return children

    def short_proof(self) -> ShortProof:
        """Raises GotermError unless the search has ended in a proof."""
        with self._lock:
            if not isinstance(search := self.search, Proving):
                raise GotermError("no proof: only a search for safety or life and death gives one")
            return search.short_proof()

    def step(self, control: Control, nodes: int = 1) -> DebugView:
        """Search `nodes` more nodes, whatever the breakpoints, and select the last."""
        self._paused_by = self._advance(control, self.search.nodes + nodes)
        return self.jump(Jump.LATEST)

    def back(self, control: Control, nodes: int = 1) -> DebugView:
        """Take back `nodes` nodes, by searching again up to there."""
        with self._lock:
            goal = self.search.nodes - nodes
            self.search.restart()
        self._paused_by = self._advance(control, goal)
        return self.jump(Jump.LATEST)

    def run(self, control: Control, nodes: int | None = None) -> DebugView:
        """Search `nodes` more nodes, or to the end, unless a breakpoint is hit first."""
        goal = None if nodes is None else self.search.nodes + nodes
        stride = 1 if self.breakpoints else NODES_BETWEEN_STOPS
        self._paused_by = self._advance(control, goal, stride, self._breakpoint_hit)
        ended = self.search.finished and not self._paused_by
        if ended and control.observer:
            with self._lock:
                control.observer(self.search)
        return self.jump(Jump.ROOT if ended else Jump.LATEST)

    def solve_subtree(self, control: Control) -> DebugView:
        """Search until the very node at which the selected one is solved."""
        search, line = self.search, self.selected

        def solved() -> str:
            node = search.node(line)
            return "the subtree is solved" if node and node.solved else ""

        if self.view().node.solved:
            raise GotermError(f"already solved: {describe(line)} needs no more search")
        start = search.nodes
        if self.breakpoints:
            self._paused_by = self._advance(
                control, None, 1, lambda: solved() or self._breakpoint_hit()
            )
        else:
            self._paused_by = self._advance(control, start + SUBTREE_STRIDE, 1, solved)
            self._paused_by = self._paused_by or self._gallop(control, solved)
        with self._lock:
            if self._paused_by.startswith("breakpoint"):
                return self.jump(Jump.LATEST)
            self.selected = line
            return self.view()

    def select(self, line: Line) -> DebugView:
        with self._lock:
            if line and self.search.node(line) is None:
                raise GotermError(f"no such node: the search has not tried {describe(line)}")
            self.selected, self._paused_by = line, ""
            return self.view()

    def follow(self, start: Line, points: Sequence[Vertex | None]) -> DebugView:
        """Select the node reached from `start` by playing at `points`, None being a pass."""
        with self._lock:
            line = start
            for point in points:
                tried = {child.line[-1].vertex: child.line for child in self.search.children(line)}
                if point not in tried:
                    raise GotermError(
                        f"no such node: {point or 'pass'} was not tried after {describe(line)}"
                    )
                line = tried[point]
            return self.select(line)

    def jump(self, where: Jump) -> DebugView:
        with self._lock:
            self.selected = self._destination(where)
            return self.view()

    def _destination(self, where: Jump) -> Line:
        match where:
            case Jump.MAIN_LINE:
                return self.search.main_line()
            case Jump.LATEST:
                return self.search.last_step().line
            case Jump.ROOT:
                return ()
            case Jump.PARENT:
                return self.selected[:-1]
            case Jump.LARGEST:
                children = self.children(self.selected)
                if not children:
                    raise GotermError("no subtree: nothing was searched below this node")
                return max(children, key=lambda child: child.size).line
            case Jump.TWIN:
                twin = self._node(self.selected).twin
                if twin is None:
                    raise GotermError("no twin: this node is not a transposition")
                return twin

    def _node(self, line: Line) -> NodeView:
        unsearched = NodeView(line, "open", False, "not searched yet", 0, False, False)
        return self.search.node(line) or unsearched

    def _advance(
        self,
        control: Control,
        goal: int | None,
        stride: int = NODES_BETWEEN_STOPS,
        reason_to_pause: Callable[[], str] = str,
    ) -> str:
        """Search up to node `goal`, or the end. Returns why it paused sooner, or ""."""
        search, last_wait = self.search, time.monotonic()
        while not search.finished and (goal is None or search.nodes < goal):
            with self._lock:
                if control.stop.is_set() or self._search is not search:
                    return "paused"
                search.step(stride if goal is None else min(stride, goal - search.nodes))
                if reason := reason_to_pause():
                    return reason
            if time.monotonic() - last_wait > 50 * READER_WAIT:
                time.sleep(READER_WAIT)
                last_wait = time.monotonic()
        return ""

    def _gallop(self, control: Control, reason_to_pause: Callable[[], str]) -> str:
        """Like single steps, but quicker: overshoot in strides, then replay the last one slowly."""
        search = self.search
        reason = self._advance(control, None, SUBTREE_STRIDE, reason_to_pause)
        if reason in ("", "paused"):
            return reason
        with self._lock:
            before = search.nodes - SUBTREE_STRIDE
            search.restart()
        return self._advance(control, before) or self._advance(control, None, 1, reason_to_pause)

    def _breakpoint_hit(self) -> str:
        if not self.breakpoints:
            return ""
        line = self.search.last_step().line
        hits = (point for point in self.breakpoints if point.is_hit(self.search, line))
        return next((f"breakpoint: {point}" for point in hits), "")
