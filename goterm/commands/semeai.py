"""Capturing races."""

from __future__ import annotations

from typing import TYPE_CHECKING

from goterm.commands.arguments import Stone
from goterm.commands.registry import command
from goterm.commands.replies import vertex_text
from goterm.session.session import Session

if TYPE_CHECKING:
    from goterm.engine.tactics.semeai.race import Race


def _race_text(race: Race) -> str:
    return f"{race.defence.code} {race.attack.code} {vertex_text(race.move)}"


@command(reply=_race_text, fails=("vertices must have different colors",))
def analyze_semeai(session: Session, first: Stone, second: Stone) -> Race:
    """A capturing race, with FIRST to move: whether it survives, whether it captures, and the move.

    So `1 1` wins, `0 0` loses, and `1 0` is seki or life for both. 2 is a good ko and 3 a bad one.
    The move is PASS if none is needed, or none helps.
    """
    from goterm.engine.tactics.semeai.race import race

    return race(session.position, first, second).answer(session.control)
