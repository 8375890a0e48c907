"""The session as the panes see it. Only the worker touches the session itself."""

from dataclasses import dataclass

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.engine.scoring.result import Count
from goterm.game.game import Game
from goterm.game.node import Node
from goterm.session.challenge import ChallengeView
from goterm.session.game_in_progress import Phase
from goterm.session.session import Session
from goterm.session.setup import GameSetup


@dataclass(frozen=True)
class Shown:
    game: Game
    node: Node
    revision: int
    position: Position
    terms: Terms
    phase: Phase
    setup: GameSetup | None
    result: str
    count: Count | None
    challenge: ChallengeView | None
    opponent_to_move: bool
    needs_scoring: bool

    @classmethod
    def of(cls, session: Session) -> "Shown":
        game, table, challenge = session.game, session.table, session.debugger.challenge
        return cls(
            game,
            game.node,
            game.revision,
            game.position,
            game.terms,
            table.phase,
            table.setup,
            table.result,
            _count(session),
            challenge.view() if challenge else None,
            table.opponent_to_move,
            table.needs_scoring,
        )

    @property
    def name(self) -> str:
        return self.game.path.name if self.game.path else "new game"


def _count(session: Session) -> Count | None:
    try:
        return session.table.count()
    except GotermError:
        return None
