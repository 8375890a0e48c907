import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.search import Control
from goterm.engine.tactics import reader
from goterm.engine.tactics.outcome import Outcome
from tests.diagrams import at, diagram, vertices

EFFORT = reader.CONNECTION_EFFORT._replace(nodes=10_000)


def connect(position, first, second):
    return reader.connect(position, at(first), at(second), EFFORT).answer(Control())


def disconnect(position, first, second):
    return reader.disconnect(position, at(first), at(second), EFFORT).answer(Control())


def test_a_bamboo_joint_cannot_be_cut():
    position = diagram(
        """
        . . . . . .
        . . X X . .
        O O . . O O
        . . X X . .
        """,
        9,
    )
    assert not disconnect(position, "C8", "C6").works


PEEPED = diagram(
    """
    . . . . . . .
    . . . O . . .
    . . . O . . .
    . X X . X X .
    . . . O . . .
    . . . O . . .
    """,
    9,
)


def test_a_jump_that_is_peeped_at_from_both_sides_goes_to_whoever_plays_first():
    assert connect(PEEPED, "C6", "E6").move == at("D6")
    assert disconnect(PEEPED, "C6", "E6").move == at("D6")


def test_a_tigers_mouth_guards_the_cut():
    position = diagram(
        """
        . . . . . .
        . . O O . .
        . O O X X .
        . X X . . .
        . . . X . .
        """,
        9,
    )
    assert not disconnect(position, "C6", "D7").works


def test_capturing_the_cutting_stone_connects():
    position = diagram(
        """
        . . . . . . .
        . . O O . . .
        . O O X X . .
        . X X O X . .
        . . . . . . .
        """,
        9,
    )
    assert connect(position, "C6", "D7").move == at("D5")


def test_a_cut_works_only_if_the_ladder_does_not():
    position = diagram(
        """
        . . . . . . . .
        . . . O O . . .
        . . O O X X X .
        . . O X . . . .
        . . O X . . . .
        . . . X . . . .
        """,
        19,
    )
    assert not disconnect(position, "D16", "E17").works
    helped = position.with_stones(dict.fromkeys(vertices("F15 G15 F14"), Colour.WHITE))
    assert disconnect(helped, "D16", "E17").works


def test_stones_on_the_second_line_link_up_along_the_edge():
    position = diagram(
        """
        . . . . . . . . .
        . X X X O X X X .
        . O O O O O O O .
        """,
        9,
    )
    reading = connect(position, "D8", "F8")
    assert (reading.outcome, reading.move) == (Outcome.WIN, at("E9"))
    assert disconnect(position, "D8", "F8").works


def test_strings_that_are_far_apart_need_no_cutting():
    position = diagram("X", 19).with_stones({at("Q4"): Colour.BLACK})
    assert not connect(position, "A19", "Q4").works
    reading = disconnect(position, "A19", "Q4")
    assert (reading.outcome, reading.move) == (Outcome.WIN, None)


def test_one_string_is_connected():
    assert connect(PEEPED, "B6", "C6").outcome is Outcome.WIN
    assert not disconnect(PEEPED, "B6", "C6").works


def test_the_strings_have_to_be_of_one_colour():
    with pytest.raises(GotermError, match="same color"):
        connect(PEEPED, "C6", "D7")


def test_a_double_ko_keeps_strings_apart_for_good():
    position = diagram(
        """
        . O . O X X . X O .
        O O O X X X X X O .
        X O X X O O O O O .
        . X X O O . . . . .
        X X O O . . . . . .
        O O O . . . . . . .
        """,
        11,
    )
    assert disconnect(position, "B10", "E9").outcome is Outcome.WIN
