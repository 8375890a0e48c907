"""Outside engines for the tests to play against."""

import shlex
import sys
from pathlib import Path


def puppet(*answers):
    """The command line of an engine that gives these answers; see match/puppet.py."""
    script = Path(__file__).parent / "match" / "puppet.py"
    return shlex.join([sys.executable, "-S", str(script), *answers])
