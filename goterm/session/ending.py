"""How a game in progress ended, and what that does to its record."""

from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.engine.scoring.result import Count
from goterm.game.game import Game
from goterm.game.node import TERRITORY, Node, Properties

_MANNERS = {"R": "by resignation", "T": "on time"}


@dataclass(frozen=True, slots=True)
class Ending:
    node: Node
    result: str  # as SGF writes it
    replaced: str | None  # the record's result before, or None if the record kept it
    replaced_marks: Properties | None = None  # the node's TB and TW before, if a count wrote them

    @classmethod
    def declare(cls, game: Game, result: str, counted: Count | None = None) -> "Ending":
        """End the game here, and mark the territory and the dead stones if it was `counted`.

        A record that has a result keeps it if this is a side variation.
        """
        node, (*_, last) = game.node, game.root.main_line()
        earlier, marks = game.root.text("RE"), None
        keeps_result = earlier and node is not last
        is_recorded = game.position == game.position_at(node)  # and not one of trial moves
        if keeps_result and not (counted and is_recorded):
            return cls(node, result, None)
        with game.editing(*{game.root, node}):
            if counted and is_recorded:
                marks = {name: node.properties[name] for name in node.properties.keys() & TERRITORY}
                node.set_territory(counted.marks(game.position))
            if not keeps_result:
                game.root.set_text("RE", result)
        return cls(node, result, None if keeps_result else earlier, marks)

    def is_current(self, game: Game) -> bool:
        """False once the user has moved to another node, or has undone the result."""
        return game.node is self.node and bool(game.root.text("RE"))

    def withdraw(self, game: Game) -> None:
        if self.replaced is None and self.replaced_marks is None:
            return
        with game.editing(*{game.root, self.node}):
            if self.replaced is not None:
                game.root.set_text("RE", self.replaced)
            if self.replaced_marks is not None:
                self.node.set_territory(None)
                self.node.properties |= self.replaced_marks

    def __str__(self) -> str:
        winner, _, margin = self.result.partition("+")
        if not margin:
            return "The game is a draw"
        return f"{Colour.parse(winner)} wins {_MANNERS.get(margin, f'by {margin}')}"
