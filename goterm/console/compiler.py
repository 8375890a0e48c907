"""Compiling the engine in the background of a first run."""

import threading

from goterm.basics.errors import GotermError
from goterm.jit.compiler import COMPILER


class BackgroundCompiler:
    """`status` is a line of progress, and is empty when the engine is ready."""

    def __init__(self) -> None:
        self.status = ""
        self._steps = COMPILER.compile_engine()

    def start(self) -> None:
        if progress := next(self._steps, None):
            self.status = str(progress)
            threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        try:
            for progress in self._steps:
                self.status = str(progress)
            self.status = ""
        except GotermError as error:
            self.status = str(error)
