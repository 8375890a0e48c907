"""The flags that choose the game to start from. They have GNU Go's names."""

import functools
from collections.abc import Callable
from typing import Any

import click

from goterm.commands.arguments import parse_decimal
from goterm.commands.board import place_free_handicap
from goterm.commands.clocks import gtp_control
from goterm.commands.records import loadsgf
from goterm.game.files import locate
from goterm.game.limits import MAX_SECONDS
from goterm.session.session import Session

_AMOUNT = click.IntRange(0, MAX_SECONDS)
_OPTIONS = (
    click.option("--boardsize", type=int, metavar="N", help="From 2 to 25."),
    click.option("--komi", type=parse_decimal, metavar="POINTS", help="In place of the record's."),
    click.option("--handicap", type=_AMOUNT, default=0, metavar="N", help="Stones for Black."),
    click.option("-l", "--infile", metavar="FILE", help="Open this record."),
    click.option("-L", "--until", metavar="MOVE", help="Stop before this move: 12, or D4."),
    click.option("--clock", type=_AMOUNT, default=0, metavar="S", help="Main time."),
    click.option("--byo-time", type=_AMOUNT, default=0, metavar="S", help="An overtime period."),
    click.option("--byo-period", type=_AMOUNT, default=1, metavar="N", help="Stones in a period."),
    click.option("--quiet", "--silent", is_flag=True, help="Print no warnings about records."),
)


def with_start(function: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command these flags, and open that game in its session. Goes under `with_session`."""

    @functools.wraps(function)
    def run(session: Session, **flags: Any) -> Any:
        if flags.pop("quiet"):
            session.warn = lambda line: None
        _open(session, *map(flags.pop, ("infile", "until", "boardsize", "handicap")))
        if (komi := flags.pop("komi")) is not None:
            session.game.set_komi(komi)
        session.clocks.reset(gtp_control(*map(flags.pop, ("clock", "byo_time", "byo_period"))))
        session.game.modified = False
        return function(session=session, **flags)

    for option in reversed(_OPTIONS):
        run = option(run)
    return run


def _open(
    session: Session, file: str | None, until: str | None, size: int | None, stones: int
) -> None:
    if file:
        loadsgf(session, locate(file), until)
    elif until:
        raise click.UsageError("-L needs a record: give one with -l")
    else:
        session.new_game(size)
        if stones > 1:
            place_free_handicap(session, stones)
