"""Where compiled code is kept. Needs no numba, so a front end can ask before its first frame."""

import getpass
import hashlib
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

SOURCE_ROOT = Path(__file__).parents[2]
STALE_AFTER_SECONDS = 30 * 24 * 3600
_IMPORT = re.compile(rb"^from (goterm[\w.]*) import ([\w, ]*)", re.MULTILINE)


@cache
def cache_root() -> Path | None:
    """The user's cache folder, else a private temporary one, else None."""
    chosen = os.environ.get("GOTERM_CACHE") or platformdirs.user_cache_dir("goterm")
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    for folder in (Path(chosen, "kernels"), Path(tempfile.gettempdir(), f"goterm-kernels-{user}")):
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Cached code is run, so a folder that someone else made is not to be trusted.
            if isinstance(user, str) or folder.lstat().st_uid == user:
                tempfile.TemporaryFile(dir=folder).close()
                return folder
        except OSError:
            continue
    return None


@cache
def folder_for(source: Path) -> Path | None:
    """The folder for one module's kernels, named for everything that their code depends on.

    numba's own cache would miss a change to a kernel that they call in another file.
    """
    root = cache_root()
    if root is None:
        return None
    digest = hashlib.sha256(_toolchain().encode())
    for path in sorted(_with_imports(source)):
        digest.update(_read(path))
    return root / f"{source.parent.name}.{source.stem}-{digest.hexdigest()[:16]}"


def remove_stale(current: Iterable[Path | None]) -> None:
    """Delete what other versions of goterm compiled long ago."""
    if root := cache_root():
        for folder in set(root.iterdir()) - set(current):
            if time.time() - folder.stat().st_mtime > STALE_AFTER_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


@cache
def _toolchain() -> str:
    checked = os.environ.get("NUMBA_BOUNDSCHECK", "0")
    return f"{sys.version} {version('numba')} {version('numpy')} {checked}"


@cache
def _read(source: Path) -> bytes:
    return source.read_bytes()


@cache
def _imports(source: Path) -> frozenset[Path]:
    modules = []
    for package, names in _IMPORT.findall(_read(source)):
        modules += [package, *(b"%s.%s" % (package, name) for name in re.findall(rb"\w+", names))]
    paths = (SOURCE_ROOT / f"{module.decode().replace('.', '/')}.py" for module in modules)
    return frozenset(path for path in paths if path.is_file())


def _with_imports(source: Path) -> set[Path]:
    found, frontier = {source}, [source]
    while frontier:
        new = _imports(frontier.pop()) - found
        found |= new
        frontier += new
    return found
