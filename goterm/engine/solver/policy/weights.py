"""The file that holds the solver's network, and the numbers fitted to go with it."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.archives import open_archive
from goterm.basics.errors import GotermError
from goterm.engine.solver.policy.forward import PolicyWeights
from goterm.engine.solver.tuning import FITTED
from goterm.jit.records import aligned_copy, dtype_of

VERSION = 1
SHIPPED = Path(__file__).with_name("weights.npz")
LENGTH = dtype_of(PolicyWeights).itemsize // 4


@dataclass(frozen=True, eq=False)
class Policy:
    values: NDArray[np.float32]  # laid out as PolicyWeights
    tuning: Mapping[str, float]

    @property
    def weights(self) -> NDArray[Any]:
        return self.values.view(dtype_of(PolicyWeights))

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez_compressed(file, version=VERSION, values=self.values.astype(np.float16))
        return file.getvalue()


@cache
def shipped_policy() -> Policy:
    return load_policy(SHIPPED)


def load_policy(path: Path) -> Policy:
    """Raises GotermError."""
    with open_archive(path, "train-solver") as archive:
        version, values = int(archive["version"]), archive["values"].astype(np.float32)
    if version != VERSION:
        raise GotermError(f"{path} is a solver's network of version {version}, not {VERSION}")
    if values.shape != (LENGTH,) or not np.isfinite(values).all():
        raise GotermError(f"{path} is damaged: its weights do not fit the solver's network")
    return Policy(aligned_copy(values), FITTED)
