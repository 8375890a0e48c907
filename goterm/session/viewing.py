"""Where a record opens, in the app and in the console."""

from goterm.game.game import Game


def for_viewing(game: Game) -> Game:
    """A game opens at its end; a problem or a trace at its start, which gives nothing away."""
    if not game.root.setup or game.terms.handicap:
        game.to_end()
    return game
