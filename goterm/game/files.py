"""Reading and writing users' files, with failures put in words."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from goterm.basics.errors import GotermError
from goterm.game.limits import MAX_FILE_BYTES

_PACKAGE = Path(__file__).parent.parent
SAMPLES = "sample_games"


def samples_folder() -> Path:
    """The sample games, which are inside an installed package and beside a checkout's."""
    inside = _PACKAGE / SAMPLES
    return inside if inside.is_dir() else _PACKAGE.parent / SAMPLES


def expand(path: str | Path) -> Path:
    """The path with `~` expanded. Unlike Path.expanduser, it leaves an unknown `~name` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def locate(path: str | Path) -> Path:
    """The file that a user means by `path`: `sample_games/NAME` works from any directory."""
    path = expand(path)
    if path.parent == Path(SAMPLES) and not exists(path):
        return samples_folder() / path.name
    return path


def exists(path: Path) -> bool:
    """Like Path.exists, but an impossible name is no error."""
    return os.path.exists(path)  # noqa: PTH110


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's contents. Raises GotermError if it is unreadable, or over `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise GotermError(f"cannot load file: {path}: {_cause(error)}") from None
    if len(data) > limit:
        raise GotermError(f"cannot load file: {path}: it is over the limit of {limit >> 20} MB")
    return data


def write_atomically(path: Path, data: bytes | str) -> None:
    """Replace the file in one step, so a crash or a full disk leaves the old one whole.

    Text is written as UTF-8. Raises GotermError.
    """
    data = data.encode(errors="replace") if isinstance(data, str) else data
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        raise GotermError(f"cannot write file: {path}: {_cause(error)}") from None


def make_folder(path: Path) -> None:
    """It may exist already. Raises GotermError."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise GotermError(f"cannot write file: {path}: {_cause(error)}") from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    draft = path.with_name(f".goterm-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
