"""Fuzz one of goterm's parsers with atheris (the `fuzz` extra).

    python -m fuzz.run sgf -max_total_time=600

The name is that of a function in targets.py; the rest goes to libFuzzer. It starts from
fuzz/seeds/NAME. Put each find there too: the tests run every seed.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["goterm"]):
    from fuzz.targets import TARGETS

FOLDER = Path(__file__).parent
HANG_SECONDS = 60


def main():
    name, *flags = sys.argv[1:] or [""]
    if name not in TARGETS:
        sys.exit(f"name one of: {', '.join(TARGETS)}")
    corpus = Path(tempfile.gettempdir(), f"goterm-fuzz-{name}")
    corpus.mkdir(exist_ok=True)
    options = [f"-timeout={HANG_SECONDS}", f"-artifact_prefix={corpus}-", "-max_len=2000"]
    if (words := FOLDER / f"{name}.dict").exists():
        options.append(f"-dict={words}")
    folders = [str(corpus), str(FOLDER / "seeds" / name)]
    atheris.Setup([sys.argv[0], *options, *flags, *folders], TARGETS[name])
    atheris.Fuzz()


if __name__ == "__main__":
    main()
