"""All that differs between Linux, macOS and Windows. CI type-checks it for each of them."""

import ctypes
import getpass
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

NICENESS = 10
_M_ARENA_MAX = -8  # from glibc's malloc.h


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def lower_thread_priority() -> None:
    """Only Linux can do it for one thread. Elsewhere, `nice` would slow the whole process."""
    if sys.platform == "linux":
        os.nice(NICENESS)


def spare_address_space() -> None:
    """Under `ulimit -v`, keep libraries from reserving what they will not use: glibc takes 64 MB
    for each thread, and numpy's OpenBLAS 40 MB for each core. Call it before numpy is imported."""
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            with suppress(AttributeError):  # musl has no mallopt, and needs none
                ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def user_id() -> str:
    """Tells this user from the machine's others, in the name of a folder."""
    if sys.platform == "win32":
        return getpass.getuser()
    return str(os.getuid())


def is_own_folder(folder: Path) -> bool:
    """Whether this user owns it. A link is judged, and not its target. Raises OSError."""
    if sys.platform == "win32":
        return True  # stat gives no owner, but each user has a private cache and temporary folder
    return folder.lstat().st_uid == os.getuid()


def split_words(line: str) -> list[str]:
    """Split at spaces outside quotes, as a shell would. Raises ValueError."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash separates folders
    return list(lexer)


def detached() -> dict[str, Any]:
    """Keyword arguments for Popen, which keep the terminal's Ctrl-C from reaching the child."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def kill_with_children(process: subprocess.Popen[Any]) -> None:
    """Kill a process that was started with `detached()`, and those that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    with suppress(OSError):
        process.kill()


def ending_signals() -> list[signal.Signals]:
    """The signals that ask a program to end, less any that it was told to ignore, as by nohup."""
    if sys.platform == "win32":
        endings = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
    else:
        endings = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    return [ending for ending in endings if signal.getsignal(ending) != signal.SIG_IGN]


def call_on_signal(loop: "AbstractEventLoop", number: int, call: Callable[[], object]) -> None:
    """Have the event loop make this call whenever the signal comes."""
    if sys.platform == "win32":  # whose event loops have no add_signal_handler
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(call))
    else:
        loop.add_signal_handler(number, call)
