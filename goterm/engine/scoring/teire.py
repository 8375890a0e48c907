"""Teire: the points of their own territory that players have to fill once the dame are taken."""

from collections.abc import Iterable, Mapping, Set

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.liberties import require_liberties
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex
from goterm.engine.board.board import Board
from goterm.engine.board.convert import load
from goterm.engine.board.points import to_point
from goterm.engine.dragons.regions import empty_regions
from goterm.engine.tactics.deepening import new_reader
from goterm.engine.tactics.quick import can_capture

DEPTHS = 1, 4  # players mend what a glance shows to be in danger, if a longer look agrees


def find_teire(
    position: Position, dead: Set[Vertex], seki: Set[Vertex], owners: Mapping[Vertex, Colour]
) -> frozenset[Vertex]:
    """Fill the dame with the dead stones in place, and answer each threat to a border stone."""
    require_liberties(position)
    cleared = position.with_stones(dict.fromkeys(dead))
    living = {stone for colour in Colour for stone in cleared.stones(colour)} - seki
    beside = cleared.liberties(living) - owners.keys()
    # A neutral region that reaches further from the stones is part of an unfinished game.
    narrow = (region.points for region in empty_regions(cleared) if region.points <= beside)
    filled = _Filling(position, living, set[Vertex]().union(*narrow) - dead, owners).finish()
    return frozenset(point for point, owner in owners.items() if filled[point] is owner)


class _Filling:
    def __init__(
        self,
        position: Position,
        living: Set[Vertex],
        dame: set[Vertex],
        owners: Mapping[Vertex, Colour],
    ) -> None:
        self._position, self._living, self._dame, self._owners = position, living, dame, owners
        self._board, self._reader = Board.new(), new_reader()
        self._border = {  # a stone of each string that touches a dame or a living enemy
            min(position.string(stone))
            for stone in living
            for near in stone.neighbours(position.size)
            if near in dame or (near in living and position[near] is not position[stone])
        }

    def finish(self) -> Position:
        """The players take turns, and neither puts a stone where it could be captured."""
        turn, passes = self._position.to_play, 0
        while passes < 2:
            while weak := self._in_danger(self._position, self._border):
                self._defend(min(weak), weak)
            passes += 1
            for point in sorted(self._dame):
                if (after := self._after(turn, point)) and not self._in_danger(after, [point]):
                    self._position, passes = after, 0
                    self._dame.remove(point)
                    break
            turn = turn.opponent
        return self._position

    def _defend(self, stone: Vertex, weak: Set[Vertex]) -> None:
        """Save it along with as many of the `weak` as can be, and on a dame if that will do."""
        position, colour = self._position, self._position.owner(stone)
        beside = {p for each in position.string(stone) for p in each.neighbours(position.size)}
        prey = (position.string(p) for p in beside - self._living if position[p] is colour.opponent)
        near, defences = position.liberties(position.string(stone).union(*prey)), []
        for point in near | position.liberties(near):
            is_open = point in self._dame or self._owners.get(point) is colour
            if is_open and (after := self._after(colour, point)):
                left, room = self._in_danger(after, weak), after.liberties(after.string(stone))
                if stone not in left:
                    defences.append((len(left), point not in self._dame, -len(room), point, after))
        if defences:
            *_, point, self._position = min(defences)
            self._dame.discard(point)
        else:
            self._border.remove(stone)

    def _after(self, colour: Colour, point: Vertex) -> Position | None:
        """None if the move is illegal, or takes stones that are agreed to live."""
        try:
            after = self._position.play(Move(colour, point), retake_ko=True)
        except IllegalMoveError:
            return None
        spares = all(after[near] for near in point.neighbours(after.size) if near in self._living)
        return after if spares else None

    def _in_danger(self, position: Position, stones: Iterable[Vertex]) -> set[Vertex]:
        """A stone in atari is, even in a ko: its owner has to connect."""
        load(self._board, position.with_stones({}))
        return {
            stone
            for stone in stones
            if len(position.liberties(position.string(stone))) == 1
            or all(can_capture(self._reader, self._board, to_point(stone), d) for d in DEPTHS)
        }
