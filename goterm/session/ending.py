"""How a game in progress ended, and what that does to its record."""

from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.game.game import Game
from goterm.game.node import Node

_MANNERS = {"R": "by resignation", "T": "on time"}


@dataclass(frozen=True, slots=True)
class Ending:
    node: Node
    result: str  # as SGF writes it
    replaced: str | None  # the record's result before, or None if the record kept it

    @classmethod
    def declare(cls, game: Game, result: str) -> "Ending":
        """End the game here. A record that has a result keeps it if this is a side variation."""
        earlier, (*_, last) = game.root.text("RE"), game.root.main_line()
        if earlier and game.node is not last:
            return cls(game.node, result, None)
        game.set_info("RE", result)
        return cls(game.node, result, earlier)

    def is_current(self, game: Game) -> bool:
        """False once the user has moved to another node, or has undone the result."""
        return game.node is self.node and bool(game.root.text("RE"))

    def withdraw(self, game: Game) -> None:
        if self.replaced is not None:
            game.set_info("RE", self.replaced)

    def __str__(self) -> str:
        winner, _, margin = self.result.partition("+")
        if not margin:
            return "The game is a draw"
        return f"{Colour.parse(winner)} wins {_MANNERS.get(margin, f'by {margin}')}"
