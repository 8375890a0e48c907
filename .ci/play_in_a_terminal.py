"""Play a move in the installed app and in its console, and see that each autosaves it.

It uses only the standard library, so that it adds nothing to the install that it checks.
"""

import os
import select
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from pathlib import Path

PATIENCE = 60  # seconds; only a hang takes this long


def check(words: list[str], steps: list[tuple[str, str]], home: Path) -> None:
    """Each step is keys to type and text to wait for. One of them plays Black at A19."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    variables = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "XDG_STATE_HOME": str(home)}
    child = subprocess.Popen(
        ["goterm", *words], stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | variables
    )
    received = bytearray()

    def wait_for(what: str, has_come: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not has_come():
            if select.select([ours], [], [], 0.1)[0]:
                received.extend(os.read(ours, 1 << 16))
            elif child.poll() is not None or time.monotonic() > deadline:
                last = received[-2000:].decode(errors="replace")
                sys.exit(f"{last}\ngoterm {words[0]}: {what} never came")

    try:
        for keys, text in steps:
            received.clear()
            os.write(ours, keys.encode())
            wait_for(repr(text), lambda text=text: text.encode() in received)
        wait_for("the autosave", lambda: any("B[aa]" in f.read_text() for f in home.rglob("*.sgf")))
    finally:
        child.terminate()
        os.close(ours)
        child.wait()


APP = [("", "Two players"), (":A19\r", "A19"), ("\x10countli", "countlib")]
CONSOLE = [("", "Black>"), ("play black A19\r", "White>")]

with tempfile.TemporaryDirectory() as folder:
    check(["play", "--opponent", "human"], APP, Path(folder, "app"))
    check(["console"], CONSOLE, Path(folder, "console"))
