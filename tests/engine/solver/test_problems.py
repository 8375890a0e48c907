from goterm.basics.search import position_after
from goterm.engine.solver.result import Verdict
from tests.diagrams import ENDGAME, at, diagram, vertices
from tests.engine.solver.problems import STRAIGHT_FOUR, STRAIGHT_THREE, safety


def test_straight_three_dies_to_the_placement():
    answer = safety(STRAIGHT_THREE, "A7")
    assert (answer.verdict, answer.key_move) == (Verdict.UNSAFE, at("B8"))


def test_straight_four_lives_on_either_middle_point():
    answer = safety(STRAIGHT_FOUR, "A7")
    assert answer.verdict is Verdict.SAFE
    assert answer.key_move in vertices("B8 C8")


def test_both_groups_of_the_sample_are_safe():
    assert {safety(ENDGAME, name).verdict for name in ("E2", "B8")} == {Verdict.SAFE}


def test_rectangular_six_in_the_corner_needs_two_outer_liberties():
    def verdict(outside):
        position = diagram(
            f"""
            . . . O {outside[0]} X . X
            . . . O {outside[1]} X X .
            O O O O X X X X
            X X X X X . . .
            """
        )
        return safety(position, "A6").verdict

    assert [verdict(each) for each in ("XX", ".X", "..")] == ["unsafe", "unsafe", "safe"]


def test_a_seki_is_unsafe():
    position = diagram(
        """
        . X X X . O X . X
        O O O O O O X X .
        X X X X X X X X X
        """
    )
    assert safety(position, "A8").verdict is Verdict.UNSAFE


def test_a_string_is_safe_by_connecting_to_a_living_friend():
    def verdict(link):
        position = diagram(
            f"""
            . O . O . O X . X
            O O O O {link} O X X .
            X X X X X X X X X
            """
        )
        return safety(position, "F8").verdict

    assert (verdict("."), verdict("X")) == ("safe", "unsafe")


def test_a_string_is_safe_by_capturing_its_neighbours():
    position = diagram(
        """
        . X X X X O . O X . X
        O O O O O O O O X X .
        X X X X X X X X X X X
        """
    )
    assert safety(position, "A10").verdict is Verdict.SAFE


def test_the_main_line_of_a_capture_ends_with_it():
    position = diagram(
        """
        . . . . .
        . X O X .
        . X . . .
        """,
        size=7,
    )
    answer = safety(position, "C6")
    assert answer.verdict is Verdict.UNSAFE
    assert position_after(position, answer.main_line)[at("C6")] is None


def test_stones_inside_an_eye_need_no_search():
    position = diagram(
        """
        . O O . X . X
        X X X X X X X
        """
    )
    answer = safety(position, "B7")
    assert (answer.verdict, answer.nodes) == (Verdict.UNSAFE, 0)


def test_loose_stones_inside_an_eye_can_be_captured_for_life():
    position = diagram(
        """
        X . X X X X O X X X X . X
        X O O O O O O O O O O O X
        X X X X X X X X X X X X X
        . X . X . . . . . . . . .
        X X X X . . . . . . . . .
        """
    )
    assert safety(position, "G13").verdict is Verdict.SAFE


def test_a_spent_budget_is_unknown():
    answer = safety(diagram(". . .\n. X .", size=19), "B18", nodes=300)
    assert (answer.verdict, answer.nodes) == (Verdict.UNKNOWN, 300)


def test_a_bulky_five_is_unsafe_inside_a_wall_that_is_not_yet_alive():
    position = diagram(
        """
        O . . . O X
        O . . O O X
        O O O O X X
        X X X X X .
        """,
        size=9,
    )
    answer = safety(position, "A9", nodes=500_000)
    assert answer.verdict is Verdict.UNSAFE
