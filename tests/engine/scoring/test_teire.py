from goterm.basics.rules import CHINESE, JAPANESE, Terms
from goterm.engine.scoring.counting import count
from goterm.engine.scoring.result import PointStatus
from tests.diagrams import at, diagram, vertices

# Once D7 is filled, C7 is in atari.
ATARI_TO_COME = diagram("""
    . . X . O . .
    . X O O O . .
    . X X X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
""")


def test_a_connection_that_the_last_dame_forces_is_no_territory():
    counted = count(ATARI_TO_COME, set(), Terms(JAPANESE))
    assert counted.teire == vertices("B7")
    assert counted.status[at("B7")] is PointStatus.DAME
    assert counted.black.territory == 15


def test_by_area_a_connection_costs_nothing():
    counted = count(ATARI_TO_COME, set(), Terms(CHINESE))
    assert not counted.teire
    assert counted.status[at("B7")] is PointStatus.BLACK_TERRITORY


def test_a_cutting_point_has_to_be_mended_only_if_the_cut_would_work():
    position = diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        X X X X . X X X X
        O O O O X O O O O
        . . . O . O . . .
        . . . O O O . . .
        . . . . . . . . .
        . . . . . . . . .
    """)
    assert count(position, set(), Terms()).teire == vertices("E6")
    connected = position.with_stones({at("D5"): position[at("E5")]})
    assert not count(connected, set(), Terms()).teire


def test_the_last_ko_has_to_be_filled():
    position = ATARI_TO_COME.with_stones({at("D7"): ATARI_TO_COME[at("E7")]})
    assert count(position, set(), Terms()).teire == vertices("B7")


def test_dead_stones_that_would_win_the_race_have_to_be_taken_off():
    position = diagram("""
        . O O . X . O . .
        X X O X X . O . .
        . X X O O O O . .
        . . X O . . . . .
        . . X O . . . . .
        . . X O . . . . .
        . . X O . . . . .
        . . X O . . . . .
        . . X O . . . . .
    """)
    counted = count(position, vertices("B9 C9 C8"), Terms())
    assert counted.teire and counted.teire <= vertices("A9 D9")
