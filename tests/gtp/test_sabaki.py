"""A whole game between two copies of goterm, run by a controller that we did not write."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.programs import GOTERM, PATIENCE, environment

FOLDER = Path(__file__).parent / "sabaki"
INSTALL = "npm install --no-package-lock --prefix tests/gtp/sabaki"


@pytest.mark.skipif(
    not (shutil.which("node") and (FOLDER / "node_modules").is_dir()),
    reason=f"it needs Node, and: {INSTALL}",
)
def test_sabakis_controller_runs_a_whole_game():
    flags = "--mode gtp --quiet --chinese-rules --never-resign --level 2 --threads 1 --seed 1"
    run = subprocess.run(
        ["node", FOLDER / "match.js", *GOTERM, *flags.split()],
        capture_output=True,
        text=True,
        env=environment(),
        timeout=PATIENCE,
    )
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert re.match(r"info move \w+ visits \d+ winrate \d+ .* pv \w+", report["analysis"])
    assert len(report["moves"]) > 20
    assert report["moves"][-2:] == ["pass", "pass"]
    black, white = report["endings"]
    assert black == white
    assert re.fullmatch(r"[BW]\+\d+\.5", black["score"])
