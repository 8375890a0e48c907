"""The engine's views: overlays, the dragon list, live analysis and the whole-game review."""

from collections.abc import Callable, Iterator
from functools import partial

from goterm.basics.errors import GotermError
from goterm.basics.search import Control
from goterm.session.review import Review, annotate, review
from goterm.tui.controls.board import point_at
from goterm.tui.controls.editing import edit
from goterm.tui.controls.keymap import Action
from goterm.tui.controls.play import think_aloud
from goterm.tui.state import dragon_details, dragon_list
from goterm.tui.state.app_state import Desk
from goterm.tui.state.workers import Job


def toggle(name: str, legend: str, desk: Desk) -> None:
    on = not getattr(desk.switches, name)
    setattr(desk.switches, name, on)
    desk.switches.searching = False
    desk.say(legend if on else "")


def toggle_ownership(desk: Desk) -> None:
    sure = "BB and WW are" if desk.host.look.lettered else "Solid squares are"
    toggle("ownership", f"Who owns each point. {sure} the surest.", desk)


def toggle_analysis(desk: Desk) -> None:
    toggle("analysing", "The engine's best moves are lettered on the board.", desk)
    desk.show_tab("play")
    keep_analysing(desk)


def keep_analysing(desk: Desk) -> None:
    """Analyse whatever position is on screen, except while the opponent thinks."""
    shown, session = desk.shown, desk.session
    wanted = shown.position if desk.switches.analysing and not shown.opponent_to_move else None
    if wanted == desk.analysed:
        return
    desk.analysed = wanted
    desk.analyst.stop()
    if wanted:
        allowed, show = session.game.legal_moves(), think_aloud(desk, shown)

        def work(control: Control) -> None:
            for choice in session.engine.player.analyse(wanted, shown.terms, allowed, control):
                show(choice)

        desk.analyst.add(Job(work, needs="player"))


def start_review(desk: Desk) -> None:
    session = desk.session

    def begin(control: Control) -> str | None:
        if not session.game.line()[-1].move_number:
            return "There are no moves to review."
        own = Control()
        stages = review(session.engine, session.game, own)
        job = Job(partial(follow, stages), needs="player", control=own)
        desk.host.post(partial(desk.reviewer.replace, job))
        return None

    def follow(stages: Iterator[Review], control: Control) -> None:
        for stage in stages:
            desk.host.post(partial(_show_review, desk, stage, control))

    desk.show_tab("review")
    desk.do(begin)


def _show_review(desk: Desk, stage: Review, control: Control) -> None:
    if not control.stop.is_set():
        desk.review = stage
        desk.host.redraw(live=True)


def keep_review(desk: Desk) -> None:
    if not ((found := desk.review) and found.finished):
        raise GotermError("no review: let one finish first")
    edit(desk, lambda game: annotate(game, found), "The review is in the comments and variations.")


def turn(name: str, count: Callable[[Desk], int], step: int, desk: Desk) -> None:
    """Go round the values of one of the switches."""
    setattr(desk.switches, name, (getattr(desk.switches, name) + step) % max(1, count(desk)))


def next_dragon(desk: Desk) -> None:
    dragons = dragon_list.listed(desk.survey.now, desk.switches)
    here = next((n for n, dragon in enumerate(dragons) if desk.cursor in dragon.stones), -1)
    desk.switches.lighting = True
    desk.show_tab("dragons")
    if dragons:
        point_at(desk, dragons[(here + 1) % len(dragons)].heart)


_facet = partial(turn, "facet", lambda desk: len(dragon_details.at_cursor(desk)))

ACTIONS = (
    Action("dragons.previous_part", "left h", "previous part", partial(_facet, -1), pane="dragons"),
    Action(
        "dragons.next_part",
        "right l enter",
        "next part",
        partial(_facet, 1),
        "Light its key moves, strings, eyes, neighbours and cuts in turn",
        "dragons",
    ),
    Action(
        "dragons.sort",
        "o",
        "order",
        partial(turn, "dragon_order", lambda desk: len(dragon_list.ORDERS), 1),
        "Sort by size, urgency, liberties, cutting value or colour",
        "dragons",
    ),
    Action(
        "dragons.filter",
        "f",
        "filter",
        partial(turn, "dragon_filter", lambda desk: len(dragon_list.FILTERS), 1),
        "Show all, only the unsettled, or one colour",
        "dragons",
    ),
    Action(
        "view.next_dragon", "d", "next dragon", next_dragon, "Go to the next dragon in the list"
    ),
    Action(
        "view.lighting",
        "I",
        "light dragons",
        partial(toggle, "lighting", "The dragon under the cursor is lit."),
        "Light the dragon under the cursor, or stop lighting it",
    ),
    Action("view.ownership", "o", "ownership", toggle_ownership, "Show who owns each point"),
    Action(
        "view.policy",
        "y",
        "likely moves",
        partial(toggle, "policy", "The policy: how likely each move is, in per cent."),
        "Show the policy: the moves that a player would consider",
    ),
    Action("view.numbers", "#", "move numbers", partial(toggle, "numbers", "")),
    Action("view.analyse", "A", "analyse", toggle_analysis, "Keep the engine thinking aloud"),
    Action(
        "view.review", "R", "review", start_review, "Review the game: its lead, mistakes and turns"
    ),
    Action("review.keep", "a", "add to the record", keep_review, pane="review"),
)
