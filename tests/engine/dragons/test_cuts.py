from goterm.engine.dragons.cuts import cut_data, cutting_value
from tests.diagrams import at, diagram


def measures(position, stone):
    return {name: found.value for name, found in cut_data(position, at(stone)).measures.items()}


SPLIT = diagram(
    """
    . . . O . . .
    . . . O . . .
    . . X O X . .
    . . X O X . .
    . . . O . . .
    . . . O . . .
    """,
    9,
)


def test_a_wall_between_two_strings_separates_them_without_a_crosscut():
    assert measures(SPLIT, "D7") == {"cutstone": 2, "cutstone2": 0, "A": 1, "B": 1, "C": 0}
    assert cut_data(SPLIT, at("D7")).measures["A"].pairs == ((at("C7"), at("E7")),)
    assert cutting_value(SPLIT, at("D7")) == 1


def test_a_string_with_one_neighbour_cuts_nothing():
    assert set(measures(SPLIT, "C7").values()) == {0}


def test_a_cut_that_the_enemy_can_still_prevent():
    position = diagram(
        """
        . . . . . . .
        . . . . . . .
        . . O O X . .
        . . X X . . .
        . . . . . O .
        . . . . O . .
        """,
        9,
    )
    assert measures(position, "D7") == {"cutstone": 1, "cutstone2": 1, "A": 0, "B": 1, "C": 1}


def test_a_crosscut_between_strong_strings():
    position = diagram(
        """
        . . . . O X . . . .
        . . . . O X . . . .
        . . . . O X . . . .
        . . . . O X . . . .
        . . . . O X . . . .
        X X X X X O O O O O
        """,
        13,
    )
    assert measures(position, "E9") == {"cutstone": 2, "cutstone2": 0, "A": 1, "B": 1, "C": 1}
    assert cutting_value(position, at("E9")) == 1


def test_a_dead_stone_only_looks_as_if_it_cuts():
    position = diagram(
        """
        . . . O . . .
        . . X O X X .
        . . X X O X .
        . . . . . . .
        . . . X X X .
        """,
        9,
    )
    found = measures(position, "E7")
    assert (found["A"], found["B"]) == (0, 0)
    assert found["cutstone"] > 0
    assert cutting_value(position, at("E7")) == 0


def test_a_string_chased_in_a_ladder_scores_high_in_cutstone2():
    position = diagram(
        """
        . . . . . . . . .
        . . . . . . . . .
        . . . X . . . . .
        . . X O X . . . .
        . . X O O X . . .
        . . . X O O X . .
        . . . . X . . . .
        """,
        19,
    )
    assert measures(position, "D16")["cutstone2"] >= 4
