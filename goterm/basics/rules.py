"""Rule sets, and the terms of one game."""

import re
from dataclasses import dataclass, replace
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


JAPANESE = Rules("Japanese", by_area=False, ko=KoRule.SIMPLE)
CHINESE = Rules("Chinese", True, KoRule.POSITIONAL, Compensation.EVERY_STONE)
AGA = Rules("AGA", True, KoRule.SITUATIONAL, Compensation.ALL_BUT_ONE)
TROMP_TAYLOR = Rules("Tromp-Taylor", True, KoRule.POSITIONAL, suicide=True, capture_dead=True)
NEW_ZEALAND = Rules("NZ", True, KoRule.SITUATIONAL, suicide=True)
ING = replace(CHINESE, name="GOE", suicide=True)
KNOWN_RULES = (JAPANESE, CHINESE, AGA, TROMP_TAYLOR, NEW_ZEALAND, ING)

# How records and servers name their rules: each key is the start of a name, without punctuation.
_NAMES = {
    **dict.fromkeys(("jap", "jp", "kor", "kr", "nihon", "territory", "日", "韩", "韓"), JAPANESE),
    **dict.fromkeys(("chin", "cn", "zh", "area", "中"), CHINESE),
    **dict.fromkeys(("aga", "american", "bga", "british", "french"), AGA),
    **dict.fromkeys(("nz", "newzealand"), NEW_ZEALAND),
    **dict.fromkeys(("goe", "ing", "应", "應"), ING),
    **dict.fromkeys(("tromp", "tt"), TROMP_TAYLOR),
}


@dataclass(frozen=True, slots=True)
class Terms:
    """What counting needs to know besides the position."""

    rules: Rules = JAPANESE
    komi: float = 0.0
    handicap: int = 0
    rules_stated: bool = False  # by the record or the user; if not, estimates are by area


def find_rules(name: str) -> Rules | None:
    letters = re.sub(r"[\W_]", "", name.lower())
    return next((rules for start, rules in _NAMES.items() if letters.startswith(start)), None)


def parse_rules(name: str) -> Rules:
    """Raises GotermError for a name that is not known."""
    if rules := find_rules(name):
        return rules
    known = ", ".join(rules.name for rules in KNOWN_RULES)
    raise GotermError(f"unknown rules: {name!r} is not one of {known}")
