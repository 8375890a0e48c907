"""Ending cleanly on Ctrl-C, a hang-up or `kill`."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import NoReturn

from goterm.basics.platform import ending_signals

SIGNAL_EXIT = 128  # shells report death by signal N as this plus N
_SHOW_CURSOR = b"\x1b[?25h\n"


class Ended(SystemExit):
    """Raised in the main thread by a hang-up or `kill`."""

    def __init__(self, number: int) -> None:
        self.status = SIGNAL_EXIT + number
        super().__init__(self.status)


@contextmanager
def stop_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Turn those signals into exceptions, so that files and the terminal are put in order.

    `stop` is called first, or the unwinding would wait for the engine's threads.
    """

    def end(number: int, frame: FrameType | None) -> None:
        stop()
        # Python drops an exception that lands in a finaliser.
        sys.unraisablehook = lambda lost: _abandon(SIGNAL_EXIT + number)
        raise KeyboardInterrupt if number == signal.SIGINT else Ended(number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    earlier = {each: signal.signal(each, end) for each in ending_signals() if in_main_thread}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def exit_now(status: int) -> NoReturn:
    """Skip Python's shutdown, which waits for threads."""
    with suppress(OSError, RuntimeError, ValueError):
        sys.stdout.flush()
    os._exit(status)


def _abandon(status: int) -> NoReturn:
    with suppress(OSError):
        if os.isatty(2):
            os.write(2, _SHOW_CURSOR)  # a progress bar may have hidden it
    exit_now(status)
