"""The threads that keep slow work off the interface."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from goterm.basics.errors import GotermError, StoppedError
from goterm.basics.platform import lower_thread_priority
from goterm.basics.search import Control
from goterm.jit.compiler import COMPILER, Progress

Post = Callable[[Callable[[], object]], object]
"""Calls a function on the interface's thread, soon. Any thread may use it."""

POLL = 0.05  # seconds between looks at the stop flag, while waiting for the compiler


@dataclass(eq=False)
class Job:
    work: Callable[[Control], object]
    label: str = ""  # what the status line says while it runs
    needs: str = ""  # the package of kernels to wait for
    gives_way: bool = False  # whether the next job stops it
    control: Control = field(default_factory=Control)


class Compiler:
    """Follows the compiling of the kernels, on a first run."""

    def __init__(self) -> None:
        self.progress: Progress | None = None  # None unless it is compiling
        self._started = False
        self._changed = threading.Condition()

    def run(self, control: Control, report: Callable[[], object]) -> None:
        try:
            for progress in COMPILER.compile_engine():
                control.check()
                if progress != self.progress:
                    self._publish(progress)
                    report()
        finally:
            self._publish(None)

    def is_ready(self, package: str) -> bool:
        progress = self.progress
        return not package or (self._started and (not progress or progress.is_ready(package)))

    def wait(self, package: str, control: Control) -> None:
        """Raises StoppedError."""
        with self._changed:
            while not self.is_ready(package):
                control.check()
                COMPILER.hurry(package)
                self._changed.wait(POLL)

    def _publish(self, progress: Progress | None) -> None:
        with self._changed:
            self.progress, self._started = progress, True
            self._changed.notify_all()


class Worker:
    """Runs jobs one at a time, in order. Its methods are for the interface's thread."""

    def __init__(
        self,
        compiler: Compiler,
        post: Post,
        finished: Callable[["Worker", Exception | None], object],
    ) -> None:
        self._compiler, self._post, self._finished = compiler, post, finished
        self._jobs: deque[Job] = deque()
        self._thread: threading.Thread | None = None

    @property
    def job(self) -> Job | None:
        """The one that is running."""
        return self._jobs[0] if self._jobs else None

    def add(self, job: Job) -> None:
        for earlier in self._jobs:
            if earlier.gives_way:
                earlier.control.stop.set()
        self._jobs.append(job)
        if len(self._jobs) == 1:
            self._start()

    def replace(self, job: Job) -> None:
        self.stop()
        self.add(job)

    def stop(self) -> None:
        """Stop the running job, and drop those that wait."""
        while len(self._jobs) > 1:
            self._jobs.pop()
        if self.job:
            self.job.control.stop.set()

    def drop_uncompiled(self) -> None:
        """Give up each job that would wait for the compiler, running or not."""
        for job in list(self._jobs):
            if not self._compiler.is_ready(job.needs):
                job.control.stop.set()
                if job is not self.job:
                    self._jobs.remove(job)

    def join(self, seconds: float) -> None:
        if self._thread:
            self._thread.join(seconds)

    def _start(self) -> None:
        self._thread = threading.Thread(target=self._run, args=(self._jobs[0],), daemon=True)
        self._thread.start()

    def _run(self, job: Job) -> None:
        failure = None
        try:
            lower_thread_priority()  # so that keys stay quick; search threads inherit it
            self._compiler.wait(job.needs, job.control)
            job.work(job.control)
        except Exception as error:  # a fault in the engine must not cost the user the game
            failure = error
        self._post(lambda: self._end(failure))

    def _end(self, failure: Exception | None) -> None:
        self._jobs.popleft()
        if self._jobs:
            self._start()
        self._finished(self, failure)


def explain(failure: Exception) -> str:
    """One line for the user."""
    if isinstance(failure, StoppedError):
        return "Stopped."
    if isinstance(failure, GotermError):
        return str(failure)
    return f"internal error: {type(failure).__name__}: {failure}"
