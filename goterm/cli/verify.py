"""`goterm verify`."""

from pathlib import Path

import click

from goterm.game.files import expand, read_bytes
from goterm.game.limits import MAX_PROOF_BYTES


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Check a proof of life, seki, ko or death, without trusting the search."""
    from goterm.engine.solver.checker.check import check_proof

    checked = check_proof(read_bytes(expand(file), MAX_PROOF_BYTES))
    click.echo(checked)
    if checked.problem.frame.in_play.bit_count() == checked.problem.size**2:
        click.echo(f"Result: {checked.result}. Basis: {checked.basis}. The whole board is in play.")
