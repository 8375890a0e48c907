"""Problems as a book prints them. White defends, and the checker sees every answer's proof."""

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError, IllegalMoveError
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex, all_vertices
from goterm.engine.solver.frames.framing import shelters_a_weak_string
from goterm.engine.solver.result import Frame, Ko, Problem
from tests.diagrams import at, diagram, vertices
from tests.engine.solver.problems import PLENTY, solve, solver

BLACK, WHITE = Colour.BLACK, Colour.WHITE


def corner(text, first=BLACK):
    return diagram(text, size=13, to_play=first)


def moves(answer):
    return {answer.move, *answer.other_moves}


L_GROUP = """
    . . . . . .
    . . . O X X
    . O O O X .
    X X X X X .
"""
L_PLUS_ONE = """
    . . . . . .
    . . . O O X
    . O O O X X
    X X X X X .
"""
STRAIGHT_THREE = """
    . . . O X
    O O O O X
    X X X X X
"""
TWO_GROUPS = """
    . . . O X . . X O . . . .
    O O O O X . . X O O O O O
    X X X X X . . X X X X X X
"""


def rectangular_six(outside, first=BLACK):
    return corner(
        f"""
        . . . O {outside[0]} X
        . . . O {outside[1]} X
        O O O O X X
        X X X X X .
        """,
        first,
    )


@pytest.mark.parametrize("first", Colour)
def test_the_l_group_is_dead_as_it_stands(first):
    answer = solve(corner(L_GROUP, first))
    assert (answer.result, answer.move, answer.basis) == ("dead", None, "solved")


def test_the_l_plus_one_group_goes_to_whoever_moves_first():
    killed, saved = solve(corner(L_PLUS_ONE)), solve(corner(L_PLUS_ONE, WHITE))
    assert (killed.result, saved.result) == ("dead", "alive")
    assert at("B12") in moves(killed) & moves(saved)


def test_the_l_plus_two_group_is_alive_by_the_rules_alone():
    answer = solve(
        corner(
            """
            . . . . . .
            . . . O O X
            . O O O X X
            . O X X X .
            . X X . . .
            """
        )
    )
    assert (answer.result, answer.basis) == ("alive", "proved")


def test_rectangular_six_with_no_outer_liberty_dies_on_the_two_two_point():
    answer = solve(rectangular_six("XX"))
    assert (answer.result, moves(answer)) == ("dead", vertices("B12"))


def test_rectangular_six_with_one_outer_liberty_is_ko_on_the_one_two_point():
    answer = solve(rectangular_six(".X"))
    assert (answer.result, moves(answer)) == ("ko", vertices("B13"))
    assert answer.ko.takes_first is BLACK


def test_rectangular_six_with_two_outer_liberties_lives():
    assert solve(rectangular_six("..")).result == "alive"


def test_every_move_that_lives_is_given():
    assert moves(solve(rectangular_six("XX", WHITE))) == vertices("B13 B12")


@pytest.mark.parametrize("first", Colour)
def test_bent_four_in_the_corner_is_dead(first):
    position = corner(
        """
        X X . O X
        X O O O X
        . O X X X
        O O X . .
        X X X . .
        """,
        first,
    )
    assert solve(position).result == "dead"


def test_three_stones_inside_a_straight_five_make_seki():
    def play(middle, first):
        text = f"""
            . X {middle} X . O X
            O O O O O O X
            X X X X X X X
        """
        answer = solve(corner(text, first))
        return answer.result, answer.move

    assert play(".", BLACK) == ("seki", at("C13"))
    assert play(".", WHITE) == ("alive", at("C13"))
    assert play("X", BLACK) == play("X", WHITE) == ("seki", None)


def test_an_empty_bent_four_in_the_corner_is_a_direct_ko():
    answer = solve(
        corner(
            """
            . . . O X
            . O O O X
            O O X X X
            X X X . .
            """
        )
    )
    assert (answer.result, answer.move, answer.ko) == ("ko", at("B13"), Ko(BLACK))


@pytest.mark.parametrize(("outside", "ko"), [("X", Ko(WHITE)), (".", Ko(WHITE, 1, BLACK))])
def test_an_outer_liberty_makes_it_an_approach_ko(outside, ko):
    answer = solve(
        corner(
            f"""
            . X X O X X
            X O . O O X
            O O O O X X
            X X {outside} X X .
            . X X X . .
            """,
            WHITE,
        )
    )
    assert (answer.result, answer.move, answer.ko) == ("ko", at("A13"), ko)


def test_a_double_ko_only_puts_off_the_capture():
    position = corner(
        """
        . X . X O . X
        X X X O O X X
        O X O O X X .
        . O O X X . .
        O O X X . . .
        X X X . . . .
        """,
        WHITE,
    )
    assert solve(position, "D12").result == "dead"


@pytest.mark.parametrize("first", Colour)
def test_a_double_ko_with_an_eye_each_is_seki(first):
    position = corner(
        """
        . X . X O O O X
        X X X O O . O X
        O X O O O O O X
        . O O X X X X X
        O O X X . . . .
        X X X . . . . .
        """,
        first,
    )
    problems = solver().problems(position, vertices("D12"))
    assert solver().solve(problems, Control(), nodes=PLENTY).result == "seki"


def test_a_group_may_give_up_its_tail():
    position = corner(
        """
        . O . O . O X
        O O O O X O X
        X X X X X X X
        """
    )
    assert solve(position).result == "alive"
    assert solve(position, "F12").result == "dead"


def test_the_group_of_a_diagram_is_the_one_that_is_shut_in():
    position = corner(
        """
        . X . O X . .
        O O O O X . .
        X X X X X O .
        . . . . . . .
        """
    )
    assert {problem.group for problem in solver().problems(position)} == {
        position.string(at("A12"))
    }


def test_a_named_group_is_solved_and_not_its_neighbour():
    position = corner(TWO_GROUPS)
    assert solve(position, "B12").result == "dead"
    assert solve(position, "M12").result == "alive"


def test_a_drawn_region_chooses_the_group_and_is_all_that_is_in_play():
    region = {Vertex(row, column) for row in range(10, 13) for column in range(5)}
    answer = solve(corner(TWO_GROUPS), region=region)
    assert (answer.result, answer.move) == ("dead", at("B13"))
    assert answer.problem.frame.points <= region


@pytest.mark.parametrize(("first", "result"), [(WHITE, "alive"), (BLACK, "dead")])
def test_a_group_that_reaches_an_exit_has_escaped(first, result):
    position = corner(
        """
        . O O O O . X
        X X X X . X X
        """,
        first,
    )
    points = frozenset(vertices("A13 B13 C13 D13 E13 F13 E12"))
    rim = frozenset(v for v in all_vertices(13) if points & {*v.neighbours(13)}) - points
    problem = Problem(position, (at("B13"),), Frame(points, rim, exits=frozenset([at("E12")])))
    answer = solver().solve([problem], Control(), nodes=PLENTY)
    assert (answer.result, answer.move, answer.escapes) == (result, at("E12"), first is WHITE)


def test_a_diagram_is_not_called_hopeless_while_a_weak_stone_of_its_wall_is_out_of_play():
    position = corner(
        """
        . . O X . .
        O O O X . .
        X X X . X .
        """,
        WHITE,
    )
    narrowest = solver().problems(position)[0]
    answer = solver().solve(solver().problems(position), Control(), nodes=50_000)
    assert at("D12") not in narrowest.frame.points
    assert at("D12") in answer.problem.frame.points
    assert answer.result == "dead"


@pytest.mark.parametrize(("wall", "shelters"), [("X", False), ("O", True)])
def test_a_frame_shelters_a_weak_string_that_is_one_move_from_its_edge(wall, shelters):
    position = corner(
        f"""
        . . O X . . .
        O O O {wall} X X X
        X X X X X . .
        """
    )

    def framed(names):
        return solver().problems(position, vertices("A12"), vertices(names))[0]

    narrow, wider = framed("A13 B13 D13 E13"), framed("A13 B13 D13 E13 F13")
    assert shelters_a_weak_string(narrow, wider) is shelters


def test_the_last_step_to_a_living_friend_is_in_play():
    position = corner(
        """
        . X . . . X X O . .
        . X O O . . . O . .
        . X X X X X X O . .
        """,
        WHITE,
    )
    assert at("G12") in solver().problems(position, vertices("C12"))[0].frame.points


def test_a_wrong_move_is_given_its_refutation():
    problem = solve(corner(STRAIGHT_THREE)).problem
    wrong, right = (solver().after(problem, at(name), Control(), 600) for name in ("A13", "B13"))
    assert (wrong.result, wrong.move) == ("alive", at("B13"))
    assert (right.result, right.move) == ("dead", None)
    with pytest.raises(IllegalMoveError):
        solver().after(problem, at("A12"), Control())


def test_each_first_move_is_marked_with_what_comes_of_it():
    problem = solver().problems(rectangular_six("XX"))[0]
    results = dict(solver().first_moves(problem, Control(), 600))
    assert [results[at(name)] for name in ("B12", "B13", "A13")] == ["dead", "ko", "alive"]


def test_too_few_nodes_give_a_reading_and_no_proof():
    answer = solver().solve(solver().problems(corner(L_PLUS_ONE)), Control(), nodes=20)
    assert (answer.basis, answer.proofs) == ("read", ())


@pytest.mark.parametrize(
    ("text", "stones", "cause"),
    [
        (". X .", "", "both colours"),
        (STRAIGHT_THREE, "A12 A11", "one colour"),
        (STRAIGHT_THREE, "A13", "A13"),
    ],
)
def test_a_question_about_no_group_is_refused(text, stones, cause):
    with pytest.raises(GotermError, match=cause):
        solver().problems(corner(text), vertices(stones))
