"""`goterm dragons`."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import click

from goterm.basics.vertex import Vertex, reading_order
from goterm.cli.options import with_session
from goterm.cli.record import open_record, with_move
from goterm.engine.dragons.report import Judgement
from goterm.session.lines import describe
from goterm.session.session import Session

JSON_VERSION = 1
ROW = "{:<8}{:<7}{:>6}{:>11}  {:<6}{:<10}{:<10}{:<12}{:>4}"
HEADINGS = ("dragon", "colour", "stones", "liberties", "eyes", "status", "safety", "life", "cuts")
WIDTH = 79


@click.command()
@click.argument("file")
@with_move
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every stone and eye.")
@with_session
def command(session: Session, file: str, move: int | None, as_json: bool) -> None:
    """List the dragons in FILE, and say whether each one lives, why, and what to play.

    Each story ends with its basis. Reading may be wrong; `goterm solve` looks harder.
    """
    game = open_record(session, file, move)
    judgements = list(session.engine.inspector.judgements(game.position, session.control))
    if as_json:
        dragons = [_as_data(found) for found in judgements]
        report = {"version": JSON_VERSION, "move": game.move_number, "dragons": dragons}
        click.echo(json.dumps(report, indent=2))
    elif judgements:
        table = [ROW.format(*HEADINGS), *map(_row, judgements)]
        click.echo("\n".join([*table, *(line for found in judgements for line in _story(found))]))
    else:
        click.echo(f"There are no stones on the board after move {game.move_number}.")


def _row(found: Judgement) -> str:
    dragon = found.dragon
    return ROW.format(
        str(dragon.origin),
        str(dragon.colour).lower(),
        len(dragon.stones),
        len(dragon.liberties),
        found.eye_count,
        found.label,
        "safe" if found.proved else "unproved",
        found.lives_by or "-",
        found.cutting_value,
    )


def _story(found: Judgement) -> Iterator[str]:
    line = [f"Main line: {describe(found.line)}."] if found.line else []
    yield ""
    yield from textwrap.wrap(f"{found.dragon} is {found.summary}.", WIDTH)
    yield textwrap.indent(textwrap.fill(" ".join([*found.sentences, *line]), WIDTH - 2), "  ")


def _as_data(found: Judgement) -> dict[str, Any]:
    dragon = found.dragon
    return {
        "origin": str(dragon.origin),
        "colour": str(dragon.colour).lower(),
        "stones": _names(dragon.stones),
        "strings": [_names(string) for string in dragon.strings],
        "liberties": _names(dragon.liberties),
        "neighbours": _names(dragon.neighbours),
        "eyes": [
            {
                "points": _names(eye.points),
                "kind": eye.kind,
                "least": eye.least,
                "most": eye.most,
                "attack": _name(eye.attack),
                "defence": _name(eye.defence),
            }
            for eye in found.eyes
        ],
        "status": found.status.plain,
        "label": found.label,
        "basis": found.basis,
        "proved_safe": found.proved,
        "life": found.life,
        "weak": found.weak,
        "attack": _name(found.attack),
        "defence": _name(found.defence),
        "threat": _name(found.threat),
        "spared": _names(found.spared),
        "main_line": [[colour.letter, _name(vertex) or "pass"] for colour, vertex in found.line],
        "way_out": [str(vertex) for vertex in found.way_out],
        "cutting_value": found.cutting_value,
        "cutting_stones": _names(found.cuts),
        "summary": found.summary,
        "sentences": found.sentences,
    }


def _name(vertex: Vertex | None) -> str | None:
    return str(vertex) if vertex else None


def _names(vertices: Iterable[Vertex]) -> list[str]:
    return [str(vertex) for vertex in reading_order(vertices)]
