"""The rules, komi and handicap that a record states, and the user's choices that overrule it."""

from dataclasses import dataclass, replace

from goterm.basics.errors import GotermError
from goterm.basics.rules import JAPANESE, KoRule, Rules, Terms, find_rules
from goterm.game.limits import MAX_KOMI
from goterm.game.node import Node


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


def check_komi(komi: float) -> float:
    if not abs(komi) <= MAX_KOMI:
        raise GotermError(f"invalid komi: it must be a number from -{MAX_KOMI} to {MAX_KOMI}")
    return komi


def write_komi(komi: float) -> str:
    """An unusual komi gets trailing zeros, so that it is not read back as stones or hundredths."""
    return f"{komi:g}" if abs(komi) < 25 and komi % 0.5 == 0 else f"{komi:.4f}"


def read_terms(root: Node) -> Terms:
    """From a root whose KM and HA are plain numbers, as they are once a record has been read."""
    rules = find_rules(root.text("RU"))
    komi, handicap = float(root.text("KM") or 0), int(root.text("HA") or 0)
    return Terms(rules or JAPANESE, komi, handicap if handicap > 1 else 0, rules is not None)
