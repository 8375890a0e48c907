"""What a reading of one dragon answers, with the evidence for it."""

from dataclasses import dataclass

from goterm.basics.search import Line
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.report import Life
from goterm.engine.solver.result import Basis
from goterm.engine.tactics.outcome import Reading


@dataclass(frozen=True, slots=True)
class OwlReading:
    reading: Reading  # for the side that moves first
    life: Life | None  # None if the dragon dies
    line: Line = ()
    way_out: tuple[Vertex, ...] = ()
    prey: Vertex | None = None  # a stone of the string that it lives by capturing
    basis: Basis = Basis.READ  # anything else is the solver's
    has_only_room: bool = False  # its `life` is room for a base, where no two eyes have taken shape
    other_moves: tuple[Vertex, ...] = ()  # the first player's next best, the likeliest first
