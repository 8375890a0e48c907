"""How much memory a process has needed."""

import math
from pathlib import Path


def peak_megabytes(process: int | str = "self") -> float:
    """Not a number where there is no /proc. `getrusage` would count the parent's memory too."""
    try:
        status = Path(f"/proc/{process}/status").read_text()
    except OSError:
        return math.nan
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
