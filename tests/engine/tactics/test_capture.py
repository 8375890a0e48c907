from dataclasses import replace

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.search import Control, position_after
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import to_point
from goterm.engine.tactics import reader
from goterm.engine.tactics.deepening import new_reader
from goterm.engine.tactics.outcome import Outcome
from goterm.engine.tactics.quick import can_capture, can_save
from tests.diagrams import at, diagram
from tests.random_games import random_game

EFFORT = reader.CAPTURE_EFFORT._replace(nodes=20_000)


def attack(position, stone, move=None):
    return reader.attack(position, at(stone), move and at(move), EFFORT).answer(Control())


def defend(position, stone, move=None):
    return reader.defend(position, at(stone), move and at(move), EFFORT).answer(Control())


def ladder(position, stone):
    return reader.ladder_attack(position, at(stone)).answer(Control())


LADDER = """
    . . . .
    . . X .
    . X O .
    . X . .
"""


def test_a_ladder_runs_across_the_largest_board():
    position = diagram(LADDER, 25)
    search = reader.ladder_attack(position, at("C23"))
    assert search.answer(Control()).move == at("D23")
    assert len(search.main_line()) > 80
    assert position_after(position, search.main_line())[at("C23")] is None


def test_a_ladder_breaker_saves_the_stone():
    position = diagram(LADDER, 19)
    assert ladder(position, "C17").works
    assert not ladder(position.with_stones({at("Q4"): Colour.WHITE}), "C17").works


def test_a_net_catches_what_no_ladder_can():
    position = diagram(
        """
        . . . . . . .
        . . X X . . .
        . X O . . . .
        . X . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . O
        """,
        13,
    )
    assert not ladder(position, "C11").works
    assert attack(position, "C11").move == at("D10")


def test_a_stone_on_the_second_line_is_driven_towards_the_edge():
    position = diagram(
        """
        . . . . . .
        . . X O . .
        . . X X . .
        """,
        9,
    )
    assert attack(position, "D8", "E8").outcome is Outcome.WIN
    assert not attack(position, "D8", "D9").works


SNAPBACK = diagram(
    """
    X O . . X
    X O O O X
    X X X X X
    """,
    9,
)


def test_a_throw_in_captures_by_snapback():
    assert attack(SNAPBACK, "B9", "C9").outcome is Outcome.WIN
    assert not defend(SNAPBACK, "B9").works


def test_the_stone_that_is_thrown_in_cannot_be_captured():
    assert not attack(SNAPBACK.with_stones({at("C9"): Colour.BLACK}), "C9").works


def test_stones_in_atari_are_saved_by_a_capture():
    position = diagram(
        """
        . O X . O
        X O X O O
        X X O O .
        """,
        9,
    )
    reading = defend(position, "B9")
    assert (reading.outcome, reading.move) == (Outcome.WIN, at("D9"))
    assert not defend(position, "B9", "A6").works


def test_no_ladder_is_assumed_where_a_counter_atari_sets_up_a_snapback():
    position = diagram(
        """
        . X O . O X
        O . . O . .
        O X X X . .
        X . X . . .
        . X . O O .
        X O O . O .
        """,
        6,
    )
    reading = defend(position, "B6")
    assert (reading.outcome, reading.move) == (Outcome.WIN, None)


def test_the_cranes_nest():
    position = diagram(
        """
        . . . . . . . . .
        . . . . . . . . .
        . . . X X X . . .
        . . X O O O X . .
        . . X . . . X . .
        . . X . . . X . .
        """,
        13,
    )
    assert not defend(position.with_stones({at("E8"): Colour.BLACK}), "E10").works
    assert attack(position.with_stones({at("E8"): Colour.WHITE}), "E10").move == at("E9")


KO = diagram(
    """
    . . . . . .
    . . X O . .
    . X O . O .
    . . X O . .
    """,
    9,
)


def test_a_ko_is_good_for_the_side_that_takes_first():
    reading = attack(KO, "C7")
    assert (reading.outcome.code, reading.move) == (2, at("D7"))
    assert defend(KO, "C7").outcome is Outcome.WIN


def test_a_ko_is_bad_for_the_side_that_needs_the_first_threat():
    assert attack(replace(KO, ko=at("D7")), "C7").outcome.code == 3


def test_a_safe_string_needs_no_defence():
    position = diagram(". . . .\n. . . .\n. . O O", 9)
    assert not attack(position, "C7").works
    reading = defend(position, "C7")
    assert (reading.outcome, reading.move) == (Outcome.WIN, None)


def test_a_ladder_needs_two_liberties():
    with pytest.raises(GotermError, match="exactly 2 liberties"):
        reader.ladder_attack(diagram("O O", 9), at("A9"))


def test_an_illegal_move_is_refused():
    with pytest.raises(GotermError, match="C8 is occupied"):
        attack(diagram(LADDER, 9), "C7", "C8")


@pytest.mark.parametrize("size", [2, 5, 9])
def test_quick_questions_leave_no_trace(size):
    *_, position = random_game(size, size * size, seed=size)
    board, tactics = board_from(position), new_reader()
    before = board.key, board.to_play, board.ko, board.depth
    stones = [to_point(min(string)) for string in position.strings()]

    def answers(order):
        return {
            s: (can_capture(tactics, board, s, 3), can_save(tactics, board, s, 3)) for s in order
        }

    assert answers(stones) == answers(reversed(stones)) != {}
    assert (board.key, board.to_play, board.ko, board.depth) == before
