"""`goterm warmup`."""

import click

from goterm.basics.errors import GotermError
from goterm.cli.compiling import CompileReport
from goterm.jit.cache import cache_root
from goterm.jit.compiler import COMPILER


@click.command()
def command() -> None:
    """Compile the whole engine now, so that no later command has to wait for it."""
    if cache_root() is None:
        raise GotermError("there is no writable folder for compiled code: set GOTERM_CACHE to one")
    warm_up()
    click.echo("The engine is compiled.")


def warm_up() -> None:
    report = CompileReport()
    try:
        for progress in COMPILER.compile_engine():
            report(progress)
    finally:
        report(None)
