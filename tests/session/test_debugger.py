"""The debugger, on a search so simple that every step can be foreseen."""

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control, Marks, NodeView, Step
from goterm.basics.vertex import Move
from goterm.session.breakpoints import Breakpoint
from goterm.session.debugger import Debugger, Jump
from tests.diagrams import at


def line(names):
    colours = [Colour.BLACK, Colour.WHITE] * 5
    return tuple(Move(colours[index], at(name)) for index, name in enumerate(names.split()))


class Tour:
    """Visits the given lines in order. A node is solved once all below it were visited."""

    title, position = "A tour", Position.empty(19)

    def __init__(self, *lines):
        self.lines, self.nodes = [(), *map(line, lines)], 0

    @property
    def finished(self):
        return self.nodes == len(self.lines)

    def step(self, budget):
        self.nodes = min(self.nodes + budget, len(self.lines))

    def restart(self):
        self.nodes = 0

    def last_step(self):
        return Step(self.lines[max(self.nodes - 1, 0)], f"visit {self.nodes}")

    def node(self, line):
        below = [index for index, other in enumerate(self.lines) if other[: len(line)] == line]
        size = sum(index < self.nodes for index in below)
        solved = size == len(below)
        verdict = "safe" if solved else "open"
        twin = self.lines[1] if line == self.lines[-1] else None
        in_proof = line[:1] == self.lines[1]
        return (
            NodeView(line, verdict, solved, "", size, size > 1, in_proof, "", twin)
            if size
            else None
        )

    def children(self, line):
        return [self.node(other) for other in self.lines[1 : self.nodes] if other[:-1] == line]

    def marks(self, line):
        return Marks()

    def main_line(self):
        return self.lines[2]


@pytest.fixture
def debugger():
    debugger = Debugger()
    debugger.open(Tour("A1", "A1 B2", "C3", "C3 D4", "C3 D4 E5", "C3 F6", "G7"))
    return debugger


def test_the_board_follows_each_step(debugger):
    view = debugger.step(Control(), 3)
    assert (view.nodes, view.story) == (3, "visit 3")
    assert view.numbers == {at("A1"): 1, at("B2"): 2}
    assert view.position[at("B2")] is Colour.WHITE


def test_stepping_back_returns_to_the_same_view(debugger):
    before = debugger.step(Control(), 3)
    debugger.step(Control(), 2)
    assert debugger.back(Control(), 2) == before
    assert debugger.back(Control(), 99).nodes == 0


@pytest.mark.parametrize(
    ("kind", "value", "stops_at"),
    [("move", "d4", "C3 D4"), ("depth", "3", "C3 D4 E5"), ("verdict", "Safe", "A1 B2")],
)
def test_a_run_pauses_at_a_breakpoint(debugger, kind, value, stops_at):
    debugger.breakpoints.append(Breakpoint.parse(kind, value, 19))
    view = debugger.run(Control())
    assert view.node.line == line(stops_at)
    assert view.paused_by.lower() == f"breakpoint: {kind} {value}".lower()


@pytest.mark.parametrize("words", ["move I3", "depth -1", "depth deep", "colour black"])
def test_a_bad_breakpoint_is_refused(words):
    with pytest.raises(GotermError, match="invalid"):
        Breakpoint.parse(*words.split(), 19)


def test_a_run_ends_at_its_budget_or_at_the_end(debugger):
    assert debugger.run(Control(), 4).nodes == 4
    view = debugger.run(Control())
    assert view.finished
    assert view.node == view.root


def test_a_stop_pauses_without_losing_the_tree(debugger):
    control = Control()
    debugger.step(control, 2)
    control.stop.set()
    view = debugger.run(control)
    assert (view.nodes, view.paused_by) == (2, "paused")


@pytest.mark.parametrize("replies", [3, 290])
def test_solving_a_subtree_stops_at_the_node_that_solves_it(replies):
    points = [f"{column}{row}" for column in "BCDEFGHJKLMNOPQRST" for row in range(1, 20)]
    debugger = Debugger()
    debugger.open(Tour("A1", *(f"A1 {point}" for point in points[:replies]), "A2", "A3"))
    debugger.step(Control(), 2)
    view = debugger.solve_subtree(Control())
    assert (view.nodes, view.node.line, view.node.solved) == (replies + 2, line("A1"), True)


def test_jumps(debugger):
    debugger.run(Control())
    assert debugger.jump(Jump.LARGEST).node.line == line("C3")
    assert debugger.jump(Jump.LARGEST).node.line == line("C3 D4")
    assert debugger.jump(Jump.PARENT).node.line == line("C3")
    with pytest.raises(GotermError, match="no twin"):
        debugger.jump(Jump.TWIN)
    debugger.follow((), [at("G7")])
    assert debugger.jump(Jump.TWIN).node.line == line("A1")
    assert debugger.jump(Jump.MAIN_LINE).node.line == line("A1 B2")


def test_the_proof_alone_hides_the_failed_tries(debugger):
    debugger.run(Control())
    assert len(debugger.children(())) == 3
    debugger.proof_only = True
    assert [child.line for child in debugger.children(())] == [line("A1")]


def test_an_untried_move_cannot_be_selected(debugger):
    debugger.step(Control(), 2)
    with pytest.raises(GotermError, match="C3 was not tried"):
        debugger.follow((), [at("C3")])
