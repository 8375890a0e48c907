import random

import pytest

from goterm.basics.errors import GotermError
from goterm.basics.vertex import all_vertices
from goterm.game.regions import parse_region, region_text
from tests.diagrams import vertices


def test_a_rectangle_is_given_by_any_two_opposite_corners():
    assert parse_region("b1:a2, D4", 9) == vertices("A1 A2 B1 B2 D4")
    assert region_text(vertices("A1 A2 B1 B2 D4")) == "A1:B2 D4"


def test_any_set_of_points_is_read_back():
    dice = random.Random(1)
    for count in range(0, 26, 5):
        points = set(dice.sample(all_vertices(5), count))
        assert parse_region(region_text(points), 5) == points


@pytest.mark.parametrize("text", ["A1:", "A1:B2:C3", "A1:K1", "corner"])
def test_a_bad_region_is_refused(text):
    with pytest.raises(GotermError, match="invalid coordinate"):
        parse_region(text, 9)
