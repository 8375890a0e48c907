"""Cutting stones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from goterm.commands.arguments import Stone
from goterm.commands.registry import command
from goterm.session.session import Session

if TYPE_CHECKING:
    from goterm.engine.dragons.cuts import CutData

_FIELD_WIDTH = 11


def _data_text(data: CutData) -> str:
    lines = [f"{data.origin}:"]
    for name, (value, pairs) in data.measures.items():
        strings = "".join(f" {one}-{other}" for one, other in pairs)
        lines.append(f"{name:{_FIELD_WIDTH}}{value}{strings}")
    return "\n".join(lines)


@command(reply=_data_text, analyze="string")
def cut_data(session: Session, vertex: Stone) -> CutData:
    """Five measures of how much a string keeps the opponent apart, and the strings concerned.

    A line has the measure's name, its value, and pairs of enemy strings. `cutstone2` counts the
    cuts that would work after a defending move, `A` the pairs that cannot be connected, `B` those
    that can be disconnected, and `C` the crosscuts between those.
    """
    from goterm.engine.dragons import cuts

    return cuts.cut_data(session.position, vertex)


@command(analyze="string")
def worm_cutstone(session: Session, vertex: Stone) -> int:
    """2 if a string touches two enemy strings with no liberty in common, 1 if they have, else 0."""
    from goterm.engine.dragons.cuts import Cutter

    return Cutter(session.position, vertex).cutstone().value
