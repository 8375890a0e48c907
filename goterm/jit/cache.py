"""Compiled code on disk. A file that is missing or damaged is just a miss."""

import contextlib
import hashlib
import importlib.util
import os
import re
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

from goterm.basics.platform import is_own_folder, user_id
from goterm.jit.machine_code import processor

SOURCE_ROOT = Path(__file__).parents[2]
STALE_AFTER_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_IMPORT = re.compile(rb"^from (goterm[\w.]*) import ([\w, ]*)", re.MULTILINE)


@cache
def cache_root() -> Path | None:
    """The user's cache folder, else a private temporary one, else None."""
    chosen = os.environ.get("GOTERM_CACHE") or platformdirs.user_cache_dir("goterm")
    temporary = Path(tempfile.gettempdir(), f"goterm-kernels-{user_id()}")
    for folder in (Path(chosen, "kernels"), temporary):
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Cached code is run, so a folder that someone else made is not to be trusted.
            if is_own_folder(folder):
                tempfile.TemporaryFile(dir=folder).close()
                return folder
        except OSError:
            continue
    return None


def read(module: str, name: str) -> bytes | None:
    if folder := _folder(module):
        with contextlib.suppress(OSError):
            stored = (folder / name).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                return code
    return None


def write(module: str, name: str, code: bytes) -> None:
    if folder := _folder(module):
        draft = folder / uuid.uuid4().hex
        with contextlib.suppress(OSError):  # a full disk costs time, and nothing else
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(folder / name)


def remove_stale(modules: Iterable[str]) -> None:
    """Delete what was compiled long ago, other than today's code of these modules."""
    if root := cache_root():
        with contextlib.suppress(OSError):
            for folder in set(root.iterdir()) - set(map(_folder, modules)):
                if time.time() - folder.stat().st_mtime > STALE_AFTER_SECONDS:
                    shutil.rmtree(folder, ignore_errors=True)


@cache
def fingerprint(module: str) -> str:
    """A hash of all that a module's machine code depends on: its source and all that it imports,
    the compiler, and the processor, since several machines may share a home folder."""
    digest = hashlib.sha256(_toolchain())
    for path in sorted(_with_imports(_source(module))):
        digest.update(_text(path))
    return digest.hexdigest()[:16]


def _folder(module: str) -> Path | None:
    root = cache_root()
    return root / f"{module}-{fingerprint(module)}" if root else None


def _source(module: str) -> Path:
    if module.startswith("goterm."):  # found without importing its package
        return SOURCE_ROOT / f"{module.replace('.', '/')}.py"
    spec = importlib.util.find_spec(module)
    assert spec and spec.origin, f"the kernels of {module} have no file"
    return Path(spec.origin)


@cache
def _toolchain() -> bytes:
    checked = os.environ.get("NUMBA_BOUNDSCHECK", "0")
    versions = f"{sys.version} {version('numba')} {version('numpy')} {checked} {processor()}"
    return b"".join([versions.encode(), *map(_text, sorted(Path(__file__).parent.glob("*.py")))])


@cache
def _text(source: Path) -> bytes:
    return source.read_bytes()


@cache
def _imports(source: Path) -> frozenset[Path]:
    modules = []
    for package, names in _IMPORT.findall(_text(source)):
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
