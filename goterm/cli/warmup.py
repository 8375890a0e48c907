"""`goterm warmup`."""

import click

from goterm.basics.errors import GotermError
from goterm.jit.folders import cache_root
from goterm.jit.warmup import compile_here


@click.command()
def command() -> None:
    """Compile the whole engine now, so that no later command has to wait for it."""
    if cache_root() is None:
        raise GotermError("there is no writable folder for compiled code: set GOTERM_CACHE to one")
    warm_up()
    click.echo("The engine is compiled.")


def warm_up() -> None:
    from rich.console import Console
    from rich.progress import Progress

    screen = Console(stderr=True)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Compiling", total=None)
        for progress in compile_here():
            bar.update(task, completed=progress.done, total=progress.total)
