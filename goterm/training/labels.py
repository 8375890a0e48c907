"""The file of labelled positions that `goterm label` writes and `goterm train-network` reads."""

import io
import math
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import RECENT_MOVES, Position
from goterm.basics.vertex import Move, Vertex
from goterm.training.labelling import Example

VERSION = 1
NOWHERE = -1  # no point, or a pass
Labels = NDArray[Any]  # one row a position, all on boards of one size


def row_type(size: int) -> np.dtype[Any]:
    area = size * size
    return np.dtype(
        [
            ("points", "u1", area),
            ("to_play", "u1"),
            ("ko", "i2"),
            ("recent", "i2", RECENT_MOVES),  # the latest first
            ("played", "i2"),
            ("policy", "f2", area),
            ("ownership", "f2", area),
            ("lead", "f4"),
        ]
    )


def as_labels(examples: Iterable[Example], size: int) -> Labels:
    def index(vertex: Vertex | None) -> int:
        return NOWHERE if vertex is None else vertex.row * size + vertex.column

    def row(example: Example) -> tuple[object, ...]:
        position, evaluation = example.position, example.evaluation
        recent = [index(move.vertex) for move in reversed(position.recent)]
        return (
            np.frombuffer(position.points, np.uint8),
            position.to_play,
            index(position.ko),
            recent + [NOWHERE] * (RECENT_MOVES - len(recent)),
            index(example.played),
            evaluation.policy,
            evaluation.ownership,
            evaluation.lead,
        )

    return np.fromiter(map(row, examples), row_type(size))


def size_of(labels: Labels) -> int:
    return math.isqrt(labels["points"].shape[1])


def position_of(row: np.void, size: int) -> Position:
    def vertex(index: int) -> Vertex | None:
        return None if index == NOWHERE else Vertex(*divmod(int(index), size))

    to_play = Colour(row["to_play"])
    recent = [
        Move(to_play if age % 2 else to_play.opponent, vertex(index))
        for age, index in enumerate(row["recent"])
    ]
    return Position(size, row["points"].tobytes(), to_play, vertex(row["ko"]), tuple(recent[::-1]))


def labels_to_bytes(labels: Labels) -> bytes:
    file = io.BytesIO()
    np.savez(file, version=VERSION, labels=labels)
    return file.getvalue()


def load_labels(path: Path) -> Labels:
    """Raises GotermError."""
    try:
        with path.open("rb") as stream, np.load(stream) as file:
            if file["version"] != VERSION:
                raise GotermError(f"{path} has labels of version {file['version']}, not {VERSION}")
            labels: Labels = file["labels"]
            if labels.dtype != row_type(size_of(labels)):
                raise ValueError
    except OSError as error:
        raise GotermError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise GotermError(f"{path} was not written by goterm label") from error
    return labels
