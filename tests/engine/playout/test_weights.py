from dataclasses import replace

import numpy as np
import pytest

from goterm.basics.errors import GotermError
from goterm.engine.playout.weights import SHIPPED, load_policy, load_weights


def test_a_users_own_weights_replace_the_shipped_ones(tmp_path):
    shipped, path = load_weights(SHIPPED), tmp_path / "own.npz"
    path.write_bytes(replace(shipped, self_atari=np.zeros_like(shipped.self_atari)).to_bytes())
    assert load_policy().self_atari.any()
    assert not load_policy(path).self_atari.any()


def test_a_written_file_has_the_keys_of_version_1(tmp_path):
    (path := tmp_path / "own.npz").write_bytes(load_weights(SHIPPED).to_bytes())
    with np.load(path) as written, np.load(SHIPPED) as shipped:
        assert sorted(written) == sorted(shipped)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"patterns_version": 2}, "version 2, not 1"),
        ({"patterns_version": "one"}, "not written by goterm train"),
        ({"urge": np.zeros(3, np.int8)}, "urge strengths do not fit"),
        ({"urge": np.array([object()])}, "not written by goterm train"),
        ({"classes": np.array([-1], np.int32)}, "classes are not diamonds"),
        ({"padding": np.zeros(40 << 20, np.int8)}, "too large"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, changes, cause):
    path = tmp_path / "own.npz"
    with np.load(SHIPPED) as shipped:
        np.savez(path, **{**shipped, **changes})
    with pytest.raises(GotermError, match=cause):
        load_policy(path)


@pytest.mark.parametrize("data", [b"", b"(;GM[1])", SHIPPED.read_bytes()[:5000]], ids=len)
def test_another_kind_of_file_is_refused(tmp_path, data):
    (path := tmp_path / "own.npz").write_bytes(data)
    with pytest.raises(GotermError, match="not written by goterm train"):
        load_policy(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(GotermError, match=r"cannot read .*gone\.npz"):
        load_policy(tmp_path / "gone.npz")
