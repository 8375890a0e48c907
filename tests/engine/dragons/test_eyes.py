import pytest

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.engine.dragons.eyes.spaces import eye_spaces
from tests.diagrams import at, diagram, vertices


def eye_at(drawing, name, dead=""):
    spaces = eye_spaces(diagram(drawing, size=9), Colour.WHITE, vertices(dead))
    return next(eye for eye in spaces if at(name) in eye.points)


def walled(shape):
    """The shape's points, from C7, cut out of a solid white block."""
    rows = [["O"] * 9 for _ in range(9)]
    for row, marks in enumerate(shape.split("/")):
        for column, mark in enumerate(marks):
            rows[row + 2][column + 2] = mark
    return "\n".join(" ".join(row) for row in rows)


@pytest.mark.parametrize(
    ("shape", "least", "most", "vital"),
    [
        (".", 1, 1, None),
        ("..", 1, 1, None),
        ("...", 1, 2, "D7"),
        ("../O.", 1, 2, "D7"),
        ("....", 2, 2, None),
        ("../..", 1, 1, None),
        (".../O.O", 1, 2, "D7"),
        (".../..O", 1, 2, "D7"),
        ("O.O/.../O.O", 1, 2, "D6"),
        ("..O/.../O.O", 1, 2, "D6"),
        (".../...", 2, 2, None),
        (".X.", 1, 1, None),
        ("XXX.", 1, 1, None),
        ("XXXX.", 2, 2, None),
    ],
)
def test_the_classical_shapes(shape, least, most, vital):
    eye = eye_at(walled(shape), "D6" if shape.startswith("O") else "C7")
    point = vital and at(vital)
    assert (eye.least, eye.most, eye.attack, eye.defence) == (least, most, point, point)


def test_an_edge_eye_with_an_enemy_on_its_diagonal_is_false():
    eye = eye_at(
        """
        . O . O X .
        O O O X X .
        X X X X . .
        """,
        "C9",
    )
    assert (eye.most, eye.false, str(eye)) == (0, vertices("C9"), "a false eye")


def test_an_open_diagonal_leaves_half_an_eye():
    eye = eye_at(
        """
        . O . O X .
        O O O . X .
        X X X X X .
        """,
        "C9",
    )
    assert (str(eye), eye.attack, eye.defence) == ("half an eye", at("D8"), at("D8"))


def test_a_throw_in_spoils_a_two_point_eye():
    eye = eye_at(
        """
        . O . . O X
        O O O O X X
        X X X X X .
        """,
        "C9",
    )
    assert (eye.least, eye.most, eye.attack) == (0, 1, at("D9"))


@pytest.mark.parametrize(("stones", "least", "most"), [(5, 1, 1), (6, 1, 2), (7, 2, 2)])
def test_five_die_and_seven_live_on_the_second_line_in_the_corner_less_one(stones, least, most):
    rows = [["."] * 9, ["O"] * (stones - 1) + ["X"] * (10 - stones), ["X"] * 9]
    eye = eye_at("\n".join(" ".join(row) for row in rows), "A9")
    assert (eye.least, eye.most) == (least, most)


def test_one_stone_does_not_own_the_board():
    position = Position.empty(9).with_stones({at("E5"): Colour.BLACK})
    assert all(eye.most == 0 for eye in eye_spaces(position, Colour.BLACK))
