"""What the KGS Go Server tells a robot about its games."""

from goterm.basics.rules import Rules
from goterm.commands.registry import command
from goterm.session.session import Session


@command("kgs-rules")
def kgs_rules(session: Session, rules: Rules) -> None:
    """Set the rules of this game and the next: `japanese`, `chinese`, `aga` or `new_zealand`."""
    session.set_rules(rules)


@command("kgs-game_over")
def game_over(session: Session) -> None:
    """Take the clocks away, since the next game may have none. The record stays."""
    session.clocks.reset(None)
