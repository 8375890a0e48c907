"""One kernel's compiled code on disk. A file that is missing or damaged is just a miss."""

import contextlib
import hashlib
import pickle
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from goterm.jit.folders import folder_for

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache:
    """The two methods that a numba dispatcher asks of its cache."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__qualname__
        # Named at import: the source may be replaced before the kernel is first called.
        self._folder = folder_for(Path(function.__code__.co_filename))

    def load_overload(self, _signature: Any, context: Any) -> Any:
        context.refresh()
        if self._folder is None:
            return None
        try:
            stored = (self._folder / self._file_name(context)).read_bytes()
        except OSError:
            return None
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if hashlib.sha256(code).digest() != checksum:
            return None
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, _signature: Any, compiled: Any) -> None:
        # Code that holds this process's addresses, as for a global array over 1 MB, cannot be kept.
        if self._folder is None or compiled.library.has_dynamic_globals:
            return
        code = dumps(compiled._reduce())
        draft = self._folder / uuid.uuid4().hex
        with contextlib.suppress(OSError):  # a full disk costs time, and nothing else
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(self._folder / self._file_name(compiled.target_context))

    def _file_name(self, context: Any) -> str:
        """Machines with different processors may share a home folder."""
        processor = repr(context.codegen().magic_tuple()).encode()
        return f"{self._name}-{hashlib.sha256(processor).hexdigest()[:8]}"
