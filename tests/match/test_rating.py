import math

import pytest

from goterm.match.rating import Rating, elo


def test_the_interval_is_wilsons():
    rating = Rating.of(81, 263)
    assert (rating.low, rating.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_clean_sweep_has_only_a_lower_bound():
    rating = Rating.of(10, 10)
    assert rating.low == pytest.approx(0.7225, abs=1e-4)
    assert elo(rating.high) == math.inf


def test_ten_to_one_is_400_elo():
    assert [elo(10 / 11), elo(0.5), elo(1 / 11)] == pytest.approx([400, 0, -400])
