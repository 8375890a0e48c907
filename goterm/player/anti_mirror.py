"""Breaking a mirror with profit.

A mirror player's answers are known in advance, so this is a puzzle for one player: which moves,
each of them copied, lead to the best move that cannot be copied? Taking the centre is the shortest
such plan. The others capture a string that touches its own image, a race which the first player
wins. Contact moves beside the centre make such strings, and so do two ladders that meet there.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from threading import Event

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex, all_vertices
from goterm.network.network import Network
from goterm.player.mirror import mirrored, opposite

CONTACT_MOVES = 3
LONGEST_PLAN = 40
MOST_LIBERTIES = 8  # of a string that is still worth chasing
STEP_RISK = 1.5  # points charged for each move, since the opponent may stop copying
WORST_PRICE = 3.0  # the most points that breaking the mirror may cost


@dataclass(frozen=True, slots=True)
class Plan:
    steps: tuple[tuple[Position, Vertex], ...]  # each move, with the position that it is for
    end: Position
    broken: bool = False  # whether the last move cannot be copied

    def then(self, vertex: Vertex) -> "Plan | None":
        """With one more move, and its copy if there is one. None if the move is illegal."""
        try:
            after = self.end.play(Move(self.end.to_play, vertex))
        except IllegalMoveError:
            return None
        copied = mirrored(after, opposite(vertex, after.size))
        return Plan((*self.steps, (self.end, vertex)), copied or after, copied is None)

    def moves_from(self, position: Position) -> list[Vertex]:
        """What is left to play, or nothing if the game has left the plan."""
        for number, (before, _) in enumerate(self.steps):
            if before == position:
                return [vertex for _, vertex in self.steps[number:]]
        return []


def find_plan(start: Position, allowed: Set[Vertex], network: Network, stop: Event) -> Plan | None:
    """The most profitable way to a move that cannot be copied, unless all cost too much."""
    sign = 1 if start.to_play is Colour.BLACK else -1
    best, highest = None, sign * network.evaluate(start).lead - WORST_PRICE
    for plan in _plans(start):
        if stop.is_set():
            break
        if plan.steps[0][1] in allowed:
            lead = sign * network.evaluate(plan.end).lead - STEP_RISK * (len(plan.steps) - 1)
            if lead > highest:
                best, highest = plan, lead
    return best


def _plans(start: Position) -> Iterator[Plan]:
    size, enemy = start.size, start.to_play.opponent
    centre = [vertex for vertex in all_vertices(size) if _from_the_middle(vertex, size) <= 2]
    openings = {start.points: Plan((), start)}
    for string in start.strings():
        if start[min(string)] is enemy and len(start.liberties(string)) <= 2:
            yield from _chase(openings[start.points], min(string))
    for _ in range(CONTACT_MOVES + 1):
        longer = {}
        for opening in openings.values():
            strings = {opening.end.string(stone) for stone in centre if opening.end[stone] is enemy}
            for stone in sorted(map(min, strings)):
                yield from _chase(opening, stone)
            for plan in filter(None, map(opening.then, centre)):
                if plan.broken:
                    yield plan
                else:
                    longer[plan.end.points] = plan
        openings = longer


def _chase(start: Plan, stone: Vertex) -> Iterator[Plan]:
    """Take an enemy string's liberties from the outside in, if that breaks the mirror.

    A capture that would be copied is no use. We run with the string's image instead, so that the
    opponent runs too, and the two ladders go on towards the centre.
    """
    plan, size = start, start.end.size
    while len(plan.steps) < LONGEST_PLAN and plan.end[stone]:
        liberties = plan.end.liberties(plan.end.string(stone))
        if not 0 < len(liberties) <= MOST_LIBERTIES:
            return
        outermost = max(liberties, key=lambda point: (_from_the_middle(point, size), point))
        longer = plan.then(outermost)
        if longer and not longer.broken and len(liberties) == 1:
            longer = plan.then(opposite(outermost, size))
        if longer is None:
            return
        if longer.broken:
            yield longer
            return
        plan = longer


def _from_the_middle(vertex: Vertex, size: int) -> float:
    """The square of the distance."""
    return (vertex.row - (size - 1) / 2) ** 2 + (vertex.column - (size - 1) / 2) ** 2
