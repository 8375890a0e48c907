"""The whole board at a glance, as in the app's list."""

from goterm.commands.registry import command
from goterm.engine.dragons.report import Judgement
from goterm.session.session import Session

_ROW = "{:<10}{:>7}{:>6}  {}"


def _table(judgements: list[Judgement]) -> str:
    rows = [
        _ROW.format(str(each.dragon), len(each.dragon.stones), each.eye_count, each.summary)
        for each in judgements
    ]
    return "\n".join([_ROW.format("dragon", "stones", "eyes", "status"), *rows] if rows else [])


@command(reply=_table, analyze="string")
def dragons(session: Session) -> list[Judgement]:
    """List the dragons, the largest first, with their stones, eyes and status in words."""
    return list(session.engine.inspector.judgements(session.position, session.control))
