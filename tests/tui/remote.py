"""The real program in a pseudo-terminal, seen through a terminal emulator."""

import shlex
import time
from contextlib import contextmanager, suppress

import pexpect
import pyte

from tests import programs


def environment(**changes):
    unset = ("NO_COLOR", "COLORFGBG", "LC_CTYPE", "COLUMNS", "LINES")
    inherited = {name: value for name, value in programs.environment().items() if name not in unset}
    terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    return inherited | terminal | changes


class Terminal:
    def __init__(self, words, size, env):
        self.child = pexpect.spawn(shlex.join(map(str, words)), dimensions=size[::-1], env=env)
        self.child.delaybeforesend = None
        self.emulator = pyte.Screen(*size)
        self.received = b""
        self._stream = pyte.ByteStream(self.emulator)

    @property
    def screen(self):
        return "\n".join(self.emulator.display)

    def type(self, keys, until):
        self.child.send(keys)
        self.wait_for(until)

    def wait_for(self, text):
        deadline = time.monotonic() + programs.PATIENCE
        while text not in self.screen:
            assert time.monotonic() < deadline, f"{text!r} never came:\n{self.screen}"
            assert self.read(1) is not None, f"it ended before {text!r}:\n{self.screen}"

    def read(self, seconds):
        """The bytes that come within so long, or None at the end."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return b""
        except pexpect.EOF:
            return None
        self.received += data
        self._stream.feed(data)
        return data

    def wait_for_exit(self):
        deadline = time.monotonic() + programs.PATIENCE
        while self.read(1) is not None:
            assert time.monotonic() < deadline, f"it never ended:\n{self.screen}"
        return self.child.wait()


@contextmanager
def terminal(*words, size=(80, 24), **env):
    opened = Terminal(words, size, environment(**env))
    try:
        yield opened
    finally:
        with suppress(pexpect.ExceptionPexpect):
            opened.child.close(force=True)


def wait_until(condition):
    deadline = time.monotonic() + programs.PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
