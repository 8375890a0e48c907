"""The fuzzer's starting inputs, and everything that it has found."""

from pathlib import Path

import pytest

from fuzz.targets import TARGETS

SEEDS = Path(__file__).parent.parent / "fuzz" / "seeds"


@pytest.mark.parametrize(
    "seed", sorted(SEEDS.glob("*/*")), ids=lambda path: f"{path.parent.name}-{path.name}"
)
def test_the_parser_keeps_its_promises(seed):
    TARGETS[seed.parent.name](seed.read_bytes())
