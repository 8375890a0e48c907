"""Rule sets, and the terms of one game."""

import re
from dataclasses import dataclass
from enum import StrEnum

from goterm.basics.errors import GotermError


class KoRule(StrEnum):
    SIMPLE = "simple"
    POSITIONAL = "positional"  # no board may recur
    SITUATIONAL = "situational"  # no board may recur with the same player to move


class Compensation(StrEnum):
    """The points that White gets for a handicap of N stones."""

    NONE = "0"
    EVERY_STONE = "N"
    ALL_BUT_ONE = "N-1"


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    by_area: bool
    ko: KoRule
    compensation: Compensation = Compensation.NONE
    suicide: bool = False
    capture_dead: bool = False  # stones left on the board count as alive

    @classmethod
    def parse(cls, name: str) -> "Rules":
        """Find a rule set by name, whatever its case and punctuation. Raises GotermError."""
        for rules in RULE_SETS:
            if _letters(rules.name) == _letters(name):
                return rules
        known = ", ".join(rules.name for rules in RULE_SETS)
        raise GotermError(f"unknown rules: {name!r} is not one of {known}")


JAPANESE = Rules("Japanese", by_area=False, ko=KoRule.SIMPLE)
CHINESE = Rules("Chinese", True, KoRule.POSITIONAL, Compensation.EVERY_STONE)
AGA = Rules("AGA", True, KoRule.SITUATIONAL, Compensation.ALL_BUT_ONE)
TROMP_TAYLOR = Rules("Tromp-Taylor", True, KoRule.POSITIONAL, suicide=True, capture_dead=True)
RULE_SETS = (JAPANESE, CHINESE, AGA, TROMP_TAYLOR)


@dataclass(frozen=True, slots=True)
class Terms:
    """What counting needs to know besides the position."""

    rules: Rules = JAPANESE
    komi: float = 0.0
    handicap: int = 0
    rules_stated: bool = False  # by the record or the user; if not, estimates are by area


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())
