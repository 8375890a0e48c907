"""Talking GTP to another program, which may die, hang or answer nonsense at any time."""

import contextlib
import os
import re
import selectors
import shlex
import signal
import subprocess
import threading
import time
from pathlib import Path
from typing import Self

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError, StoppedError
from goterm.basics.text import printable
from goterm.basics.vertex import Move, Vertex

DEFAULT_TIMEOUT = 300.0  # seconds for one reply
POLL_SECONDS = 0.05
QUIT_SECONDS = 1.0
LONGEST_REPLY = 1 << 20  # bytes
QUOTED_LENGTH = 120

# Engines print banners and diagnostics round their replies; only "=" or "?" starts one.
REPLY = re.compile(rb"^([=?])[0-9]*(?=\s)(.*?)\n\n", re.MULTILINE | re.DOTALL)


class EngineError(GotermError):
    """An outside engine died, hung or broke the protocol."""


class RefusalError(EngineError):
    """It answered with a failure, and is still running."""


def split_command(command_line: str) -> list[str]:
    """Split as a shell would, without running one. Raises GotermError."""
    try:
        words = shlex.split(command_line)
    except ValueError as error:
        raise GotermError(f"invalid engine command {command_line!r}: {error}") from None
    if not words or "\0" in command_line:
        raise GotermError(f"invalid engine command: {command_line!r} names no program")
    return [os.path.expanduser(word) for word in words]  # noqa: PTH111 - Path would drop "./"


class GtpClient:
    """A running engine. After any EngineError but a refusal, it is closed."""

    def __init__(self, command_line: str, timeout: float = DEFAULT_TIMEOUT) -> None:
        """Raises EngineError if the program cannot be started."""
        words = split_command(command_line)
        self.name = printable(Path(words[0]).name)
        self.timeout = timeout
        pipe = subprocess.PIPE
        try:
            # A session of its own keeps it off our terminal, and lets us end its children too.
            self._process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except OSError as error:
            raise EngineError(f"cannot start {words[0]!r}: {error.strerror}") from None
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._input = self._process.stdin
        self._outputs = selectors.DefaultSelector()
        self._replies, self._complaints = bytearray(), bytearray()
        self._outputs.register(self._process.stdout, selectors.EVENT_READ, self._replies)
        self._outputs.register(self._process.stderr, selectors.EVENT_READ, self._complaints)
        os.set_blocking(self._input.fileno(), False)  # it may never read
        self.closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, command: str, stop: threading.Event | None = None) -> str:
        """The reply's text. Raises EngineError, or StoppedError once `stop` is set."""
        if self.closed:
            raise EngineError(f"{self.name} is not running")
        try:
            with contextlib.suppress(BrokenPipeError):  # reading will tell how it died
                self._input.write(f"{command}\n".encode())
            sign, text = self._read_reply(command.split()[0], stop)
        except BaseException:
            self._kill()
            raise
        if sign == b"?":
            raise RefusalError(f"{self.name} refused {command!r}: {_quoted(text)}")
        return printable(text).strip()

    def ask(self, command: str, stop: threading.Event | None = None) -> str | None:
        """Send a command that the engine need not know. None if it refuses."""
        try:
            return self.send(command, stop)
        except RefusalError:
            return None

    def introduce(self, stop: threading.Event | None = None) -> None:
        """From now on, call the engine what it calls itself."""
        words = [self.ask("name", stop) or self.name, self.ask("version", stop) or ""]
        self.name = _quoted(" ".join(words))

    def play(self, move: Move, stop: threading.Event | None = None) -> None:
        self.send(f"play {move.colour.letter} {move.vertex or 'pass'}", stop)

    def genmove(
        self, colour: Colour, size: int, stop: threading.Event | None = None
    ) -> Move | None:
        """The engine's move, or None if it resigns. Raises EngineError."""
        reply = self.send(f"genmove {colour.letter}", stop)
        if reply.lower() == "resign":
            return None
        try:
            return Move(colour, None if reply.lower() == "pass" else Vertex.parse(reply, size))
        except GotermError:
            raise EngineError(f"{self.name} answered {_quoted(reply)!r}, not a move") from None

    def close(self) -> None:
        """Ask it to quit, and make sure that it has."""
        if not self.closed:
            self.timeout = QUIT_SECONDS
            with contextlib.suppress(EngineError, subprocess.TimeoutExpired):
                self.send("quit")
                self._input.close()
                self._process.wait(QUIT_SECONDS)
            self._kill()

    def _read_reply(self, command: str, stop: threading.Event | None) -> tuple[bytes, str]:
        deadline = time.monotonic() + self.timeout
        while not (reply := b"\n\n" in self._replies and REPLY.search(self._replies)):
            if stop and stop.is_set():
                raise StoppedError
            if time.monotonic() > deadline:
                raise EngineError(f"{self.name} hung: no reply to {command} in {self.timeout:g} s")
            if len(self._replies) > LONGEST_REPLY:
                raise EngineError(f"{self.name} sent an endless reply to {command}")
            if not self._receive():
                raise EngineError(f"{self.name} died during {command}{self._last_words()}")
        sign, text, end = bytes(reply[1]), reply[2].decode(errors="replace"), reply.end()
        del self._replies[:end]
        return sign, text

    def _receive(self) -> bool:
        """Wait a moment for output. False if there will never be any more."""
        ready = self._outputs.select(POLL_SECONDS)
        for source, _ in ready:
            if chunk := os.read(source.fd, 1 << 16):
                source.data.extend(chunk.replace(b"\r", b""))
            else:
                self._outputs.unregister(source.fileobj)
        del self._complaints[: -8 * QUOTED_LENGTH]
        return bool(ready) or self._process.poll() is None

    def _last_words(self) -> str:
        lines = self._complaints.decode(errors="replace").strip().splitlines()
        return f" (exit status {self._process.returncode})" + "".join(
            f": {_quoted(line)}" for line in lines[-1:]
        )

    def _kill(self) -> None:
        if self.closed:
            return
        self.closed = True
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._outputs.close()
        with self._process:  # closes the pipes and collects the exit status
            pass


def _quoted(text: str) -> str:
    return printable(" ".join(text.split()))[:QUOTED_LENGTH]
