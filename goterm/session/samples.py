"""The sample games."""

from pathlib import Path

from goterm.game.files import exists, samples_folder


def samples() -> list[Path]:
    """Every sample, from a checkout or an installed package, with the tour's first."""
    found = samples_folder().glob("*.sgf")
    return sorted(found, key=lambda path: (path.stem != "endgame", path.name))


def is_sample(path: Path) -> bool:
    return exists(path) and any(path.samefile(sample) for sample in samples())
