"""Running goterm as its users do, in a process of its own."""

import os
import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
GOTERM = [sys.executable, "-m", "goterm"]
PATIENCE = 300  # seconds; only a hang takes this long


def environment(**more):
    return os.environ | {"PYTHONPATH": str(ROOT)} | more


def run_goterm(*args, text="", cwd=None, memory=None, cpu_seconds=None, **variables):
    def cap():
        for kind, limit in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, cpu_seconds)):
            if limit:
                resource.setrlimit(kind, (limit, limit))

    return subprocess.run(
        [*GOTERM, *map(str, args)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        cwd=cwd,
        env=environment(**variables),
        preexec_fn=cap if memory or cpu_seconds else None,
        timeout=PATIENCE,
    )


def start_goterm(*args):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*GOTERM, *args], text=True, bufsize=1, env=environment(), **pipes)


def responses(output):
    return [response.strip() for response in output.split("\n\n")[:-1]]
