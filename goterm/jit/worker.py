"""The compiler's child process. Requests and replies are pickles; a failure is a string."""

import gc
import importlib
import os
import pickle
import sys
from typing import Any

from goterm.jit import machine_code
from goterm.jit.cache import fingerprint


def serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    gc.disable()
    while True:
        request = pickle.load(requests)  # raises EOFError when the parent has gone
        try:
            reply = _answer(*request)
        except Exception as error:
            reply = f"{type(error).__name__}: {error}"
        pickle.dump(reply, replies)
        replies.flush()
        # numba makes millions of short-lived objects, and only those are worth collecting.
        gc.collect(0)
        gc.freeze()


def _answer(module: str, expected: str, job: str, *details: Any) -> bytes | str:
    from goterm.jit import lowering

    members = vars(importlib.import_module(module))
    if fingerprint(module) != expected:
        return "goterm was changed while it was running, so start it again"
    if job == "lower":
        kernel = members[details[0]]
        assembly, callees = lowering.lower(kernel)
        return pickle.dumps((machine_code.simplify(kernel.name, assembly), callees))
    names, parts = details
    entries = dict(lowering.entry(members[name]) for name in names)
    return machine_code.link(entries, parts)


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would only reserve memory
    serve()
