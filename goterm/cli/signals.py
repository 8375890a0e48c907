"""Ending cleanly on Ctrl-C, a hang-up or `kill`."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

SIGNAL_EXIT = 128  # shells report death by signal N as this plus N
_ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def stop_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """Turn those signals into exceptions, so that files and the terminal are put in order.

    `stop` is called first, or the unwinding would wait for the engine's threads.
    """

    def end(number: int, frame: FrameType | None) -> None:
        stop()
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(SIGNAL_EXIT + number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    heeded = [each for each in _ENDINGS if signal.getsignal(each) != signal.SIG_IGN]  # nohup
    earlier = {each: signal.signal(each, end) for each in heeded if in_main_thread}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
