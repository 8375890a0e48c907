"""Which dragons the list shows, and in what order."""

from collections.abc import Callable

from goterm.basics.colour import Colour
from goterm.engine.dragons.report import Dragon, Judgement, Status
from goterm.tui.state.app_state import Switches
from goterm.tui.state.background_analysis import Findings

Rank = Callable[[Dragon, Judgement | None], int]
Test = Callable[[Dragon, Judgement | None], bool]


def _urgency(dragon: Dragon, judgement: Judgement | None) -> int:
    if judgement is None:
        return 4
    if judgement.unsettled:
        return int(judgement.status.plain is not Status.CRITICAL)
    return 2 if judgement.status is Status.DEAD else 3


ORDERS: tuple[tuple[str, Rank], ...] = (
    ("size", lambda dragon, _: -len(dragon.stones)),
    ("urgency", _urgency),
    ("liberties", lambda dragon, _: len(dragon.liberties)),
    ("cutting value", lambda _, judgement: -judgement.cutting_value if judgement else 0),
    ("colour", lambda dragon, _: dragon.colour),
)
FILTERS: tuple[tuple[str, Test], ...] = (
    ("all", lambda dragon, judgement: True),
    ("only the unsettled", lambda _, judgement: not judgement or judgement.unsettled),
    ("only Black's", lambda dragon, _: dragon.colour is Colour.BLACK),
    ("only White's", lambda dragon, _: dragon.colour is Colour.WHITE),
)


def listed(findings: Findings, switches: Switches) -> list[Dragon]:
    rank, test = ORDERS[switches.dragon_order][1], FILTERS[switches.dragon_filter][1]
    judged = findings.judgements.get
    chosen = [dragon for dragon in findings.dragons or () if test(dragon, judged(dragon.origin))]
    return sorted(chosen, key=lambda dragon: rank(dragon, judged(dragon.origin)))
