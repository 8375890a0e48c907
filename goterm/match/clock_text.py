"""Time controls as people write them: `10m`, `10m+5s`, `10m+5x30s`, `10m+25/5m`."""

import re

from goterm.basics.errors import GotermError
from goterm.game.clock import System, TimeControl

FORMS = "none, 10m (absolute), 10m+5s (Fischer), 10m+5x30s (byo-yomi) or 10m+25/5m (Canadian)"
_DURATION = r"([0-9]{1,5}(?:\.[0-9]{1,3})?)([hms]?)"
_CLOCK = re.compile(rf"{_DURATION}(?:\+(?:([1-9][0-9]{{0,2}})([x/]))?{_DURATION})?")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_OVERTIME = {"x": System.JAPANESE, "/": System.CANADIAN, None: System.FISCHER}


def parse_clock(text: str) -> TimeControl | None:
    """Without a unit, the main time is in minutes and the rest in seconds. Raises GotermError."""
    written = "".join(text.lower().split())
    if written in ("", "none", "off"):
        return None
    if match := _CLOCK.fullmatch(written):
        main, main_unit, count, sign, period, period_unit = match.groups()
        control = TimeControl(
            _OVERTIME[sign] if period else System.ABSOLUTE,
            float(main) * _SECONDS[main_unit or "m"],
            float(period or 0) * _SECONDS[period_unit or "s"],
            int(count or 0),
        )
        if control.main or control.has_overtime:
            return control
    raise GotermError(f"invalid clock: {text[:40]!r} is not like {FORMS}")
