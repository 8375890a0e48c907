"""A board that is only partly known. What it says holds whatever the rest may be."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Point = tuple[int, int]
Points = frozenset[Point]


@dataclass(frozen=True)
class PartialBoard:
    size: int
    own: Points  # the stones of the side to move
    other: Points
    empty: Points

    @property
    def known(self) -> Points:
        return self.own | self.other | self.empty

    def within(self, zone: Points) -> "PartialBoard":
        return PartialBoard(self.size, self.own & zone, self.other & zone, self.empty & zone)

    def around(self, points: Iterable[Point]) -> set[Point]:
        """The neighbours of `points`, known or not."""
        inside, lines = set(points), range(self.size)
        beside = (((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) for r, c in inside)
        return {(r, c) for four in beside for r, c in four if r in lines and c in lines} - inside

    def parts(self, points: Iterable[Point]) -> Iterator[set[Point]]:
        left = set(points)
        while left:
            part, frontier = set(), {left.pop()}
            while frontier:
                part |= frontier
                frontier = self.around(frontier) & left
                left -= frontier
            yield part

    def after(self, move: Point | None) -> tuple["PartialBoard", Points]:
        """The board after a legal move, and the stones that it is sure to capture.

        Stones that it may or may not capture become unknown.
        """
        if move is None:
            return PartialBoard(self.size, self.other, self.own, self.empty), frozenset()
        own, empty = self.own | {move}, self.empty - {move}
        surviving: set[Point] = set()
        captured: set[Point] = set()
        for string in self.parts(self.other):
            rim = self.around(string)
            if rim & empty:
                surviving |= string
            elif move in rim and rim <= own:
                captured |= string
        return PartialBoard(self.size, frozenset(surviving), own, empty | captured), frozenset(
            captured
        )

    def is_surely_legal(self, move: Point) -> bool:
        """Apart from ko."""
        return move in self.empty and bool(self._rim_after(move) & self.after(move)[0].empty)

    def is_surely_suicide(self, move: Point) -> bool:
        return self._rim_after(move) <= self.after(move)[0].own

    def possible_ko(self, move: Point | None) -> Point | None:
        """The point at which the move may start a ko, if that point is known afterwards."""
        captured = self.after(move)[1]
        if move is None or len(captured) != 1 or self.around([move]) & (self.own | self.empty):
            return None
        return min(captured)

    def pass_alive(self, stones: Points) -> set[Point]:
        """Benson's algorithm for one side's stones, with only the regions that are wholly known."""
        strings = [(string, self.around(string)) for string in self.parts(stones)]
        regions = [(r & self.empty, self.around(r)) for r in self.parts(self.known - stones)]
        while True:
            alive = {stone for string, _ in strings for stone in string}
            eyes = [empty for empty, wall in regions if empty and wall <= alive]
            kept = [(s, rim) for s, rim in strings if sum(eye <= rim for eye in eyes) >= 2]
            if len(kept) == len(strings):
                return alive
            strings = kept

    def _rim_after(self, move: Point) -> set[Point]:
        return self.around(next(part for part in self.parts(self.own | {move}) if move in part))
