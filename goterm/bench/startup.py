"""How long a new goterm takes to answer, with and without compiled kernels."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from goterm.bench.figure import Figure
from goterm.jit.cache import SOURCE_ROOT

RUNS = {  # the arguments, and the standard input
    "gtp: name": ("gtp", "name\n"),
    "gtp: first static_safety E2": ("gtp", "loadsgf sample_games/endgame.sgf\nstatic_safety E2\n"),
    "gtp: first move at level 3": ("gtp --level 3", "genmove black\n"),
    "warmup: the whole engine": ("warmup", ""),
}


def figures() -> Iterator[Figure]:
    for name, run in RUNS.items():
        with tempfile.TemporaryDirectory() as empty:
            yield Figure(f"{name}, cold cache", _seconds(*run, GOTERM_CACHE=empty), "s")
        yield Figure(f"{name}, warm cache", _seconds(*run), "s")


def _seconds(arguments: str, script: str, **variables: str) -> float:
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "goterm", *arguments.split()],
        input=script.encode(),
        env=os.environ | {"PYTHONPATH": str(SOURCE_ROOT)} | variables,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - began
