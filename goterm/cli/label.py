"""`goterm label`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from goterm.basics.errors import GotermError
from goterm.basics.vertex import MAX_SIZE, MIN_SIZE
from goterm.game.files import write_atomically

POSITIONS_BETWEEN_LINES = 2000

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("games", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--model", type=_FILE, required=True, help="KataGo's network.")
@click.option("--katago", "program", default="katago", metavar="PROGRAM", help="KataGo itself.")
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), required=True)
@click.option("--size", type=click.IntRange(MIN_SIZE, MAX_SIZE), default=19, metavar="N")
@click.option("--positions", type=click.IntRange(1), default=10_000, metavar="N", help="In all.")
@click.option("--recorded", type=click.IntRange(0), default=4, metavar="N", help="Of each game.")
@click.option("--wander", type=click.IntRange(1), default=3, metavar="N", help="After each game.")
@click.option("--skip", type=click.IntRange(0), default=0, metavar="N", help="Games to leave out.")
@click.option("--weak", is_flag=True, help="Label games that goterm plays badly, not GAMES.")
@click.option("--seed", type=click.IntRange(0), default=1, metavar="N")
def command(
    games: tuple[Path, ...],
    model: Path,
    program: str,
    output: Path,
    size: int,
    positions: int,
    recorded: int,
    wander: int,
    skip: int,
    weak: bool,
    seed: int,
) -> None:
    """Have KataGo label positions, for `goterm train-network`.

    Each of the GAMES of that size gives some recorded positions, and some that KataGo's policy
    wanders into from it. With no GAMES, it plays from the empty board. What is done is kept after
    Ctrl-C, or if KataGo fails.
    """
    from goterm.basics.settings import Settings
    from goterm.engine.network.network import Network
    from goterm.training.network.labelling import Example, Labeller
    from goterm.training.network.labels import as_labels, labels_to_bytes
    from goterm.training.network.teacher import katago
    from goterm.training.network.weak_games import weak_games

    failures: list[GotermError] = []

    def counted(examples: Iterator[Example]) -> Iterator[Example]:
        try:
            for number, example in enumerate(islice(examples, positions), 1):
                yield example
                if number % POSITIONS_BETWEEN_LINES == 0:
                    click.echo(f"{number:,} of {positions:,} positions", err=True)
        except KeyboardInterrupt:
            click.echo("stopped early", err=True)
        except GotermError as error:
            failures.append(error)

    if weak and games:
        raise click.UsageError("--weak plays its own games, so it takes no GAMES")
    if not output.parent.is_dir():
        raise GotermError(f"cannot write file: {output}: there is no folder {output.parent}")
    with katago(program, model, size) as teacher:
        pupil = Network(Settings())
        labeller = Labeller(teacher, pupil, recorded, wander, seed)
        if weak:
            examples = labeller.of_weak(weak_games(pupil, size, seed))
        else:
            examples = labeller.endless(games, size, skip)
        labels = as_labels(counted(examples), size)
    if len(labels):
        write_atomically(output, labels_to_bytes(labels))
        click.echo(f"wrote {len(labels):,} positions to {output}")
    if failures:
        raise failures[0]
