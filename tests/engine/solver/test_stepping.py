import pytest

from goterm.basics.errors import GotermError
from goterm.basics.search import Control, position_after
from goterm.engine.solver.stepping import SafetySearch
from tests.diagrams import ENDGAME, at, diagram
from tests.engine.solver.problems import MEGABYTES, RECTANGULAR_SIX, searched, solver


def views(search, line=()):
    for child in search.children(line):
        yield child
        if child.twin is None:
            yield from views(search, child.line)


def test_single_steps_build_the_same_tree_as_one_run():
    stepped = SafetySearch(ENDGAME, at("B8"), 50_000, MEGABYTES)
    while not stepped.finished:
        before = stepped.nodes
        stepped.step(1)
        assert stepped.nodes == before + 1 or stepped.finished
        step = stepped.last_step()
        assert stepped.node(step.line)
        assert step.story
    whole = searched(ENDGAME, "B8")
    assert stepped.result() == whole.result()
    assert list(views(stepped)) == list(views(whole))


def test_the_size_of_the_steps_makes_no_difference_to_a_tree_of_life_and_death():
    problem = solver().problems(RECTANGULAR_SIX)[0]
    searches = {stride: solver().search(problem, 100_000) for stride in (1, 7, 100_000)}
    for stride, search in searches.items():
        Control().finish(search, stride)
    first, *others = ((s.nodes, s.main_line(), list(views(s))) for s in searches.values())
    assert first[1][0].vertex == at("B13")
    assert others == [first, first]


def test_a_restart_forgets_everything():
    search = searched(ENDGAME, "B8")
    first = search.result()
    search.restart()
    assert (search.nodes, search.finished) == (0, False)
    search.step(50_000)
    assert search.result() == first


def test_a_leaf_shows_its_zone_and_eyes():
    search = searched(ENDGAME, "E2")
    marks = search.marks(search.main_line())
    assert at("E2") in marks.alive & marks.zone
    assert len(marks.eyes & marks.zone) >= 2
    assert at("A9") not in marks.zone


def test_a_twin_is_the_same_in_the_zone():
    search = searched(ENDGAME, "B8")
    twins = [view for view in views(search) if view.twin is not None and view.solved]
    assert twins
    for view in twins:
        here, there = (position_after(search.position, line) for line in (view.line, view.twin))
        assert all(here[point] is there[point] for point in search.marks(view.line).zone)


def test_a_string_without_a_liberty_is_refused():
    with pytest.raises(GotermError, match="A5 has no liberty"):
        SafetySearch(diagram("O X\nX .", size=5), at("B5"), 100, MEGABYTES)


def test_the_clock_ends_a_search():
    search = SafetySearch(diagram(". . .\n. X .", size=19), at("B18"), 10**6, MEGABYTES, seconds=0)
    assert search.finished
    assert search.result().verdict == "unknown"
