"""Compiling the engine in the background of a first run."""

import threading
from contextlib import closing

from goterm.basics.errors import GotermError
from goterm.jit.warmup import compile_in_subprocess

BAR_WIDTH = 20


class BackgroundCompiler:
    """`status` is a line of progress, and is empty when the engine is ready."""

    def __init__(self) -> None:
        self.status = ""
        self._steps = compile_in_subprocess()

    def start(self) -> None:
        if next(self._steps, None):
            self.status = "compiling the engine"
            threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        try:
            with closing(self._steps):
                for progress in self._steps:
                    bar = "#" * (BAR_WIDTH * progress.done // progress.total)
                    count = f"{progress.done}/{progress.total}"
                    self.status = f"compiling the engine [{bar:{BAR_WIDTH}}] {count}"
            self.status = ""
        except GotermError as error:
            self.status = str(error)
