"""Compile every kernel ahead of its first use. Importing this needs no numba."""

import contextlib
import importlib
import os
import re
import subprocess
import sys
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from goterm.basics.errors import GotermError
from goterm.jit.folders import SOURCE_ROOT, folder_for, remove_stale

FIRST_NEEDED = ("board", "solver", "network", "tactics", "dragons", "playout", "scoring", "player")
_KERNEL = re.compile(r"^@kernel\b.*\ndef (\w+)", re.MULTILINE)
_COMPLETE = "complete"


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int
    waiting: frozenset[str]  # the packages that are not ready yet

    def is_ready(self, package: str) -> bool:
        return package not in self.waiting


def uncompiled() -> list[tuple[Path, str]]:
    """The source file and name of each kernel that the cache lacks, the first needed first."""
    return [
        (source, name)
        for source, names in _kernels().items()
        if not ((folder := folder_for(source)) and (folder / _COMPLETE).exists())
        for name in names
    ]


def compile_here() -> Iterator[Progress]:
    """Compile what is missing, in this process. Yields nothing when the cache is warm."""
    kernels = uncompiled()
    for done, (source, name) in enumerate(kernels):
        yield _progress(kernels, done)
        module = ".".join(source.relative_to(SOURCE_ROOT).with_suffix("").parts)
        getattr(importlib.import_module(module), name).compile()
        last_in_file = done + 1 == len(kernels) or kernels[done + 1][0] != source
        if last_in_file and (folder := folder_for(source)):
            with contextlib.suppress(OSError):
                (folder / _COMPLETE).touch()
    if kernels:
        with contextlib.suppress(OSError):
            remove_stale(map(folder_for, _kernels()))
        yield _progress(kernels, len(kernels))


def compile_in_subprocess() -> Generator[Progress, None, None]:
    """Compile what is missing in a child, since the compiler would hold this process's GIL.

    Yields nothing when the cache is warm. The child ends when the generator is closed, or soon
    after this process does. Raises GotermError if it fails.
    """
    kernels = uncompiled()
    if not kernels:
        return
    yield _progress(kernels, 0)
    path = os.pathsep.join(filter(None, (str(SOURCE_ROOT), os.environ.get("PYTHONPATH"))))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env={**os.environ, "PYTHONPATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,  # Ctrl-C is meant for a search, not for the compiler
    ) as child:
        try:
            for left in child.stdout or ():
                yield _progress(kernels, max(0, len(kernels) - int(left)))
            if child.wait():
                raise GotermError("the engine failed to compile: `goterm warmup` shows why")
        finally:
            child.kill()
    yield _progress(kernels, len(kernels))


def _kernels() -> dict[Path, list[str]]:
    def urgency(source: Path) -> tuple[int, Path]:
        package = _package(source)
        return FIRST_NEEDED.index(package) if package in FIRST_NEEDED else len(FIRST_NEEDED), source

    sources = sorted(SOURCE_ROOT.glob("goterm/**/*.py"), key=urgency)
    found = {source: _KERNEL.findall(source.read_text("utf-8")) for source in sources}
    return {source: names for source, names in found.items() if names}


def _package(source: Path) -> str:
    return source.relative_to(SOURCE_ROOT).parts[2]


def _progress(kernels: list[tuple[Path, str]], done: int) -> Progress:
    waiting = frozenset(_package(source) for source, _ in kernels[done:])
    return Progress(done, len(kernels), waiting)


if __name__ == "__main__":
    for progress in compile_here():
        print(progress.total - progress.done, flush=True)
