"""The rules, komi and handicap that a record states, and the user's choices that overrule it."""

import re
from dataclasses import dataclass, replace

from goterm.basics.errors import GotermError
from goterm.basics.rules import AGA, CHINESE, JAPANESE, RULE_SETS, KoRule, Rules, Terms
from goterm.game.limits import MAX_KOMI
from goterm.game.node import Node

NEW_ZEALAND = Rules("NZ", True, KoRule.SITUATIONAL, suicide=True)
ING = replace(CHINESE, name="GOE", suicide=True)
KNOWN_RULES = (*RULE_SETS, NEW_ZEALAND, ING)

# How records and servers name their rules: each key is the start of a name, without punctuation.
_NAMES = {
    **dict.fromkeys(("jap", "jp", "kor", "kr", "nihon", "territory", "日", "韩", "韓"), JAPANESE),
    **dict.fromkeys(("chin", "cn", "zh", "area", "中"), CHINESE),
    **dict.fromkeys(("aga", "american", "bga", "british", "french"), AGA),
    **dict.fromkeys(("nz", "newzealand"), NEW_ZEALAND),
    **dict.fromkeys(("goe", "ing", "应", "應"), ING),
    **dict.fromkeys(("tromp", "tt"), Rules.parse("Tromp-Taylor")),
}


@dataclass(frozen=True, slots=True)
class HouseRules:
    """What the user's flags ask for. None leaves the matter to the record."""

    rules: Rules | None = None
    ko: KoRule | None = None
    suicide: bool | None = None

    def apply(self, terms: Terms) -> Terms:
        rules = self.rules or terms.rules
        suicide = rules.suicide if self.suicide is None else self.suicide
        rules = replace(rules, ko=self.ko or rules.ko, suicide=suicide)
        return replace(terms, rules=rules, rules_stated=terms.rules_stated or bool(self.rules))


def find_rules(name: str) -> Rules | None:
    letters = re.sub(r"[\W_]", "", name.lower())
    return next((rules for start, rules in _NAMES.items() if letters.startswith(start)), None)


def parse_rules(name: str) -> Rules:
    """Raises GotermError for a name that is not known."""
    if rules := find_rules(name):
        return rules
    known = ", ".join(rules.name for rules in KNOWN_RULES)
    raise GotermError(f"unknown rules: {name!r} is not one of {known}")


def check_komi(komi: float) -> float:
    if not abs(komi) <= MAX_KOMI:
        raise GotermError(f"invalid komi: it must be a number from -{MAX_KOMI} to {MAX_KOMI}")
    return komi


def write_komi(komi: float) -> str:
    """An odd komi gets trailing zeros, so that it is not read back as stones or hundredths."""
    return f"{komi:g}" if abs(komi) < 25 and komi % 0.5 == 0 else f"{komi:.4f}"


def read_terms(root: Node) -> Terms:
    """From a root whose KM and HA are plain numbers, as they are once a record has been read."""
    rules = find_rules(root.text("RU"))
    komi, handicap = float(root.text("KM") or 0), int(root.text("HA") or 0)
    return Terms(rules or JAPANESE, komi, handicap if handicap > 1 else 0, rules is not None)
