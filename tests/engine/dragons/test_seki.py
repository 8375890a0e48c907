import pytest

from goterm.engine.dragons.seki import find_seki
from tests.diagrams import AN_EYE_EACH, at, diagram, vertices

NO_EYES = """
    . X X X . O X . .
    O O O O O O X . .
    X X X X X X X . .
"""

# Whoever takes one ko is answered in the other.
DOUBLE_KO = """
    . O . O X X . X O . .
    O O O X X X X X O . .
    X O X X O O O O O . .
    . X X O O . . . . . .
    X X O O . . . . . . .
    O O O . . . . . . . .
"""


@pytest.mark.parametrize(
    ("drawing", "size", "strings"),
    [(NO_EYES, 9, "B9 A8"), (AN_EYE_EACH, 9, "B9 D9"), (DOUBLE_KO, 11, "B11 D11 E11 A9")],
    ids=["no eyes", "an eye each", "double ko"],
)
def test_groups_that_live_in_seki(drawing, size, strings):
    position = diagram(drawing, size)
    expected = {stone for name in strings.split() for stone in position.string(at(name))}
    assert find_seki(position, set()) == expected


def test_a_group_that_is_known_to_make_two_eyes_is_in_no_seki_and_nor_is_its_neighbour():
    assert not find_seki(diagram(AN_EYE_EACH), set(), safe=vertices("B9"))


def test_stones_in_the_open_are_in_no_seki():
    position = diagram(
        """
        . . . . .
        . X . O .
        . X O . .
        . O X . .
        """,
        size=9,
    )
    assert not find_seki(position, set())
