"""GTP on the standard streams."""

import os
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress

from goterm.game.limits import MAX_LINE_LENGTH
from goterm.gtp.server import Server
from goterm.session.session import Session

_CHUNK = 65536
_MOST_LINE_BYTES = 4 * MAX_LINE_LENGTH + 1024  # still over the limit once it is decoded


def serve_streams(session: Session, descriptor: int = 0) -> None:
    """Read commands from a file descriptor. Nothing but replies reaches standard output."""
    replies = sys.stdout.buffer

    def write(text: str) -> None:
        replies.write(text.encode())
        replies.flush()

    with redirect_stdout(sys.stderr):
        Server(session, write).serve(read_lines(descriptor))


def read_lines(descriptor: int) -> Iterator[str]:
    """Lines, with any that is far too long cut short.

    It avoids sys.stdin, whose lock a blocked thread would hold while Python shuts down.
    """
    pending = b""
    with suppress(OSError):  # a terminal that has hung up is an end of input too
        while chunk := os.read(descriptor, _CHUNK):
            *lines, pending = (pending + chunk).split(b"\n")
            yield from map(os.fsdecode, lines)
            pending = pending[:_MOST_LINE_BYTES]
    yield os.fsdecode(pending)
