"""An outside engine as a player, kept in step with a game whatever happens to either."""

import threading
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.vertex import Move
from goterm.game.clock import Clocks, System, TimeControl
from goterm.game.game import Game
from goterm.match.client import DEFAULT_TIMEOUT, GtpClient


@dataclass(frozen=True, slots=True)
class Opening:
    """What an engine has to be told before the first move."""

    position: Position
    terms: Terms
    clock: TimeControl | None


class RemotePlayer:
    """Started when first needed, and again after it has died. Methods raise EngineError."""

    def __init__(self, command_line: str, timeout: float = DEFAULT_TIMEOUT) -> None:
        self._command_line, self._timeout = command_line, timeout
        self._client: GtpClient | None = None
        self._opening: Opening | None = None
        self._moves: list[Move] = []  # those on the engine's board

    def start(self, seconds: float, stop: threading.Event | None = None) -> GtpClient:
        """Start the engine, which has so long to give its name."""
        self._client, self._opening = GtpClient(self._command_line, seconds), None
        self._client.introduce(stop)
        self._client.timeout = self._timeout
        return self._client

    def client(self, stop: threading.Event | None = None) -> GtpClient:
        running = self._client and not self._client.closed and self._client
        return running or self.start(self._timeout, stop)

    def follow(self, game: Game, clocks: Clocks, stop: threading.Event | None = None) -> GtpClient:
        """Bring the engine's board to the game's current position."""
        client = self.client(stop)
        start = next((node for node in game.node.ancestry() if node.setup), game.root)
        opening = Opening(game.position_at(start), game.terms, clocks.control)
        moves = game.moves()[start.move_number :]
        if opening != self._opening or moves[: len(self._moves)] != self._moves:
            self._opening, self._moves = None, []
            _set_up(client, opening, stop)
            self._opening = opening
        for move in moves[len(self._moves) :]:
            client.play(move, stop)
            self._moves.append(move)
        return client

    def choose(self, game: Game, clocks: Clocks, stop: threading.Event | None) -> Move | None:
        """Its move, or None if it resigns. Its clock is left running."""
        client, colour = self.follow(game, clocks, stop), game.position.to_play
        if clock := clocks.read(colour):
            clock = clock.after(0)
            client.ask(f"time_left {colour.letter} {int(clock.seconds)} {clock.count}", stop)
            client.timeout = self._timeout + clock.seconds + clock.control.period
        clocks.start(colour)
        move = client.genmove(colour, game.size, stop)
        self._moves += [move] if move else []
        return move

    def close(self) -> None:
        if self._client:
            self._client.close()


def _set_up(client: GtpClient, opening: Opening, stop: threading.Event | None) -> None:
    position = opening.position
    for command in (f"boardsize {position.size}", "clear_board", f"komi {opening.terms.komi:g}"):
        client.send(command, stop)
    if opening.clock:
        _set_clock(client, opening.clock, stop)
    black, white = position.stones(Colour.BLACK), position.stones(Colour.WHITE)
    if len(black) == opening.terms.handicap > 0 and not white:
        handicap = " ".join(["set_free_handicap", *map(str, black)])
        if client.ask(handicap, stop) is not None:
            return
    for stone in black + white:
        client.play(Move(position.owner(stone), stone), stop)


def _set_clock(client: GtpClient, clock: TimeControl, stop: threading.Event | None) -> None:
    main, period = int(clock.main), int(clock.period)
    if clock.system in (System.JAPANESE, System.FISCHER):
        count = f" {clock.count}" if clock.count else ""
        if client.ask(f"kgs-time_settings {clock.system} {main} {period}{count}", stop) is not None:
            return
    # Plain GTP has only Canadian overtime, in which one stone a period is byo-yomi.
    stones = clock.count if clock.system is System.CANADIAN else 1
    overtime = f"{period} {stones}" if clock.has_overtime and period else "0 0"
    client.ask(f"time_settings {main} {overtime}", stop)
