import random

import numpy as np
import pytest
from click.testing import CliRunner

from goterm.basics.colour import Colour
from goterm.basics.vertex import Move
from goterm.cli import compare_cuts
from goterm.training.cut_study import FIRST_MOVE, Sample, rank_correlation, report, samples_of
from goterm.training.games import Recorded
from tests.diagrams import diagram


def test_rank_correlation_shares_out_ties():
    assert rank_correlation([1, 2, 3], [10, 100, 1000]) == pytest.approx(1)
    assert rank_correlation([0, 0, 1, 1], [4, 3, 2, 1]) == pytest.approx(-2 / 5**0.5)
    assert rank_correlation([1, 1], [1, 2]) == 0


def test_the_swing_leaves_out_the_strings_own_points():
    start = diagram("X O .\n. X .", 5)
    waiting = [Move(Colour(1 + turn % 2), None) for turn in range(FIRST_MOVE + 1)]

    def referee(position):
        """Black owns all while its corner stone stands, and White all when it has gone."""
        return np.full(25, 1.0 if position.points[20] else -1.0)

    samples = samples_of(Recorded(start, waiting), referee, random.Random(1))
    assert {(sample.liberties, sample.swing) for sample in samples} >= {(1, 2 * (25 - 2))}


def test_the_report_names_the_measure_that_follows_the_swing():
    games = [[Sample({"good": n, "bad": n % 2}, 1, float(n))] for n in range(30)]
    good, bad = (line.split(" | ") for line in list(report(games))[3:5])
    assert (good[2], good[3], bad[3]) == ("1.00", "100%", "0%")


def test_games_that_are_too_short_are_refused_in_words():
    result = CliRunner().invoke(compare_cuts.command, ["sample_games/ladder.sgf", "--size", "9"])
    assert "short of liberties" in str(result.exception)
