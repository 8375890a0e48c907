"""The box in which the tour speaks."""

from textual.content import Content
from textual.widgets import Static

from goterm.tui.controls import tour
from goterm.tui.panes.advice import advice
from goterm.tui.state.app_state import Desk


class TourBox(Static):
    _drawn: object = None

    def sync(self, desk: Desk) -> None:
        tour.advance(desk)
        step, host = desk.tour_step, desk.host
        if (step, host.look) == self._drawn:
            return
        self._drawn, self.display = (step, host.look), step is not None
        if step is not None:
            self.update(advice(desk, tour.STOPS[step].words, role=""))
            self.border_title = Content(f"Tour, {step + 1} of {len(tour.STOPS)}")
            self.border_subtitle = Content(f"{host.key('tour.end')} ends it")
