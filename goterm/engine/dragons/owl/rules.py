"""How owl reading shares out its work, and the rules that can be switched off to measure them."""

from collections.abc import Set

from goterm.jit.records import Record


class OwlRules(Record):
    network_share: float  # the network's share in a value; playouts have the rest
    playouts_per_judgement: int

    escape_wins: bool  # an escape makes other moves needless, as a win does
    escape_last: bool  # escaping moves come after those that make eyes
    escape_always: bool  # but one is tried even past the limit on moves
    escape_skips_eyes: bool  # eyes are not evaluated after a few escaping moves
    escape_limit: bool  # and after a few more, the dragon has escaped
    escape_key: bool  # the count of them is part of a node's key


def set_rules(rules: OwlRules, enclosed: bool, disabled: Set[str]) -> None:
    """The network is at its best in the open, and playouts are where a dragon is shut in."""
    rules.network_share = 0.2 if enclosed else 0.5
    rules.playouts_per_judgement = 48 if enclosed else 32
    rules.escape_wins = "escape-wins" not in disabled
    rules.escape_last = "escape-last" not in disabled
    rules.escape_always = "escape-always" not in disabled
    rules.escape_skips_eyes = "escape-skips-eyes" not in disabled
    rules.escape_limit = "escape-limit" not in disabled
    rules.escape_key = "escape-key" not in disabled
