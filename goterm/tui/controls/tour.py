"""A first-time user's tour of the sample game. Each step waits for the user to try it."""

from collections.abc import Callable
from dataclasses import dataclass

from goterm.basics.vertex import Vertex
from goterm.tui.controls.keymap import Action
from goterm.tui.state.app_state import Desk

SAMPLE = "endgame.sgf"
GROUP = Vertex(1, 4)  # E2
STEPS_TO_TRY = 4


@dataclass(frozen=True)
class Stop:
    words: str  # <an.action> stands for its key
    done: Callable[[Desk], object]


STOPS = (
    Stop(
        "Move the cursor to E2 with the arrows. Its dragon lights up.",
        lambda desk: desk.cursor in desk.shown.position.string(GROUP),
    ),
    Stop("Can it be killed? Press <search.safety> to open a proof search.", lambda desk: desk.tree),
    Stop(
        "Press <search.step> a few times. The tree grows, and the board follows.",
        lambda desk: (
            desk.tree and (desk.tree.view.nodes >= STEPS_TO_TRY or desk.tree.view.finished)
        ),
    ),
    Stop(
        "Press <search.run> to run to the end. Later, <search.kill> lets you attack a proof.",
        lambda desk: desk.tree and desk.tree.view.finished,
    ),
    Stop(
        "Now find White's best move, and play it with <play.move>.",
        lambda desk: desk.shown.node.move_number,
    ),
    Stop(
        "Press <play.engine>, and goterm plays Black. <app.help> lists every key.",
        lambda desk: desk.shown.setup,
    ),
)


def is_due(desk: Desk) -> bool:
    return desk.config.display.tour and not desk.memory.recall("tour")


def begin(desk: Desk) -> None:
    desk.tour_step = 0
    desk.memory.note("tour", "seen")


def advance(desk: Desk) -> None:
    """Move on past each stop that the user has done. Opening another game ends the tour."""
    while (step := desk.tour_step) is not None:
        if step == len(STOPS) or desk.shown.name != SAMPLE or not GROUP.is_on(desk.shown.game.size):
            desk.tour_step = None
        elif STOPS[step].done(desk):
            desk.tour_step = step + 1
        else:
            return


def end(desk: Desk) -> None:
    desk.tour_step = None


ACTIONS = (
    Action("tour.end", "Q", "end the tour", end, when=lambda desk: desk.tour_step is not None),
)
