import pytest

from goterm.basics.errors import StoppedError
from goterm.basics.search import Control
from goterm.engine.tactics import reader
from tests.diagrams import at, diagram

NET = diagram(
    """
    . . . . . . .
    . . X X . . .
    . X O . . . .
    . X . . . . .
    . . . . . . .
    . . . . . O .
    """,
    9,
)


def search():
    return reader.attack(NET, at("C7"), effort=reader.CAPTURE_EFFORT._replace(nodes=600))


def tree(found, line=()):
    return found.node(line), [tree(found, child.line) for child in found.children(line)]


def test_single_steps_grow_the_same_tree_as_one_run():
    stepped, run = search(), search()
    while not stepped.finished:
        before = stepped.nodes
        stepped.step(1)
        assert stepped.nodes == before + 1
        assert stepped.node(stepped.last_step().line)
    run.answer(Control())
    assert tree(stepped) == tree(run)


def test_a_restart_replays_the_same_steps():
    found = search()
    found.step(40)
    fortieth = found.last_step()
    found.restart()
    assert found.nodes == 0
    found.step(40)
    assert found.last_step() == fortieth


def test_a_round_that_breaks_off_does_not_hide_the_answer():
    found = search()
    reading = found.answer(Control())
    assert found.node(()).verdict == "captured"
    assert found.main_line()[0].vertex == reading.move
    assert found.node(found.main_line()).reason == "the string is caught in a ladder"


def test_reading_can_be_stopped():
    control = Control()
    control.stop.set()
    with pytest.raises(StoppedError):
        search().answer(control)
