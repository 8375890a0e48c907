"""How often the safety search proves a dragon that the inspector has called dead or critical.

`goterm bench claims` measures on games that the network plays against itself. For other positions,
`python -m goterm.bench.claims FILE` reads one JSON object a line, whose "sgf" is a game record.
"""

import json
from collections.abc import Iterable, Iterator
from typing import TextIO

import click

from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.bench.figure import Figure
from goterm.bench.games import self_play
from goterm.engine.dragons.report import Judgement, Status
from goterm.engine.solver.result import Verdict
from goterm.game.formats.sgf import parse_game
from goterm.session.engine import Engine

MOVES, BREADTH, SEEDS = 150, 4, range(2)


def figures() -> Iterator[Figure]:
    positions = (self_play(MOVES, BREADTH, seed)[-1] for seed in SEEDS)
    yield from _totals([safe for *_, safe in _doubted(positions, Settings().safety_nodes)])


def _doubted(positions: Iterable[Position], nodes: int) -> Iterator[tuple[int, Judgement, bool]]:
    """Each such dragon, with its position's number and whether it is safe. The search has no
    clock, so that a busy machine does not flatter the figure."""
    for number, position in enumerate(positions):
        engine = Engine(Settings(threads=1))
        for found in list(engine.inspector.judgements(position, Control())):
            if found.status.plain is not Status.ALIVE:
                safety = engine.prover.status(position, found.dragon.heart, Control(), nodes)
                yield number, found, safety.verdict is Verdict.SAFE


def _totals(proved: list[bool]) -> Iterator[Figure]:
    yield Figure("dragons called dead or critical", len(proved), "")
    yield Figure("of those, proved safe", 100 * sum(proved) / max(1, len(proved)), "%")


@click.command(help=__doc__)
@click.argument("file", type=click.File())
@click.option("--every", type=click.IntRange(1), default=1, help="Use only every Nth line.")
@click.option("--nodes", type=click.IntRange(1), default=Settings().safety_nodes, help="A dragon.")
def main(file: TextIO, every: int, nodes: int) -> None:
    games = [parse_game(json.loads(line)["sgf"]) for line in file.readlines()[::every]]
    for game in games:
        game.to_end()
    proved = []
    for number, found, safe in _doubted((game.position for game in games), nodes):
        proved.append(safe)
        if safe:
            click.echo(f"line {1 + number * every}: {found.dragon} is safe, not {found.summary}")
    click.echo("\n".join(map(str, _totals(proved))))


if __name__ == "__main__":
    main()
