import pytest

from goterm.basics.colour import Colour
from goterm.basics.search import Control
from goterm.basics.vertex import Move
from goterm.engine.dragons.report import Life, Status
from goterm.engine.tactics.outcome import Outcome
from tests.diagrams import at, diagram, vertices
from tests.engine.dragons.problems import RUNNER, STRAIGHT_THREE, attack, defend, inspector, judge


def second_line(stones):
    rows = [
        ". " * 13,
        "X X " + "O " * stones + "X X " + ". " * (9 - stones),
        ". " + "X " * (stones + 2) + ". " * (10 - stones),
    ]
    return diagram("\n".join(rows), size=13)


def test_the_middle_of_three_is_the_vital_point():
    found = judge(STRAIGHT_THREE, "A8")
    assert (found.status, found.attack, found.defence) == (Status.CRITICAL, at("B9"), at("B9"))
    assert found.summary == "critical: White lives with B9, Black kills with B9"


@pytest.mark.parametrize(
    ("stones", "status"), [(6, Status.DEAD), (7, Status.CRITICAL), (8, Status.ALIVE)]
)
def test_on_the_second_line_six_die_and_eight_live(stones, status):
    assert judge(second_line(stones), "C12").status is status


def test_there_is_death_in_the_hane():
    assert attack(second_line(7), "C12").move in vertices("C13 J13")


def test_the_square_four_is_dead():
    position = diagram(
        """
        . . O X .
        . . O X .
        O O O X .
        X X X X .
        """,
        size=9,
    )
    found = judge(position, "A7")
    assert (found.status, found.life, found.defence) == (Status.DEAD, None, None)


def test_the_l_group_is_dead():
    position = diagram(
        """
        . . . . . . .
        . . . O X X .
        . O O O X . .
        . X X X X . .
        . X . . . . .
        """,
        size=9,
    )
    assert not defend(position, "C7").works


def test_the_rectangular_six_in_the_corner_dies_without_outside_liberties():
    position = diagram(
        """
        . . . O X .
        . . . O X .
        O O O O X .
        X X X X X .
        """,
        size=9,
    )
    found = attack(position, "A7")
    assert (found.outcome, found.move) == (Outcome.WIN, at("B8"))


def test_with_one_outside_liberty_it_is_a_ko():
    position = diagram(
        """
        . . . O X .
        . . . O X .
        O O O O X .
        X X . X X .
        X X X X . .
        """,
        size=9,
    )
    found = attack(position, "A7")
    assert (found.outcome.code in (2, 3), found.move) == (True, at("B9"))
    assert "Black gets a" in judge(position, "A7").summary


def test_with_two_it_lives():
    position = diagram(
        """
        . . . O X .
        . . . O X .
        O O O O X .
        X . X . X .
        X X X X X .
        """,
        size=9,
    )
    assert not attack(position, "A7").works


def test_bent_four_in_the_corner_is_dead():
    position = diagram(
        """
        X X . O X .
        X O O O X .
        . O X X X .
        O O X . . .
        X X X . . .
        """,
        size=9,
    )
    assert judge(position, "B8").status is Status.DEAD


def test_an_eyeless_group_lives_by_connecting_under():
    position = diagram(
        """
        . O . O O . O O X
        O O O O X X O O X
        X X X X X X X X X
        """,
        size=9,
    )
    found = judge(position, "G8")
    assert (found.status, found.life, found.defence) == (Status.CRITICAL, Life.CONNECTION, at("F9"))


def test_a_group_lives_by_capturing_its_wall():
    position = diagram(
        """
        O X X X X X X . O
        O O O O O O O X O
        . X X X X X X O O
        X X . . . . X O .
        . . . . . . X O O
        . . . . . . X O .
        . . . . . . X O O
        """,
        size=9,
    )
    found = judge(position, "A8")
    assert (found.status, found.defence) == (Status.CRITICAL, at("H9"))
    reading = inspector().reader.read(position.with_turn(Colour.WHITE), at("A8"), Control())
    assert (reading.life, reading.prey) == (Life.CAPTURE, at("B9"))


def test_a_move_is_tried_for_either_side():
    def works(colour, name):
        move = Move(colour, at(name))
        return inspector().try_move(STRAIGHT_THREE, move, at("A8"), Control()).code

    assert [works(Colour.BLACK, name) for name in ("B9", "A9")] == [1, 0]
    assert [works(Colour.WHITE, name) for name in ("B9", "C9")] == [1, 0]


def test_the_debugger_gets_the_solver_where_the_answer_is_the_solvers():
    search = inspector().search("owl_attack", second_line(7), [at("C12")])
    Control().finish(search)
    assert (search.title, search.node(()).verdict) == ("Life and death of C12", "dead")


def test_stepping_gives_the_same_tree_as_running():
    stepped, run = (inspector().search("owl_defend", RUNNER, [at("D8")]) for _ in range(2))
    for _ in range(20):
        stepped.step(1)
        assert stepped.node(stepped.last_step().line) is not None
    assert stepped.nodes == 20
    for search in stepped, run:
        Control().finish(search)
    assert (stepped.nodes, stepped.children(())) == (run.nodes, run.children(()))
    assert run.main_line()[0].vertex == defend(RUNNER, "D8").move
    run.restart()
    assert (run.nodes, run.finished, run.children(())) == (0, False, [])
