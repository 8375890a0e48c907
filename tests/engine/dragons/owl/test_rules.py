"""The rules of life by escape, each at a node that is made to order."""

import numpy as np
import pytest

from goterm.engine.board.board import play
from goterm.engine.board.points import PASS, to_point
from goterm.engine.dragons.owl.evaluation import ESCAPE_LIMIT, EYE_HORIZON, judge
from goterm.engine.dragons.owl.moves import MOVE_LIMIT, list_best_moves, rate_by_network
from goterm.engine.dragons.owl.state import ROOT, Motive
from goterm.engine.dragons.owl.tree import _node_for, _solve
from goterm.engine.tactics.outcome import ESCAPE, UNKNOWN
from tests.diagrams import at, diagram
from tests.engine.dragons.problems import RUNNER, STRAIGHT_THREE, inspector


def opened(position, name, *disabled):
    search = inspector("owl-solver", *disabled).search("owl_defend", position, [at(name)])
    search.step(1)
    return search._owl, search._models.weights


def on_and_off(rule):
    return pytest.mark.parametrize(("disabled", "on"), [((), True), ((rule,), False)])


@on_and_off("escape-wins")
def test_an_escape_makes_the_other_moves_needless(disabled, on):
    owl, _ = opened(RUNNER, "D8", *disabled)
    owl.nodes[owl.path[1]].result = ESCAPE
    _solve(owl, owl.nodes[ROOT])
    assert owl.nodes[ROOT].result == (ESCAPE if on else UNKNOWN)


def test_escaping_moves_come_later_than_they_otherwise_would():
    merits = []
    for disabled in ((), ("escape-last",)):
        owl, _ = opened(RUNNER, "D8", *disabled)
        rate_by_network(owl, owl.nodes[0])
        merits.append(owl.merit.copy())
    running = owl.motive == Motive.RUNS
    assert running.any()
    assert (merits[0][running] < merits[1][running]).all()
    assert (merits[0][~running] == merits[1][~running]).all()


@on_and_off("escape-always")
def test_one_escaping_move_is_tried_past_the_limit(disabled, on):
    owl, _ = opened(RUNNER, "D8", *disabled)
    root = owl.nodes[ROOT]
    rate_by_network(owl, root)
    running = owl.motive == Motive.RUNS
    owl.merit[running] *= 1e-6
    owl.merit[np.flatnonzero((owl.board.colour == 0) & (owl.arena.way_out == 0))] = 1
    list_best_moves(owl, root)
    listed = owl.edges[root.first_edge : root.first_edge + root.edge_count]
    assert np.flatnonzero(listed["motive"] == Motive.RUNS).tolist() == [MOVE_LIMIT] * on


@on_and_off("escape-skips-eyes")
def test_eyes_are_not_evaluated_after_three_escaping_moves(disabled, on):
    owl, weights = opened(STRAIGHT_THREE, "A8", *disabled)
    root = owl.nodes[ROOT]
    assert owl.motive[to_point(at("B9"))] == Motive.VITAL
    root.escapes = EYE_HORIZON + 1
    judge(owl, weights, root)
    assert (owl.motive[to_point(at("B9"))] != Motive.VITAL) == on


@on_and_off("escape-limit")
def test_past_the_cut_off_it_has_escaped(disabled, on):
    wall = diagram("\n".join([". . . . . . . . ."] * 4 + [". . O O O O O . ."]), size=9)
    owl, weights = opened(wall, "E5", *disabled)
    for _ in range(2):
        play(owl.board, PASS, owl.board.to_play)
    node = owl.nodes[_node_for(owl, ROOT, 0, ESCAPE_LIMIT + 1)]
    judge(owl, weights, node)
    assert (node.result == ESCAPE) == on


@on_and_off("escape-key")
def test_the_count_is_part_of_the_key(disabled, on):
    owl, _ = opened(RUNNER, "D8", *disabled)
    assert (_node_for(owl, 0, 0, 1) != ROOT) == on
