"""What is always in view: the game's name and state, and the two players."""

from rich.text import Text

from goterm.basics.colour import Colour
from goterm.session.game_in_progress import Phase
from goterm.tui.state.app_state import Desk
from goterm.tui.style.look import Span
from goterm.tui.style.text import spread
from goterm.tui.widgets.base import Lines


class Header(Lines):
    def sync(self, desk: Desk) -> None:
        shown, estimate = desk.shown, desk.survey.estimate
        lead = str(shown.count or estimate or "")
        right = self.look.text(
            f"  move {shown.node.move_number}  ",
            _state(desk),
            (f"  komi {shown.terms.komi:g}", "faint"),
            (f"  {shown.terms.rules.name}" if self.size.width > 100 else "", "faint"),
            (f"  {'even' if lead == '0' else lead}" if lead else "", "note bold"),
            " ",
        )
        left = self.look.text(
            (" goterm  ", "highlight bold"), shown.name, "*" * shown.game.modified
        )
        self.show(spread(left, right, self.size.width))


class Players(Lines):
    def sync(self, desk: Desk) -> None:
        position = desk.shown.position
        where = self.look.text(
            (" last ", "faint"),
            str(position.last_move or "none"),
            *([("  ko ", "faint"), (str(position.ko), "doubt bold")] if position.ko else []),
        )
        cursor = self.look.text((" at ", "faint"), (f"{desk.cursor!s:<4}", " bold"))
        players = (self._player(desk, colour) for colour in Colour)
        self.show(*players, spread(where, cursor, self.size.width))

    def _player(self, desk: Desk, colour: Colour) -> Text:
        shown = desk.shown
        root, turn = shown.game.root, (shown.challenge or shown).position.to_play
        to_play = turn is colour and not (shown.result or shown.count)
        name = root.text(f"P{colour.letter}") or str(colour)
        left = self.look.text(
            ("›" if to_play else " ", "highlight bold"),
            self.look.stone(colour),
            (f" {name} ", " bold" if to_play else ""),
            (root.text(f"{colour.letter}R"), "faint"),
        )
        clock = desk.session.table.clock_text(colour)
        right = self.look.text(
            (" took " if clock else " captures ", "faint"),
            f"{shown.position.captures(colour)} ",
            (f" {clock} " if clock else "", "highlight bold" if to_play else ""),
        )
        return spread(left, right, self.size.width)


def _state(desk: Desk) -> Span:
    shown, turn = desk.shown, f"{desk.shown.position.to_play} to play"
    if shown.challenge:
        return " try to kill it ", "doubt reverse"
    if desk.switches.searching and desk.tree:
        return " search ", "note reverse"
    if desk.switches.editing:
        return f" editing, {turn} ", "doubt reverse"
    if shown.phase is Phase.SCORING:
        return " counting ", "doubt reverse"
    return shown.result or turn, " bold"
