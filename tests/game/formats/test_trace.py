"""Searches written as SGF, and read back by sgfmill."""

import pytest
from sgfmill import sgf

from goterm.basics.search import Control
from goterm.commands.registry import run_line
from goterm.game.formats.sgf import parse_game
from goterm.game.formats.trace import Trace
from goterm.session.session import Session
from tests.diagrams import at


@pytest.fixture
def session():
    session = Session()
    run_line(session, "loadsgf sample_games/endgame.sgf")
    return session


def traced(session, path, *lines):
    for line in ("start_sgftrace", *lines, f"finish_sgftrace {path}"):
        run_line(session, line)
    return sgf.Sgf_game.from_bytes(path.read_bytes()).get_root()


def test_a_kept_proof_is_reused_but_a_trace_gets_the_whole_search(session, tmp_path):
    assert run_line(session, "safety_status E2").result.nodes > 0
    assert run_line(session, "safety_status E2").result.nodes == 0
    root = traced(session, tmp_path / "vars.sgf", "static_safety E2")
    assert root.get("C").startswith("Safety of E2: safe\n")
    assert ("b", None) in [child.get_move() for child in root]
    assert all(child.get("C").startswith("safe\n") for child in root)
    assert at("H1") in root.get("SQ")


def test_several_searches_are_variations_with_their_own_boards(session, tmp_path):
    lines = ("static_safety E2", "play w h1", "static_safety E2")
    first, second = traced(session, tmp_path / "vars.sgf", *lines)
    assert not first.has_setup_stones()
    assert second.get("AW") == {at("H1")}


def test_a_full_trace_says_what_is_left_out(session):
    trace = Trace(session.position, session.terms, limit=3)
    session.engine.prover.status(session.position, at("E2"), Control(observer=trace.record))
    comments = [node.comment for node in parse_game(trace.to_sgf()).root.walk()]
    assert any("its moves are left out" in comment for comment in comments)
