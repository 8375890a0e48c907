"""Opening the NumPy archives in which weights and labels are stored."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from goterm.basics.errors import GotermError

# numpy and zipfile have no one exception for a file that is not what it should be.
_MALFORMED = (
    *(ValueError, LookupError, TypeError, EOFError, RuntimeError),
    *(zipfile.BadZipFile, zlib.error),
)


@contextmanager
def open_archive(path: Path, command: str) -> Iterator[Any]:
    """The arrays of a file that `goterm COMMAND` wrote, by name.

    An array is read only when it is asked for, so failures inside the block become GotermError too.
    """
    try:
        with path.open("rb") as stream, np.load(stream) as archive:
            yield archive
    except OSError as error:
        raise GotermError(f"cannot read {path}: {error.strerror or error}") from error
    except MemoryError as error:
        raise GotermError(f"{path} is too large to load") from error
    except _MALFORMED as error:
        raise GotermError(f"{path} was not written by goterm {command}") from error
