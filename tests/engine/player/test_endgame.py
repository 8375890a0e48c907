import pytest

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import CHINESE, JAPANESE, TROMP_TAYLOR
from tests.diagrams import at, diagram
from tests.engine.player.playing import ask, choice, sitting

FINISHED = diagram("""
    . . . X O . . . .
    . X . X O . . O .
    . . . X O . . . .
    X X X X O O O O .
    . . . X O . . . .
    . X . X O . O . .
    . . X X O . . . .
    . X . X O . . O .
    . . . X O . . . .
""")
WAYS = [{"playouts": None, "level": 1}, {"playouts": 1}, {"playouts": 150}]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("rules", [CHINESE, JAPANESE])
@pytest.mark.parametrize("colour", ["black", "white"])
def test_both_players_pass_when_the_game_is_over(colour, rules, way):
    assert ask(sitting(FINISHED, rules=rules, **way), f"genmove {colour}") == "PASS"


@pytest.mark.parametrize("way", WAYS)
def test_it_closes_an_open_border_even_after_a_pass(way):
    session = sitting(FINISHED.with_stones({at("D1"): None, at("E1"): None}), **way)
    ask(session, "play black pass")
    assert ask(session, "genmove white") != "PASS"


@pytest.mark.parametrize(
    ("terms", "captures"),
    [({}, 0), ({"rules": TROMP_TAYLOR}, 1), ({"capture_all_dead": True}, 1)],
)
def test_dead_stones_are_captured_only_when_the_rules_ask(terms, captures):
    session = sitting(FINISHED.with_stones({at("J1"): Colour.BLACK}), **terms)
    moves = [ask(session, "genmove white") for _ in range(3)]
    assert moves.count("PASS") == (1 if captures else 3)
    assert session.position.white_captures == captures


def test_a_seki_is_left_alone():
    position = diagram("""
        . X . O X . .
        O X X O X . X
        O O O O X X .
        X X X X X X X
        O O O O O O O
        . O . O . O .
        O . O . O . O
    """).with_stones({at("A6"): Colour.BLACK})
    for colour in ("black", "white"):
        assert ask(sitting(position, resign=False), f"genmove {colour}") not in ("A7", "C7")


def test_a_lost_game_is_resigned_unless_it_is_told_not_to():
    lost = FINISHED.with_stones({at("D1"): None, at("E1"): None})
    assert ask(sitting(lost, komi=30), "genmove black") == "resign"
    assert ask(sitting(lost, komi=30), "reg_genmove black") != "resign"
    assert ask(sitting(lost, komi=30, resign=False), "genmove black") in ("D1", "E1")


def test_a_large_handicap_is_no_reason_to_resign():
    session = sitting(Position.empty(9), playouts=5)
    ask(session, "fixed_handicap 9")
    assert not choice(session, "white").resign


def test_a_cleanup_takes_dead_stones_off_under_any_rules():
    session = sitting(FINISHED.with_stones({at("J1"): Colour.BLACK}), rules=JAPANESE)
    assert {ask(session, "kgs-genmove_cleanup white") for _ in range(2)} == {"H1", "J2"}
    assert ask(session, "kgs-genmove_cleanup white") == "PASS"


def test_its_own_dead_stones_are_left_for_the_opponent_to_capture():
    position = FINISHED.with_stones({at("J1"): Colour.BLACK})
    assert ask(sitting(position, capture_all_dead=True, resign=False), "genmove black") == "PASS"


def test_a_nearly_empty_board_is_not_finished():
    position = Position.empty(7).with_stones({at("C3"): Colour.BLACK, at("E5"): Colour.BLACK})
    assert ask(sitting(position, resign=False), "genmove white") != "PASS"


@pytest.mark.parametrize("way", WAYS)
def test_it_does_not_pass_while_a_dragon_is_critical(way):
    position = diagram("""
        O . . . O X . . .
        O . . O O X . . .
        O O O O X X . . .
        X X X X X . . . .
        . . . . . . . . .
        . . . . . . X . .
        . . X . . . X . .
        . . X . . . . . .
        . . . . . . . . .
    """)
    assert ask(sitting(position, **way), "genmove black") == "C9"


@pytest.mark.parametrize("way", WAYS)
def test_it_connects_where_the_last_neutral_point_would_be_an_atari(way):
    position = diagram("""
        . X . O . O . . .
        . X X X O O . O .
        . . . X O . . . .
        X X X X O O O O .
        . . . X O . . . .
        . X . X O . O . .
        . . X X O . . . .
        . X . X O . . O .
        . . . X O . . . .
    """)
    assert ask(sitting(position, rules=JAPANESE, **way), "genmove white") == "E9"
