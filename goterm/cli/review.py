"""`goterm review`."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from goterm.basics.errors import GotermError
from goterm.cli.options import with_session
from goterm.commands.review import summarise
from goterm.game.files import expand
from goterm.game.formats.sgf import load_game, save_game
from goterm.session.review import Review, annotate, review
from goterm.session.session import Session


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--output", "-o", type=click.Path(dir_okay=False), help="Write an annotated SGF.")
@click.option("--game", type=click.IntRange(1), default=1, help="Which game of a collection.")
@click.option("--quick", is_flag=True, help="Take rough estimates, in a fraction of the time.")
@with_session
def command(session: Session, file: Path, output: str | None, game: int, quick: bool) -> None:
    """Analyse a whole game: the lead, the largest mistakes, and the fates of dragons."""
    session.open(load_game(file, game - 1))
    if output and not expand(output).parent.is_dir():  # better now than after the work
        raise GotermError(f"cannot write file: {output}: no such directory")
    with ThreadPoolExecutor(1) as worker:  # a signal cannot reach a thread that is in a kernel
        found = worker.submit(_review_with_progress, session, quick).result()
    if output:
        annotate(session.game, found)
        save_game(session.game, expand(output))
    click.echo(summarise(found))


def _review_with_progress(session: Session, quick: bool) -> Review:
    from rich.console import Console
    from rich.progress import Progress

    screen = Console(stderr=True)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=1)
        for found in review(session.engine, session.game, session.control, quick):
            bar.update(task, completed=found.progress)
    return found
