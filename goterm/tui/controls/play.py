"""Playing a game: moves, the opponent's answers, hints, and the count."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from goterm.basics.errors import GotermError
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex
from goterm.engine.player.choice import Choice
from goterm.session.game_in_progress import Phase
from goterm.session.setup import GOTERM, HUMAN
from goterm.tui.controls.keymap import Action
from goterm.tui.screens.dialog import confirmation
from goterm.tui.state.app_state import Desk
from goterm.tui.state.session_view import Shown

THINKING = "Thinking"


def put(desk: Desk, vertex: Vertex | None) -> None:
    """Do what Enter means at that point, or pass: attack a proof, mark stones dead, or play."""
    session = desk.session
    if (desk.shown.opponent_to_move or is_thinking(desk)) and not desk.shown.challenge:
        raise GotermError(f"not your turn: {desk.shown.position.to_play} is to play")

    def work(control: Control) -> str | None:
        if challenge := session.debugger.challenge:
            return challenge.attack(vertex, control).story
        colour = session.position.to_play
        if vertex and session.table.phase is Phase.SCORING:
            session.table.toggle(vertex)
        else:
            session.table.play(vertex)
        return None if vertex else f"{colour} passes."

    desk.switches.searching = False
    desk.do_now(work)


def undo(desk: Desk) -> None:
    session = desk.session

    def work(control: Control) -> None:
        (session.debugger.challenge or session.table).undo()

    hurry(desk)
    desk.do_now(work)


def is_thinking(desk: Desk) -> bool:
    return bool(desk.worker.job and desk.worker.job.label == THINKING)


def hurry(desk: Desk) -> None:
    """Cut the opponent's thinking short, so that what the user asks for next need not wait."""
    if is_thinking(desk) and desk.worker.job:
        desk.worker.job.control.stop.set()


def carry_on(desk: Desk) -> None:
    """Let the opponent answer, or start the count, when that is due and the engine is ready."""
    shown = desk.shown
    outside = shown.setup and shown.setup.opponent not in (GOTERM, HUMAN)
    if shown.opponent_to_move and (outside or desk.compiler.is_ready("player")):
        desk.do(partial(_reply, desk), THINKING)
    elif (
        shown.needs_scoring and desk.compiler.is_ready("scoring") and desk.counted is not shown.node
    ):
        desk.counted = shown.node  # if it is stopped or fails, it is not tried for ever
        count(desk)
    elif not shown.needs_scoring:
        desk.counted = None


def watch_clock(desk: Desk) -> None:
    clocks, table = desk.session.clocks, desk.session.table
    if running := clocks.running:
        clock = clocks.read(running)
        if clock and clock.expired and desk.shown.setup and not desk.worker.job:
            desk.do(lambda control: table.check_time() and f"{table.result}.")
        desk.host.redraw(live=True)


def think_aloud(desk: Desk, shown: Shown) -> Callable[[Choice], None]:
    def show(choice: Choice) -> None:
        desk.thought = (shown, choice)
        desk.found()

    return show


def _reply(desk: Desk, control: Control) -> str:
    return desk.session.table.reply(control, think_aloud(desk, Shown.of(desk.session))).story


def engine_moves(desk: Desk) -> None:
    """Give the side to move to the opponent. One that failed to move is asked again."""
    session = desk.session

    def sit_down(control: Control) -> None:
        table, user = session.table, session.position.to_play.opponent
        setup = table.setup or replace(desk.config.setup, clock="")
        if not table.setup or setup.opponent == HUMAN or setup.colour is not user:
            opponent = GOTERM if setup.opponent == HUMAN else setup.opponent
            table.join(replace(setup, colour=user, opponent=opponent, level=None, mirror=None))

    if not (desk.shown.opponent_to_move or is_thinking(desk)):
        desk.switches.searching = desk.switches.lighting = desk.switches.editing = False
        desk.show_tab("play")
        desk.do(sit_down)
        desk.do(partial(_reply, desk), THINKING, needs="player")


def hint(desk: Desk) -> None:
    def work(control: Control) -> str:
        show = think_aloud(desk, Shown.of(desk.session))
        show(choice := desk.session.table.hint(control, show))
        if vertex := choice.vertex:
            desk.host.post(lambda: setattr(desk, "cursor", vertex))
        return f"Hint: {choice.vertex or 'pass'}. {choice.explanation}"

    desk.show_tab("play")
    desk.do(work, "Looking for a hint", needs="player", gives_way=True)


def resign(desk: Desk) -> None:
    table = desk.session.table

    def work(control: Control) -> str:
        table.resign()
        return f"{table.result}."

    def act() -> None:
        hurry(desk)
        desk.do(work, then=partial(desk.show_tab, "play"))

    desk.host.ask(confirmation("Resign", "Give up this game?", "Yes, resign", act))


def count(desk: Desk) -> None:
    desk.show_tab("play")
    desk.do(desk.session.table.begin_scoring, "Finding the dead stones", needs="scoring")


def accept(desk: Desk) -> None:
    def work(control: Control) -> str:
        desk.session.table.accept()
        return f"{desk.session.table.result}."

    desk.do(work)


def _in(*phases: Phase) -> Callable[[Desk], bool]:
    return lambda desk: desk.shown.phase in phases


def _at_cursor(desk: Desk) -> None:
    put(desk, desk.cursor)


ACTIONS = (
    Action(
        "count.toggle",
        "enter space",
        "dead or alive",
        _at_cursor,
        "Mark the group under the cursor dead, or alive again",
        "board",
        _in(Phase.SCORING),
    ),
    Action(
        "count.accept",
        "a",
        "accept",
        accept,
        "End the game with this count",
        when=_in(Phase.SCORING),
    ),
    Action(
        "count.resume",
        "r",
        "resume",
        lambda desk: desk.do(lambda control: desk.session.table.resume()),
        "Play on, in place of counting",
        when=_in(Phase.SCORING, Phase.OVER),
    ),
    Action("play.move", "enter space", "play", _at_cursor, "Play at the cursor", "board"),
    Action("play.pass", "p", "pass", lambda desk: put(desk, None)),
    Action("play.undo", "u", "undo", undo, "Take back your last move, and the answer to it"),
    Action(
        "play.engine",
        "m",
        "engine plays",
        engine_moves,
        "The engine takes the side that is to play",
    ),
    Action("play.hint", "t", "hint", hint, "Ask what the engine would play"),
    Action("play.resign", "X", "resign", resign, when=_in(Phase.PLAYING, Phase.SCORING)),
    Action("play.count", "=", "count", count, "Mark the dead stones, and count the position"),
    Action(
        "play.leave",
        "",
        "stop playing",
        lambda desk: desk.do(lambda control: desk.session.table.leave()),
        "Send the opponent away, and keep the game for study",
        when=_in(Phase.PLAYING),
    ),
)
