"""The file that holds the tactical readers' network."""

import io
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.archives import open_archive
from goterm.basics.errors import GotermError
from goterm.engine.tactics.policy.forward import Weights
from goterm.jit.records import aligned_copy, dtype_of

VERSION = 1
SHIPPED = Path(__file__).with_name("weights.npz")
LENGTH = dtype_of(Weights).itemsize // 4
STEP = 1 / 256  # weights are stored as multiples of this

Values = NDArray[np.float32]

_LOADING = threading.Lock()


def as_weights(values: Values) -> NDArray[Any]:
    """A view of the numbers as an array of one `Weights`."""
    return values.view(dtype_of(Weights))


def to_bytes(values: Values) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, version=VERSION, steps=np.round(values / STEP).astype(np.int16))
    return file.getvalue()


def shipped_values() -> Values:
    """Readers hold only its address, so two threads must never be given a copy each."""
    with _LOADING:
        return _kept_values(SHIPPED)


@cache
def _kept_values(path: Path) -> Values:
    return load_values(path)


def load_values(path: Path) -> Values:
    """Raises GotermError."""
    with open_archive(path, "train-tactics") as archive:
        version, steps = int(archive["version"]), archive["steps"]
    if version != VERSION:
        raise GotermError(f"{path} is a tactical network of version {version}, not {VERSION}")
    if steps.shape != (LENGTH,) or steps.dtype != np.int16:
        raise GotermError(f"{path} is damaged: its weights do not fit the tactical network")
    return aligned_copy(steps.astype(np.float32) * np.float32(STEP))
