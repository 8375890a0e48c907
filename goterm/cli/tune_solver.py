"""`goterm tune-solver`."""

from itertools import islice
from pathlib import Path

import click

from goterm.training.games import first_games

STEPS_BETWEEN_LINES = 200


@click.command()
@click.argument("games", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--weights", type=click.Path(path_type=Path), help="In place of those shipped.")
@click.option("--problems", "count", type=click.IntRange(1), default=200, metavar="N")
@click.option("--minutes", type=click.FloatRange(0, 1e6, min_open=True), default=10, metavar="M")
@click.option("--seed", type=click.IntRange(0, 2**32), default=1, metavar="N")
def command(
    games: tuple[Path, ...], weights: Path | None, count: int, minutes: float, seed: int
) -> None:
    """Fit the numbers that steer the solver, on problems that it cuts out of GAMES.

    It prints them as they stand in goterm/engine/solver/tuning.py.
    """
    from goterm.engine.solver.policy.weights import load_policy, shipped_policy
    from goterm.training.solver.tuner import hard_problems, tune

    policy = load_policy(weights) if weights else shipped_policy()
    problems = list(islice(hard_problems(first_games(games), policy, seed), count))
    fitted = dict(policy.tuning)
    for step, fitted in enumerate(tune(problems, policy, 60 * minutes, seed), 1):
        if step % STEPS_BETWEEN_LINES == 0:
            click.echo(f"{step}: {' '.join(f'{value:.3g}' for value in fitted.values())}", err=True)
    for name, value in fitted.items():
        click.echo(f'    "{name}": {value:.3g},')
