"""A first-time user's tour of the sample game. Each step waits for the user to try it."""

from collections.abc import Callable
from dataclasses import dataclass

from goterm.basics.vertex import Vertex
from goterm.tui.controls.keymap import Action
from goterm.tui.state.app_state import AppState

SAMPLE = "endgame.sgf"
GROUP = Vertex(1, 4)  # E2
STEPS_TO_TRY = 4


@dataclass(frozen=True)
class TourStep:
    words: str  # <an.action> stands for its key
    done: Callable[[AppState], object]


STEPS = (
    TourStep(
        "Move the cursor to E2 with the arrows. Its dragon lights up.",
        lambda state: state.cursor in state.view.position.string(GROUP),
    ),
    TourStep(
        "Can it be killed? Press <search.safety> to open a proof search.", lambda state: state.tree
    ),
    TourStep(
        "Press <search.step> a few times. The tree grows, and the board follows.",
        lambda state: (
            state.tree and (state.tree.view.nodes >= STEPS_TO_TRY or state.tree.view.finished)
        ),
    ),
    TourStep(
        "Press <search.run> to run to the end. Later, <search.kill> lets you attack a proof.",
        lambda state: state.tree and state.tree.view.finished,
    ),
    TourStep(
        "Now find White's best move, and play it with <play.move>.",
        lambda state: state.view.node.move_number,
    ),
    TourStep(
        "Press <play.engine>, and goterm plays Black. <app.help> lists every key.",
        lambda state: state.view.setup,
    ),
)


def is_due(state: AppState) -> bool:
    return state.config.display.tour and not state.remembered.recall("tour")


def begin(state: AppState) -> None:
    state.tour_step = 0
    state.remembered.note("tour", "seen")


def advance(state: AppState) -> None:
    """Move on past each step that the user has done. Opening another game ends the tour."""
    while (step := state.tour_step) is not None:
        if step == len(STEPS) or state.view.name != SAMPLE or not GROUP.is_on(state.view.game.size):
            state.tour_step = None
        elif STEPS[step].done(state):
            state.tour_step = step + 1
        else:
            return


def end(state: AppState) -> None:
    state.tour_step = None


ACTIONS = (
    Action("tour.end", "Q", "end the tour", end, when=lambda state: state.tour_step is not None),
)
