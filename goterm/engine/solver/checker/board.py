"""A board that is only partly known. What it says holds whatever the rest may be."""

from typing import NamedTuple

from goterm.engine.solver.checker.grid import PASS, Grid


class PartialBoard(NamedTuple):
    grid: Grid
    own: int  # the stones of the side to move
    other: int
    empty: int
    own_outside: int
    other_outside: int

    @property
    def known(self) -> int:
        return self.own | self.other | self.empty

    def within(self, zone: int) -> "PartialBoard":
        grid, own, other, empty, own_outside, other_outside = self
        return PartialBoard(
            grid, own & zone, other & zone, empty & zone, own_outside, other_outside
        )

    def after(self, move: int) -> "PartialBoard":
        """The board after a legal move. Stones that it may or may not capture become unknown."""
        grid, own, other, empty, own_outside, other_outside = self
        if move == PASS:
            return PartialBoard(grid, other, own, empty, other_outside, own_outside)
        own, empty = own | move, empty & ~move
        surviving = grid.reach(grid.around(empty | other_outside), other)
        for string in grid.parts(other ^ surviving):
            rim = grid.around(string)
            if rim & move and not rim & ~(own | own_outside):
                empty |= string
        return PartialBoard(grid, surviving, own, empty, other_outside, own_outside)

    def without_liberty(self) -> int:
        """The stones of the side that is not to move whose strings show no liberty."""
        breathing = self.grid.around(self.empty | self.other_outside)
        return self.other ^ self.grid.reach(breathing, self.other)

    def is_surely_legal(self, move: int, after: "PartialBoard") -> bool:
        """Apart from ko."""
        return bool(self._rim(move) & (after.empty | self.own_outside))

    def is_surely_suicide(self, move: int, after: "PartialBoard") -> bool:
        return not self._rim(move) & ~(after.own | self.other_outside)

    def possible_ko(self, move: int, after: "PartialBoard") -> int:
        """The point from which the move may bar the opponent, if it is known afterwards, or 0."""
        captured = after.empty & self.other
        if captured.bit_count() != 1:
            return 0
        return (
            0 if self.grid.around(move) & (self.own | self.empty | self.own_outside) else captured
        )

    def sure_ko(self, move: int, after: "PartialBoard") -> int:
        """The point from which the move bars the opponent on every board, or 0."""
        ko = self.possible_ko(move, after)
        return ko if self.grid.around(move) & ~(after.own | self.other_outside) == ko else 0

    def _rim(self, move: int) -> int:
        return self.grid.around(self.grid.reach(move, self.own | move))
