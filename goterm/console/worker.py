"""Running a command off the main thread, where Ctrl-C can reach it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from goterm.basics.search import Control
from goterm.commands.registry import Call, Reply
from goterm.session.session import Session

TICK_SECONDS = 0.25


class Job:
    def __init__(self, session: Session, call: Call) -> None:
        self.control = Control()
        self._outcome: Future[Reply] = Future()
        session.activity = ""
        threading.Thread(target=self._run, args=(session, call), daemon=True).start()

    def wait(self, tick: Callable[[], None]) -> Reply:
        """The reply, or what the command raised. Calls `tick` while it waits."""
        while True:
            try:
                self._outcome.exception(TICK_SECONDS)
            except TimeoutError:
                tick()
            else:
                return self._outcome.result()

    def _run(self, session: Session, call: Call) -> None:
        try:
            self._outcome.set_result(call.run(session, self.control))
        except BaseException as error:
            self._outcome.set_exception(error)
