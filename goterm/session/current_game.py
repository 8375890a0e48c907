"""The game that a session has open."""

from collections.abc import Callable

from goterm.game.clock import Clocks
from goterm.game.game import Game
from goterm.game.terms import HouseRules


class CurrentGame:
    """The session's parts share this, and so all see the new game when one of them opens it."""

    def __init__(self, house_rules: HouseRules, warn: Callable[[str], None]) -> None:
        self.house_rules, self.warn = house_rules, warn
        self.clocks = Clocks()
        self.replace(Game.new(rules=house_rules.rules))

    def replace(self, game: Game) -> None:
        """Put `game` under the user's house rules, restart the clocks, and pass on its warnings."""
        game.house_rules = self.house_rules
        self.game = game
        self.clocks.reset(self.clocks.control)
        for warning in game.warnings:
            self.warn(warning)
