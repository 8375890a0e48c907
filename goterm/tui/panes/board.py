"""The board, and the mouse on it."""

from textual import events

from goterm.game.game import Game
from goterm.tui.controls import board, commands
from goterm.tui.goban.view import Goban
from goterm.tui.state.app_state import Desk

LEFT_BUTTON = 1


class Board(Goban, can_focus=True):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def on_click(self, event: events.Click) -> None:
        """A click on a stone selects it, unless stones are being edited or counted."""
        desk, vertex = self.desk, self.vertex_at(event.offset)
        desk.focus = "board"
        if vertex and self.scene:
            acts = desk.switches.editing or desk.shown.count or not self.scene.position[vertex]
            plays = acts and event.button == LEFT_BUTTON and not desk.switches.searching
            desk.attempt(lambda: (commands.choose_point if plays else board.point_at)(desk, vertex))

    def on_mouse_scroll_up(self) -> None:
        board.travel(Game.back, "", self.desk)

    def on_mouse_scroll_down(self) -> None:
        board.travel(Game.forward, "", self.desk)
