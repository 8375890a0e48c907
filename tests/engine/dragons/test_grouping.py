from goterm.basics.position import Position
from goterm.engine.dragons.grouping import group_strings
from tests.diagrams import at, diagram, vertices


def dragon_at(drawing, name):
    dragons = group_strings(diagram(drawing, size=9)).dragons
    return next(dragon for dragon in dragons if at(name) in dragon.stones)


def test_a_bamboo_joint_cannot_be_cut():
    dragon = dragon_at(
        """
        . . . . . . .
        . . . . . . .
        . . . O . . .
        . . X . X . .
        . . X . X . .
        . . . O . . .
        """,
        "C6",
    )
    assert (dragon.stones, dragon.origin) == (vertices("C6 C5 E6 E5"), at("C6"))
    assert dragon.neighbours == (at("D7"), at("D4"))


def test_a_jump_that_has_been_peeped_at_can():
    dragon = dragon_at(
        """
        . . . . . . .
        . . . O . . .
        . . . O . . .
        . X X . X X .
        . . . O . . .
        . . . O . . .
        """,
        "C6",
    )
    assert dragon.stones == vertices("B6 C6")


def test_a_cutting_stone_that_is_lost_cuts_nothing():
    dragon = dragon_at(
        """
        . . . . . .
        . X X O X .
        . . . O X .
        . . X X . .
        """,
        "B8",
    )
    assert at("E8") in dragon.stones


def test_a_double_peep_breaks_one_of_two_links():
    """White's D6 threatens to cut on both sides of D5, and Black can connect on only one."""
    dragon = dragon_at(
        """
        . . . . . . .
        . O O O O O .
        . . X O X . .
        . . X . X . .
        . O . X . O .
        . O . . . O .
        """,
        "C6",
    )
    assert not vertices("C6 D5 E6") <= dragon.stones


def test_an_empty_board_has_no_dragons():
    assert group_strings(Position.empty(2)).dragons == ()
