"""The games that autosave has kept. Each is NAME.sgf, with NAME.json about it.

A running copy of goterm holds NAME.lock, which the system frees however that copy ends.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from goterm.basics.errors import GotermError
from goterm.basics.text import one_line
from goterm.game.files import read_bytes
from goterm.session.config import state_directory

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1
MOST_UNSAVED = 100
MOST_SAVED = 5  # of games that are also in a file of the user's


@dataclass(frozen=True, slots=True)
class Recovery:
    record: Path
    description: str
    saved_at: datetime
    unsaved: bool  # it has changes that are in no file of the user's
    interrupted: bool  # goterm ended without closing it
    facts: dict[str, Any]

    def __str__(self) -> str:
        state = ", interrupted" if self.interrupted else ", not saved" * self.unsaved
        return f"{self.description} ({self.saved_at:%Y-%m-%d %H:%M}{state})"


def autosave_folder() -> Path:
    return state_directory() / "autosave"


def claim(record: Path) -> "BaseFileLock":
    """Lock a kept game for this process. Raises OSError if that fails, or another has it."""
    from filelock import FileLock

    lock = FileLock(record.with_suffix(".lock"), blocking=False, thread_local=False)
    lock.acquire()
    return lock


def recoverable() -> list[Recovery]:
    """The kept games that no running goterm has open, the newest first."""
    found = []
    with suppress(OSError):
        for record in autosave_folder().glob("*.sgf"):
            with suppress(OSError):
                if not _is_open(record):
                    found.append(_read(record))
    return sorted(found, key=lambda recovery: recovery.saved_at, reverse=True)


def discard(recovery: Recovery) -> None:
    with suppress(OSError):
        lock = claim(recovery.record)
        for suffix in (".sgf", ".json", ".lock"):
            recovery.record.with_suffix(suffix).unlink(missing_ok=True)
        lock.release()


def prune() -> None:
    kept = recoverable()
    for unsaved, most in ((True, MOST_UNSAVED), (False, MOST_SAVED)):
        for old in [each for each in kept if each.unsaved is unsaved][most:]:
            discard(old)


def _is_open(record: Path) -> bool:
    try:
        claim(record).release()
    except TimeoutError:
        return True
    except OSError:
        pass  # a full disk has no room for a lock, and that is when the game is wanted
    return False


def _read(record: Path) -> Recovery:
    """The record is enough by itself, if the facts are missing, damaged or of another version."""
    try:
        facts = json.loads(read_bytes(record.with_suffix(".json")))
        if facts["version"] == VERSION:
            return Recovery(
                record,
                one_line(facts["description"]),
                datetime.fromtimestamp(facts["time"]),
                bool(facts["unsaved"]),
                bool(facts["open"] and facts["unsaved"]),
                facts,
            )
    except (GotermError, ValueError, TypeError, KeyError, OverflowError):
        pass
    return Recovery(
        record, "a game", datetime.fromtimestamp(record.stat().st_mtime), True, True, {}
    )
