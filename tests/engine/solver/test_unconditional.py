from goterm.engine.solver.unconditional import unconditional_statuses
from tests.diagrams import at, diagram


def statuses(position, names):
    found = unconditional_statuses(position)
    return [found.get(at(name), "undecided") for name in names.split()]


def test_eyes_are_territory_and_stones_in_them_are_dead():
    position = diagram(
        """
        . X O . X .
        X X X X X .
        """,
        size=7,
    )
    expected = ["black_territory", "alive", "dead", "black_territory", "undecided"]
    assert statuses(position, "A7 B7 C7 D7 F7") == expected


def test_a_stone_that_could_always_be_retaken_is_alive():
    position = diagram(
        """
        X . X . X . X
        . X X X X X X
        X X . . . . .
        """
    )
    assert statuses(position, "A7 B7") == ["alive", "black_territory"]


def test_room_for_two_eyes_is_not_territory():
    position = diagram(
        """
        . . . . X . X
        . . . . X X .
        . . . . X X X
        X X X X X . .
        """
    )
    assert statuses(position, "A7 E7") == ["undecided", "alive"]


def test_room_for_a_seki_round_two_stones_is_not_territory():
    def status(above):
        position = diagram(
            f"""
            X X X X X X X X X
            X X X . . . X X X
            X X . O {above} O X X X
            X X . O X . . X X
            X X . . X O . X X
            X X . O . O X X X
            X X X . . . X X X
            X X X X X X X X X
            . X . X X X X X X
            """
        )
        return statuses(position, "E6 D6")

    assert status(above=".") == ["undecided", "undecided"]
    assert status(above="O") == ["alive", "dead"]
