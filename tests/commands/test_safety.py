import pytest

from goterm.basics.errors import GotermError
from goterm.commands.registry import run_line
from goterm.engine.solver.checker.check import check_proof
from goterm.game.formats.sgf import load_game
from goterm.game.game import Game
from goterm.session.session import Session
from tests.diagrams import diagram

STRAIGHT_THREE = diagram(
    """
    . . . O X . X .
    O O O O X X X X
    X X X X X . . .
    """
)


@pytest.fixture
def session():
    session = Session()
    run_line(session, "loadsgf sample_games/endgame.sgf")
    return session


def ask(session, line):
    return run_line(session, line).text


def test_static_safety_answers_one_or_zero(session):
    assert [ask(session, f"static_safety {name}") for name in ("E2", "b8")] == ["1", "1"]
    session.settings.safety_nodes = 20  # too few for its proof
    assert ask(session, "static_safety D7") == "0"


@pytest.mark.parametrize(("name", "cause"), [("Z9", "invalid"), ("A1", "empty")])
def test_a_bad_vertex_is_named(session, name, cause):
    with pytest.raises(GotermError, match=f"^{cause} coordinate"):
        ask(session, f"static_safety {name}")


def test_the_status_has_the_nodes_and_the_reason(session):
    assert ask(session, "safety_status B8 5").startswith("unknown 5 the budget of 5 nodes ran out")


def test_replies_leave_the_game_alone(session):
    before = session.position
    assert len(ask(session, "safety_reply E2 G1 pass A1").split()) == 3
    assert session.position == before
    with pytest.raises(GotermError, match="occupied"):
        ask(session, "safety_reply E2 E3")


def test_the_written_proof_verifies_and_opens_as_a_game(session, tmp_path):
    ask(session, f"safety_proof E2 {tmp_path / 'proof.sgf'}")
    assert check_proof((tmp_path / "proof.sgf").read_bytes()).target == "E2"
    assert load_game(tmp_path / "proof.sgf").position.points == session.position.points


def test_the_defence_of_a_straight_three_is_its_middle(session):
    assert ask(session, "safety_defend E2") == "PASS"
    session.open(Game.from_position(STRAIGHT_THREE, session.game.terms))
    assert ask(session, "safety_defend A7") == "B8"
