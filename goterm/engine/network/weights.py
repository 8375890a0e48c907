"""The network's shape, and the file that holds its weights."""

import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goterm.basics.archives import open_archive
from goterm.basics.errors import GotermError

VERSION = 1
SHIPPED = Path(__file__).with_name("weights.npz")

PLANES = 24  # what features.py says about each point
CHANNELS = 48
BLOCKS = 6
# In every second block, some channels are shared along each string and some over the whole board.
# A 3x3 convolution alone could not tell a long group's tail that its head has eyes.
STRING_CHANNELS = 16
BOARD_CHANNELS = 4

# The outputs at each point, all for the side to move.
HUMAN_MOVE = 0  # logit of being played in the game records
STRONG_MOVE = 1  # logit of being played by the teacher
OWNER = 2  # its tanh is the ownership
EXTRA_LEAD = 3  # summed over the board, what the lead has beyond the sum of the ownership
OUTPUTS = 4
EXTRA_LEAD_SCALE = 0.05

# Convolutions are indexed by row, column, input channel and output channel.
SHAPES = {
    "stem": (3, 3, PLANES, CHANNELS),
    "stem_bias": (CHANNELS,),
    "trunk": (2 * BLOCKS, 3, 3, CHANNELS, CHANNELS),
    "trunk_bias": (2 * BLOCKS, CHANNELS),
    "head": (OUTPUTS, CHANNELS),
    "head_bias": (OUTPUTS,),
}
Arrays = Mapping[str, NDArray[np.float32]]


def weights_to_bytes(arrays: Arrays) -> bytes:
    halves = {name: arrays[name].astype(np.float16) for name in SHAPES}
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, version=VERSION, **halves)
    return file.getvalue()


def load_weights(path: Path) -> Arrays:
    """Raises GotermError."""
    with open_archive(path, "train-network") as file:
        version = int(file["version"])
        if version != VERSION:
            raise GotermError(f"{path} is a network of version {version}, not {VERSION}")
        arrays = {name: file[name].astype(np.float32) for name in SHAPES}
    for name, array in arrays.items():
        if array.shape != SHAPES[name] or not np.isfinite(array).all():
            raise GotermError(f"{path} is damaged: its {name} weights do not fit the network")
    return arrays
