"""Analysis of a whole game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from goterm.basics.errors import GotermError
from goterm.commands.registry import command
from goterm.engine.scoring.result import lead_text
from goterm.session.review import Review, annotate, review
from goterm.session.session import Session

GRAPH_ROWS = 20
HALF_WIDTH = 25


@dataclass(slots=True)
class _Latest:
    session: Session
    review: Review | None = None


def summarise(found: Review) -> str:
    mistakes = [f"{each.number:5}  {each}" for each in found.mistakes]
    events = [f"{each.number:5}  {each.text}" for each in found.events]
    return "\n".join(
        [
            "The lead, by move:",
            *_graph(found.leads),
            "The largest mistakes:" if mistakes else "No large mistake was found.",
            *mistakes,
            *["The dragons:"] * bool(events),
            *events,
        ]
    )


def _graph(leads: Sequence[float]) -> list[str]:
    """Time runs down the page, so that each row can be read aloud."""
    last, scale = len(leads) - 1, HALF_WIDTH / max(HALF_WIDTH, *map(abs, leads))
    rows = []
    for number in [*range(0, last, math.ceil(last / GRAPH_ROWS) or 1), last]:
        length = round(leads[number] * scale)
        bars = f"{'O' * -length:>{HALF_WIDTH}}|{'X' * length}"
        rows.append(f"{number:5}  {lead_text(leads[number]):8}{bars}")
    return rows


@command(reply=summarise)
def review_game(session: Session, depth: Literal["full", "quick"] = "full") -> Review:
    """Analyse this variation from start to end: the lead, the largest mistakes, and the dragons.

    Each mistake comes with a better move. `review_annotate` puts it all in the record.
    """
    for found in review(session.engine, session.game, session.control, depth == "quick"):
        session.activity = f"reviewing: {found.progress:.0%}"
    session.part(_Latest).review = found
    return found


@command(fails=("no review",))
def review_annotate(session: Session) -> None:
    """Write the last review into the record, as comments and variations."""
    found = session.part(_Latest).review
    if found is None or session.game.root not in found.nodes[-1].ancestry():
        raise GotermError("no review: review_game comes first")
    annotate(session.game, found)
    session.part(_Latest).review = None
