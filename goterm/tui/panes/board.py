"""The board, and the mouse on it."""

from textual import events

from goterm.game.game import Game
from goterm.tui.controls import board, commands
from goterm.tui.goban.view import Goban
from goterm.tui.state.app_state import AppState

LEFT_BUTTON = 1


class Board(Goban, can_focus=True):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state = state

    def on_click(self, event: events.Click) -> None:
        """A click on a stone selects it, unless stones are being edited or counted."""
        state, vertex = self.state, self.vertex_at(event.offset)
        state.focus = "board"
        if vertex and self.scene:
            acts = state.switches.editing or state.view.count or not self.scene.position[vertex]
            shows_the_game = not (state.switches.searching or (state.solution and state.variation))
            plays = acts and event.button == LEFT_BUTTON and shows_the_game
            state.attempt(
                lambda: (commands.choose_point if plays else board.point_at)(state, vertex)
            )

    def on_mouse_scroll_up(self) -> None:
        board.travel(Game.back, "", self.state)

    def on_mouse_scroll_down(self) -> None:
        board.travel(Game.forward, "", self.state)
