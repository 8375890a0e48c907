"""Life by escape, and what each of its rules does to the reading of a running dragon."""

import numpy as np
import pytest

from goterm.basics.search import Control
from goterm.engine.dragons.owl import tree
from goterm.engine.dragons.report import Life
from goterm.engine.player.reading import RootReading
from goterm.engine.tactics.outcome import Outcome
from goterm.session.values import read_setting
from tests.diagrams import at, diagram
from tests.engine.dragons.problems import RUNNER, attack, defend, inspector, judge


def read(kind, *disabled):
    """Every node of the finished search."""
    search = inspector(*disabled).search(kind, RUNNER, [at("D8")])
    Control().finish(search)
    nodes = [search.node(())]
    for node in nodes:
        nodes += search.children(node.line)
    return search, nodes


def test_a_group_that_has_to_run_is_weak():
    found = judge(RUNNER, "D8")
    assert (found.life, found.weak, found.unsettled) == (Life.ESCAPE, True, True)
    assert found.way_out
    assert all(way.column >= at("G8").column for way in found.way_out)
    assert "can run out" in " ".join([found.summary, *found.sentences])


def test_an_escape_is_less_than_a_win_but_has_its_code():
    outcome = defend(RUNNER, "D8").outcome
    assert (outcome, outcome.code) == (Outcome.ESCAPE, 1)
    assert Outcome.LOSS < Outcome.BAD_KO < Outcome.GOOD_KO < outcome < Outcome.WIN


def test_the_opponent_gives_priority_to_a_group_that_is_running():
    position = RUNNER.with_stones({at("H8"): RUNNER.to_play, at("K10"): None})
    assert attack(position, "D8").outcome is Outcome.LET_ESCAPE
    found = judge(position, "D8")
    moves = [move for move, _, _ in RootReading(judgements=(found,)).priorities(position)]
    assert moves == [found.way_out[0]]


@pytest.mark.parametrize(("disabled", "ends"), [((), True), (("escape-limit",), False)])
def test_a_line_ends_once_the_group_is_far_out(disabled, ends):
    _, nodes = read("owl_defend", *disabled)
    assert any(node.verdict == "escapes" for node in nodes) == ends


@pytest.mark.parametrize(("disabled", "cuts_off"), [((), True), (("escape-wins",), False)])
def test_an_escape_makes_the_other_moves_needless(disabled, cuts_off):
    _, nodes = read("owl_defend", *disabled)
    assert any(node.verdict == "escapes" and node.has_children for node in nodes) == cuts_off


def test_a_move_that_makes_eyes_comes_sooner_than_it_otherwise_would(monkeypatch):
    position = diagram(
        """
        . . . . . . . . . . . . .
        . . X O . . . O X . . . .
        . X X O O O O O X X . X .
        . . X X . . . X X . . . .
        . X . . . . . . . . X . .
        . . . . . . . . . . . . .
        . . . . . . . . . . . . .
        . . . O . . . . O . . . .
        """,
        size=13,
    )

    def priors(arena, now, seen):
        odds = np.zeros((13, 13))
        odds[at("F9")], odds[at("F12")] = 0.55, 0.45
        return odds * (seen.policy > 0)

    monkeypatch.setattr(tree, "network_priors", priors)

    def first_moves(*disabled):
        search = inspector("owl-solver", *disabled).search("owl_defend", position, [at("D12")])
        steps = [search.step(1) or search.last_step().line for _ in range(20)]
        return [line[0].vertex for line in steps if len(line) == 1]

    assert first_moves().index(at("F12")) < first_moves("escape-last").index(at("F12"))


def test_the_solver_is_not_asked_about_a_group_that_has_run_off():
    on, off = (read("owl_attack", *disabled)[1] for disabled in ((), ("escape-skips-eyes",)))
    for nodes, is_asked in (on, False), (off, True):
        far_out = [node.numbers for node in nodes if "escapes 2" in node.numbers]
        assert far_out
        assert all(("solver" in numbers) == is_asked for numbers in far_out)


def test_the_rules_that_are_gone_can_still_be_named():
    gone = read_setting("disabled", "escape-always,escape-key")
    assert read("owl_defend", *gone)[1] == read("owl_defend")[1]
