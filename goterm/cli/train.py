"""`goterm train`."""

import itertools
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from goterm.basics.errors import GotermError
from goterm.game.files import write_atomically
from goterm.training.games import read_games

GAMES_BETWEEN_LINES = 5000  # of progress, when it goes to a log


@click.command()
@click.argument("games", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Where to write the weights. By default patterns.npz, unless that exists.",
)
@click.option("--max-games", type=click.IntRange(1), metavar="N", help="Stop after N games.")
@click.option("--seed", default=0, metavar="N", help="Picks the moves that are learned from.")
def command(games: tuple[Path, ...], output: Path | None, max_games: int | None, seed: int) -> None:
    """Learn the playouts' patterns from GAMES: SGF files, folders, or .sgf.xz sets.

    Load the result with --patterns FILE. Ctrl-C stops early, and keeps what has been learned.
    """
    output = _checked(output)
    from goterm.training.patterns import PatternLearner

    learner, console = PatternLearner(seed), Console(stderr=True)
    learned = skipped = 0

    def state() -> str:
        guessed = learner.predicted / max(learner.moves, 1)
        moves = f"{learner.moves:,} moves, {guessed:.1%} of them predicted"
        return f"{learned:,} games learned, {skipped:,} skipped; {moves}"

    columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("compiling")
        try:
            for game in itertools.islice(read_games(games), max_games):
                good = game is not None and learner.learn(game)
                learned, skipped = learned + good, skipped + (not good)
                bar.update(task, description=state())
                if not console.is_terminal and (learned + skipped) % GAMES_BETWEEN_LINES == 0:
                    click.echo(state(), err=True)
        except KeyboardInterrupt:
            click.echo("stopped early", err=True)
    if not learner.moves:
        raise GotermError(f"there is nothing to learn from: {state()}")
    write_atomically(output, learner.weights().to_bytes())
    click.echo(f"{state()}\nwrote {output}; use it with --patterns {output}")


def _checked(output: Path | None) -> Path:
    """Find out now, not after an hour, if the weights cannot be written."""
    if output is None:
        output = Path("patterns.npz")
        if output.exists():
            raise GotermError(f"{output} exists: name it with -o to replace it, or name another")
    if not output.parent.is_dir():
        raise GotermError(f"cannot write file: {output}: there is no folder {output.parent}")
    return output
