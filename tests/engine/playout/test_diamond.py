import itertools

import numpy as np
import pytest

from goterm.basics.position import Position
from goterm.engine.board.board import is_legal
from goterm.engine.board.convert import as_grid, board_from
from goterm.engine.board.points import BLACK, EDGE, PASS, WHITE, to_point
from goterm.engine.playout.diamond import (
    PLACES,
    SYMMETRIES,
    diamond_classes,
    read_diamonds,
    swap_colours,
    turned,
)
from goterm.engine.playout.features import diamond_index
from goterm.engine.playout.state import Playout, advance, begin
from goterm.engine.playout.weights import load_policy
from goterm.jit.records import as_array
from tests.random_games import random_game


def classes_by_burnside():
    """The mean, over the symmetries, of the number of diamonds that each leaves unchanged."""
    reaches = [(2, 2), (2, 1), (2, 0), (1, 2), (0, 2)]  # only one of two opposite edges is near
    outlines = {
        frozenset(
            spot
            for spot, (up, right) in enumerate(PLACES)
            if -below <= up <= above and -left <= right <= beside
        )
        for (above, below), (left, beside) in itertools.product(reaches, reaches)
    }
    unchanged = 0
    for symmetry, spots in itertools.product(SYMMETRIES, outlines):
        if {symmetry[spot] for spot in spots} == spots:
            cycles = {min(orbit(spot, symmetry)) for spot in spots}
            unchanged += 3 ** len(cycles)
    return unchanged / len(SYMMETRIES)


def orbit(spot, symmetry):
    return itertools.accumulate(range(4), lambda image, _: symmetry[image], initial=spot)


def test_there_are_193995_classes():
    assert len(diamond_classes()) == classes_by_burnside() == 193_995


def test_swapping_colours_leaves_empty_points_and_edges_alone():
    assert swap_colours(BLACK | WHITE << 2 | EDGE << 22) == WHITE | BLACK << 2 | EDGE << 22


@pytest.mark.parametrize("size", [2, 5, 9])
def test_diamonds_kept_move_by_move_match_those_read_afresh(size):
    state, policy = Playout.new(), load_policy()
    begin(state, policy, board_from(Position.empty(size)), PASS, PASS)
    for position in random_game(size, 4 * size * size, seed=size):
        point = to_point(position.last_move.vertex)
        assert point == PASS or is_legal(state.board, point, state.board.to_play)
        advance(state, policy, point)
        fresh = np.zeros_like(state.diamonds)
        read_diamonds(board_from(position), as_array(fresh))
        assert (as_grid(state.diamonds, size) == as_grid(fresh, size)).all()


def test_strength_is_the_same_for_every_turn_of_a_diamond_and_for_either_colour():
    policy, sample = load_policy(), diamond_classes()[::997]

    def strengths(diamonds, side=0):
        return [policy.diamond[diamond_index(policy, int(each)) + side] for each in diamonds]

    assert len(set(strengths(sample))) > 20
    for symmetry in SYMMETRIES:
        assert strengths(turned(sample, symmetry)) == strengths(sample)
    assert strengths([swap_colours(int(each)) for each in sample], side=1) == strengths(sample)
