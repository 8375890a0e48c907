"""Marking out the arena round a dragon: where each side may play, the havens and the ways out.

Both sides may play near the dragon, and near its weak neighbours of either colour. Round that runs
a rim, where only the side that owns it may. A stone that reaches past the attacker's rim is out.
"""

import heapq
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.board.convert import as_grid
from goterm.engine.board.points import to_point
from goterm.engine.dragons.grouping import Grouping
from goterm.engine.dragons.links import String
from goterm.engine.dragons.owl.arena import FAR
from goterm.engine.dragons.owl.state import Owl
from goterm.engine.dragons.report import Dragon

RADIUS = 3
EDGE_REACH = 2
HORIZON = 6  # distances are measured this far
DAMPING = 4  # playouts shun a point by this much for each step from the dragon's liberties
POCKET = 6  # empty points that are taken in, if they are all that the arena leaves of a region
ROOM_FOR_EYES = 8  # so many points of its own ground are room for eyes, whatever their shape
FEW_LIBERTIES = 3

# Thresholds on the network's ownership, from -1 to 1 for the side in question.
HOLDS_RIM = 0.3
HOLDS_GROUND = 0.5
WEAK_ENEMY = 0.3
LIVES_WITH_EYES = 0.5
LIVES_ANYWAY = 0.85
SAFER_BY = 0.4


class Surroundings:
    def __init__(
        self,
        position: Position,
        grouping: Grouping,
        dragon: Dragon,
        target: String,
        ownership: NDArray[np.float64],
    ) -> None:
        """`ownership` is +1 for Black, and `target` is the dragon's string that has to live."""
        self._position, self._dragon, self.target = position, dragon, target
        self._ownership = ownership if dragon.colour is Colour.BLACK else -ownership
        self._string_at = {v: s for d in grouping.dragons for s in d.strings for v in s}
        self.havens = [d for d in grouping.dragons if self._is_haven(d)]
        self.sheltered = frozenset(stone for haven in self.havens for stone in haven.stones)
        self._distance = self._measure(HORIZON, through_walls=True)
        self.core = self._with_pockets(self._along_the_edge(self._measure(RADIUS, False)))
        self._rim = self._rim_points()
        self._exits = [v for v in self._rim if self._ownership[v] > -HOLDS_RIM]
        self.ways_out = self._ways_out()

    @property
    def is_enclosed(self) -> bool:
        return not self._exits

    @property
    def has_two_eyes(self) -> bool:
        return sum(eye.least for eye in self._dragon.eyes) >= 2

    @property
    def is_roomy(self) -> bool:
        """Whether the dragon holds enough ground for eyes, though they have no shape yet."""
        held = [v for v in self.core if self._ownership[v] > HOLDS_GROUND]
        return sum(self._position[v] is not self._dragon.colour for v in held) >= ROOM_FOR_EYES

    def guards(self) -> list[Vertex]:
        """A stone of each enemy string that touches the dragon from outside, the largest first."""
        size, inside = self._position.size, {v for eye in self._dragon.eyes for v in eye.points}
        beside = {near for stone in self._dragon.stones for near in stone.neighbours(size)}
        stones = beside.intersection(self._string_at) - self._dragon.stones - inside
        strings = {self._string_at[stone] for stone in stones}
        return [min(string) for string in sorted(strings, key=lambda s: (-len(s), min(s)))]

    def nearest_ways_out(self) -> list[Vertex]:
        nearest = min((self._distance[vertex] for vertex in self.ways_out), default=0)
        ways = [vertex for vertex in sorted(self.ways_out) if self._distance[vertex] == nearest]
        return sorted(ways, key=lambda vertex: -self._ownership[vertex])[:2]

    def describe(self, owl: Owl) -> None:
        arena, colour = owl.arena, self._dragon.colour
        open_to = dict.fromkeys(self.core, Colour.BLACK | Colour.WHITE)
        for vertex in self._rim:
            if abs(self._ownership[vertex]) >= HOLDS_RIM:
                open_to[vertex] = colour if self._ownership[vertex] > 0 else colour.opponent
        havens = [min(s) for d in self.havens for s in d.strings if min(s) in self._distance]
        arena.target, arena.defender = to_point(min(self.target)), int(colour)
        arena.stone_count, arena.point_count = len(self.target), len(open_to)
        arena.haven_count = len(havens)
        arena.stones[: len(self.target)] = _points(sorted(self.target))
        arena.points[: len(open_to)] = _points(sorted(open_to))
        arena.havens[: len(havens)] = _points(havens)
        arena.distance[:] = FAR
        np.put(np.asarray(arena.distance), _points(self._distance), list(self._distance.values()))
        np.put(np.asarray(arena.open_to), _points(open_to), list(open_to.values()))
        owl.playout.damping[:] = DAMPING * (np.clip(arena.distance, 1, RADIUS + 1) - 1)
        as_grid(arena.hostile, self._position.size)[:] = self._ownership <= -HOLDS_RIM
        np.put(np.asarray(arena.hostile), _points(self.core), 0)
        np.put(np.asarray(arena.way_out), _points(self.ways_out), 1)

    def _held(self, stones: String) -> float:
        """How firmly the defender's side holds these points."""
        return float(sum(self._ownership[stone] for stone in stones) / len(stones))

    def _is_haven(self, other: Dragon) -> bool:
        if other.colour is not self._dragon.colour or other == self._dragon:
            return False
        held = self._held(other.strings[0])
        if sum(eye.least for eye in other.eyes if eye not in self._dragon.eyes) >= 2:
            return held > LIVES_WITH_EYES
        return held > max(LIVES_ANYWAY, self._held(self.target) + SAFER_BY)

    def _crossing_cost(self, string: String, through_walls: bool) -> int:
        """What it adds to the distance to pass through a string."""
        if self._position[min(string)] is self._dragon.colour:
            if min(string) not in self.sheltered:
                return 0
        elif len(self._position.liberties(string)) < FEW_LIBERTIES:
            return 0
        elif -self._held(string) < WEAK_ENEMY:
            return 1
        elif len(self._position.liberties(string)) == FEW_LIBERTIES:
            return 2
        return 2 if through_walls else FAR

    def _measure(self, limit: int, through_walls: bool) -> dict[Vertex, int]:
        """The points within `limit` of the dragon. A string is reached all at once."""
        distance: dict[Vertex, int] = {}
        queue = [(0, stone) for stone in sorted(self._dragon.stones)]
        crossing_costs: dict[String, int] = {}
        while queue:
            away, vertex = heapq.heappop(queue)
            if vertex in distance:
                continue
            distance[vertex] = away
            for near in vertex.neighbours(self._position.size):
                string = self._string_at.get(near)
                if near in distance:
                    continue
                if string is None:
                    step = 1
                elif vertex in string:
                    step = 0
                else:
                    if string not in crossing_costs:
                        crossing_costs[string] = self._crossing_cost(string, through_walls)
                    step = crossing_costs[string]
                if away + step <= limit:
                    heapq.heappush(queue, (away + step, near))
        return distance

    def _empty_beside(self, vertices: Iterable[Vertex]) -> set[Vertex]:
        return set(self._position.liberties(vertices))

    def _along_the_edge(self, near: Iterable[Vertex]) -> set[Vertex]:
        """Go further on the first line, or a stone that crawled there could never be caught."""
        core, edges = set(near), (0, self._position.size - 1)
        for _ in range(EDGE_REACH):
            ends = [
                v for v in core if not self._position[v] and (v.row in edges or v.column in edges)
            ]
            core |= {v for v in self._empty_beside(ends) if v.row in edges or v.column in edges}
        return core

    def _with_pockets(self, core: set[Vertex]) -> frozenset[Vertex]:
        inner = [vertex for vertex in core if not self._position[vertex]]
        for start in self._empty_beside(inner) - core:
            pocket = frontier = {start}
            while frontier and len(pocket) <= POCKET:
                frontier = self._empty_beside(frontier) - core - pocket
                pocket = pocket | frontier
            if len(pocket) <= POCKET:
                core |= pocket
        return frozenset(core)

    def _rim_points(self) -> list[Vertex]:
        """The liberties that a defender's stone in the core could have outside it."""
        enemy = self._dragon.colour.opponent
        reachable = [vertex for vertex in self.core if self._position[vertex] is not enemy]
        return sorted(self._empty_beside(reachable) - self.core)

    def _ways_out(self) -> frozenset[Vertex]:
        """Open points, off the two lowest lines, that lead from the dragon to an exit or beyond."""
        size, eyes = self._position.size, {v for eye in self._dragon.eyes for v in eye.points}

        def is_open(vertex: Vertex) -> bool:
            high = min(vertex) >= 2 and max(vertex) < size - 2
            return high and vertex in self._distance and vertex not in eyes

        ways = frontier = set(filter(is_open, self._exits))
        for _ in range(RADIUS - 1):
            frontier = set(filter(is_open, self._empty_beside(frontier))) - ways
            ways = ways | frontier
        return frozenset(ways)


def _points(vertices: Iterable[Vertex]) -> list[int]:
    return [to_point(vertex) for vertex in vertices]
