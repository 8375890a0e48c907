"""The box in which the tour speaks."""

from textual.content import Content
from textual.widgets import Static

from goterm.tui.controls import tour
from goterm.tui.panes.advice import advice
from goterm.tui.state.app_state import AppState


class TourBox(Static):
    _drawn: object = None

    def sync(self, state: AppState) -> None:
        tour.advance(state)
        step, host = state.tour_step, state.host
        if (step, host.look) == self._drawn:
            return
        self._drawn, self.display = (step, host.look), step is not None
        if step is not None:
            self.update(advice(state, tour.STEPS[step].words, role=""))
            self.border_title = Content(f"Tour, {step + 1} of {len(tour.STEPS)}")
            self.border_subtitle = Content(f"{host.key('tour.end')} ends it")
