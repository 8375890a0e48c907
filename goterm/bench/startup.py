"""How long a new `goterm gtp` takes to answer, with and without compiled kernels."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from goterm.bench.figure import Figure
from goterm.jit.folders import SOURCE_ROOT

SCRIPTS = {
    "name": "name\n",
    "first static_safety E2": "loadsgf sample_games/endgame.sgf\nstatic_safety E2\n",
}


def figures() -> Iterator[Figure]:
    for name, script in SCRIPTS.items():
        with tempfile.TemporaryDirectory() as empty:
            yield Figure(f"gtp: {name}, cold cache", _seconds(script, GOTERM_CACHE=empty), "s")
        yield Figure(f"gtp: {name}, warm cache", _seconds(script), "s")


def _seconds(script: str, **variables: str) -> float:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "goterm", "gtp"],
        input=script.encode(),
        env=os.environ | {"PYTHONPATH": str(SOURCE_ROOT)} | variables,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - began
