"""The box in which the tour speaks."""

import re

from textual.content import Content
from textual.widgets import Static

from goterm.tui.controls import tour
from goterm.tui.desk import Desk


class TourBox(Static):
    _drawn: object = None

    def sync(self, desk: Desk) -> None:
        tour.advance(desk)
        step, host = desk.tour_step, desk.host
        if (step, host.look) == self._drawn:
            return
        self._drawn, self.display = (step, host.look), step is not None
        if step is not None:
            pieces = enumerate(re.split("[<>]", tour.STOPS[step].words))
            spans = ((host.key(text), "highlight bold") if n % 2 else text for n, text in pieces)
            self.update(host.look.text(*spans))
            self.border_title = Content(f"Tour, {step + 1} of {len(tour.STOPS)}")
            self.border_subtitle = Content(f"{host.key('tour.end')} ends it")
