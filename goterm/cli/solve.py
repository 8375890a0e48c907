"""`goterm solve`."""

import json
from typing import Any

import click

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.cli.options import with_session
from goterm.cli.record import open_record, with_move
from goterm.session.session import Session

FIELDS = ("vertex", "colour", "stones", "verdict", "key_move", "nodes", "seconds")
ROW = "{vertex:<7}{colour:<7}{stones:>6}  {verdict:<8}{key_move:<9}{nodes:>8}{seconds:>9}"


@click.command()
@click.argument("file")
@click.argument("vertices", nargs=-1)
@with_move
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with reasons and main lines.")
@with_session
def command(
    session: Session, file: str, vertices: tuple[str, ...], move: int | None, as_json: bool
) -> None:
    """Prove each dragon in FILE safe or unsafe, or only the strings at VERTICES.

    The key move is the attacker's first if it is unsafe, and the owner's answer to a pass if safe.
    """
    game = open_record(session, file, move)
    rows = _solve(session, _targets(session, game.position, vertices))
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    click.echo(ROW.format_map({name: name.replace("_", " ") for name in FIELDS}))
    for row in rows:
        shown = {"key_move": row["key_move"] or "-", "seconds": f"{row['seconds']:.2f}"}
        click.echo(ROW.format_map(row | shown))


def _targets(session: Session, position: Position, names: tuple[str, ...]) -> dict[Vertex, int]:
    """Each vertex to ask about, and the number of stones that it stands for."""
    if not names:
        dragons = session.engine.inspector.dragons(position)
        return {dragon.heart: len(dragon.stones) for dragon in dragons}
    vertices = [Vertex.parse(name, position.size) for name in names]
    return {vertex: len(position.string(vertex)) for vertex in vertices if position.owner(vertex)}


def _solve(session: Session, targets: dict[Vertex, int]) -> list[dict[str, Any]]:
    from rich.console import Console
    from rich.progress import track

    from goterm.engine.solver.securing import solve_each

    position, screen = session.position, Console(stderr=True)
    solving = solve_each(
        session.engine.prover, position, targets, session.control, session.settings.threads
    )
    hidden = not screen.is_terminal
    shown = track(solving, "Proving", len(targets), console=screen, transient=True, disable=hidden)
    solutions = {solution.vertex: solution for solution in shown}
    return [
        {
            "vertex": str(vertex),
            "colour": str(position.owner(vertex)).lower(),
            "stones": stones,
            "verdict": str((safety := solutions[vertex].safety).verdict),
            "key_move": str(safety.key_move or "pass") if safety.main_line else None,
            "nodes": safety.nodes,
            "seconds": round(solutions[vertex].seconds, 3),
            "reason": safety.reason,
            "main_line": [str(move.vertex or "pass") for move in safety.main_line],
        }
        for vertex, stones in targets.items()
    ]
