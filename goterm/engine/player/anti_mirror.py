"""Breaking a mirror with profit.

A mirror player's answers are known in advance, so this is a puzzle for one player: which moves,
each of them copied, lead to the best move that cannot be copied? Taking the centre is the shortest
such plan. The others capture a string that touches its own image, a race which the first player
wins. Contact moves beside the centre make such strings, and so do two ladders that meet there.
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush, nlargest
from itertools import chain, islice
from math import inf
from operator import itemgetter
from threading import Event

from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex, all_vertices
from goterm.engine.network.network import Network
from goterm.engine.player.mirror import mirrored, opposite

OPENING_MOVES = 2  # every plan of up to so many moves is tried
PLANS_WEIGHED = 600
MOST_POSITIONS = 1000
FINALISTS = 8
FINALIST_SYMMETRIES = 4  # the network sees each finalist turned in so many ways
LONGEST_PLAN = 40
MOST_LIBERTIES = 8  # a string with more is not worth chasing
ENOUGH_PROFIT = 35.0  # points; higher stakes are not worth the risk
STEP_RISK = 0.9  # points charged for each move, since the opponent may stop copying
WORST_PRICE = 6.0  # the most points that breaking the mirror may cost


@dataclass(frozen=True, slots=True)
class AntiMirrorPlan:
    steps: tuple[tuple[Position, Vertex], ...]  # each move, with the position that it is for
    end: Position
    broken: bool = False  # whether the last move cannot be copied

    def then(self, vertex: Vertex) -> "AntiMirrorPlan | None":
        """With one more move, and its copy if there is one. None if the move is illegal."""
        try:
            after = self.end.play(Move(self.end.to_play, vertex))
        except IllegalMoveError:
            return None
        copied = mirrored(after, opposite(vertex, after.size))
        return AntiMirrorPlan((*self.steps, (self.end, vertex)), copied or after, copied is None)

    def moves_from(self, position: Position) -> list[Vertex]:
        """What is left to play, or nothing if the game has left the plan."""
        for number, (before, _) in enumerate(self.steps):
            if before == position:
                return [vertex for _, vertex in self.steps[number:]]
        return []


def find_plan(
    start: Position, allowed: Set[Vertex], network: Network, stop: Event
) -> AntiMirrorPlan | None:
    """The most profitable way to a move that cannot be copied, unless all cost too much."""
    sign = start.to_play.sign

    def lead(position: Position, symmetries: int) -> float:
        return sign * network.evaluate(position, symmetries).lead

    def worth(plan: AntiMirrorPlan, symmetries: int = 1) -> float:
        profit = min(lead(plan.end, symmetries) - ordinary, ENOUGH_PROFIT)
        return profit - STEP_RISK * (len(plan.steps) - 1)

    # The opponent moves next after a plan, so it is compared with an ordinary move.
    usual = next((v for v, _ in network.evaluate(start).likeliest() if v in allowed), None)
    ordinary = lead(start.play(Move(start.to_play, usual)), FINALIST_SYMMETRIES)
    found = islice(_plans(start, allowed, worth, stop), PLANS_WEIGHED)
    finalists = nlargest(FINALISTS, found, key=itemgetter(0))
    closer = [(worth(plan, FINALIST_SYMMETRIES), plan) for _, plan in finalists]
    profit, best = max(closer, key=itemgetter(0), default=(-inf, None))
    return best if profit > -WORST_PRICE else None


def _plans(
    start: Position, allowed: Set[Vertex], worth: Callable[[AntiMirrorPlan], float], stop: Event
) -> Iterator[tuple[float, AntiMirrorPlan]]:
    """Best first: the copied moves with the best ending get one more, to raise the stakes."""
    root, enemy = AntiMirrorPlan((), start), start.to_play.opponent
    hunted = [s for s in start.strings() if start[min(s)] is enemy and len(start.liberties(s)) <= 2]
    ladders = [plan for string in hunted for plan in _chase(root, min(string))]
    queue, seen = [(0.0, start.points, root)], {start.points}
    for plan in chain(ladders, _endings(root)):
        if plan.steps[0][1] in allowed:
            yield worth(plan), plan
    while queue and len(seen) < MOST_POSITIONS and not stop.is_set():
        *_, opening = heappop(queue)
        for longer in filter(None, map(opening.then, _contact_moves(opening))):
            if longer.end.points in seen or longer.steps[0][1] not in allowed:
                continue
            seen.add(longer.end.points)
            endings = [(worth(plan), plan) for plan in _endings(longer)]
            yield from endings
            if not longer.broken and len(longer.steps) < LONGEST_PLAN:
                promise = max((value for value, _ in endings), default=-inf)
                # Until strings touch, no ending shows what an opening is good for.
                urgency = inf if len(longer.steps) < OPENING_MOVES else promise
                heappush(queue, (-urgency, longer.end.points, longer))


def _contact_moves(plan: AntiMirrorPlan) -> list[Vertex]:
    """The centre, and the points beside the plan's stones."""
    stones = [vertex for _, vertex in plan.steps]
    stones += [opposite(vertex, plan.end.size) for vertex in stones]
    beside = plan.end.liberties(stones) if len(plan.steps) >= OPENING_MOVES else ()
    return sorted({*_centre(plan.end.size), *beside})


def _endings(plan: AntiMirrorPlan) -> Iterator[AntiMirrorPlan]:
    if plan.broken:
        yield plan
        return
    position, centre = plan.end, _centre(plan.end.size)
    if position.size % 2 and (ending := plan.then(Vertex(*[position.size // 2] * 2))):
        yield ending
    enemies = {position.string(p) for p in centre if position[p] is position.to_play.opponent}
    for stone in sorted(map(min, enemies)):
        yield from _chase(plan, stone)


@cache
def _centre(size: int) -> list[Vertex]:
    return [vertex for vertex in all_vertices(size) if _from_the_middle(vertex, size) <= 2]


def _chase(start: AntiMirrorPlan, stone: Vertex) -> Iterator[AntiMirrorPlan]:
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
