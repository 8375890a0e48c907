"""Another program, whose pipes never block us. Threads serve them, as Windows cannot poll one."""

import queue
import subprocess
import threading
from contextlib import suppress
from typing import IO

from goterm.basics.platform import detached, kill_with_children

POLL_SECONDS = 0.05
LAST_OUTPUT_SECONDS = 0.25  # for what a dead program wrote to come through
CHUNK_BYTES = 1 << 16
CHUNKS_AHEAD = 16  # with so many unread, a program that floods us has to wait
KEPT_ERROR_BYTES = 1000


class ChildProcess:
    def __init__(self, words: list[str]) -> None:
        """Raises OSError if the program cannot be started."""
        pipe = subprocess.PIPE
        self._process = process = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, **detached()
        )
        self.output = bytearray()  # `receive` adds to it, and the caller removes what it has read
        self.errors = bytearray()  # the end of its standard error
        self.killed = False
        self._to_write: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._arrived: queue.Queue[tuple[bytearray, bytes]] = queue.Queue(CHUNKS_AHEAD)
        threading.Thread(target=self._write, args=(process.stdin,), daemon=True).start()
        for source in ((process.stdout, self.output), (process.stderr, self.errors)):
            threading.Thread(target=self._read, args=source, daemon=True).start()

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def send_line(self, line: str) -> None:
        self._to_write.put(f"{line}\n".encode())

    def receive(self) -> bool:
        """Wait a moment for output. False if there will never be any more."""
        alive = self.exit_status is None
        try:
            buffer, chunk = self._arrived.get(True, POLL_SECONDS if alive else LAST_OUTPUT_SECONDS)
        except queue.Empty:
            return alive
        buffer.extend(chunk.replace(b"\r", b""))
        del self.errors[:-KEPT_ERROR_BYTES]
        return True

    def wait(self, seconds: float) -> None:
        """Close its input, and give it so long to end."""
        self._to_write.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def kill(self) -> None:
        """End it, and any programs that it started."""
        if not self.killed:
            self.killed = True
            kill_with_children(self._process)
            self._to_write.put(b"")
            self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # if it has died, `receive` will say so
            while data := self._to_write.get():
                pipe.write(data)

    def _read(self, pipe: IO[bytes], buffer: bytearray) -> None:
        with suppress(OSError), pipe:
            while not self.killed and (chunk := pipe.read(CHUNK_BYTES)):
                while not self.killed:
                    with suppress(queue.Full):
                        self._arrived.put((buffer, chunk), timeout=POLL_SECONDS)
                        break
