"""Saying on standard error that a command is waiting for the compiler."""

import sys

import click

from goterm.jit.compiler import Progress

STEPS_IN_A_LOG = 5


class CompileReport:
    """On a terminal it is one line, erased when the wait ends. In a log it is a few."""

    def __init__(self) -> None:
        self._logged = -1

    def __call__(self, progress: Progress | None) -> None:
        line = f"goterm: first run, {progress}" if progress else ""
        if sys.stderr.isatty():
            click.echo(f"\r{line}\x1b[K", err=True, nl=False)
        elif progress and (step := STEPS_IN_A_LOG * progress.done // progress.total) > self._logged:
            self._logged = step
            click.echo(line, err=True)
