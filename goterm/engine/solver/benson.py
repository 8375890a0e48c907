"""Benson's algorithm round one string, and the least of the board that shows it pass-alive."""

from typing import Annotated

from goterm.engine.solver.sets import around, first_part, flood
from goterm.engine.solver.state import ATTACKER, DEFENDER, State, whole_board
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, count, first, only
from goterm.jit.records import Array, Record

MAX_REGIONS = 320  # half of the largest board
FOREIGN_WALL = 8  # in empty points: what an eye costs when it drags another string into the zone


class Region(Record):
    points: PointSet
    empty: PointSet
    wall: PointSet


class Life(Record):
    region_count: int
    regions: Annotated[Array[Region], MAX_REGIONS]


@kernel
def _add_regions(life: Life, state: State, side: int, points: PointSet) -> None:
    while points:
        region = life.regions[life.region_count]
        life.region_count += 1
        region.points = first_part(points, points)
        region.empty = region.points & state.empty
        region.wall = around(region.points) & state.stones[side]
        points -= region.points


@kernel(inline=True)
def _is_vital(region: Region, halo: PointSet, alive: PointSet) -> bool:
    return not (region.empty - halo) | (region.wall - alive)


@kernel
def _has_two_eyes(life: Life, string: PointSet, alive: PointSet) -> bool:
    halo, vital = around(string), 0
    for index in range(life.region_count):
        vital += _is_vital(life.regions[index], halo, alive)
    return vital >= 2


@kernel
def pass_alive(life: Life, state: State, side: int, seeds: PointSet) -> PointSet:
    """The pass-alive stones of `side` near `seeds`; or nothing, if no seed is among them."""
    stones = state.stones[side]
    rest = whole_board(state) - stones
    small = rest - flood(state.empty - around(stones), rest)
    strings = flood(seeds, stones)
    nearest = flood(around(strings), small)
    life.region_count = 0
    _add_regions(life, state, side, nearest)
    if not _has_two_eyes(life, strings, stones):
        return only(-1)
    neighbourhood = flood(strings | nearest, stones | small)
    _add_regions(life, state, side, (neighbourhood & small) - nearest)
    alive = unchecked = neighbourhood & stones
    while unchecked and alive & seeds:
        string = first_part(unchecked, alive)
        unchecked -= string
        if not _has_two_eyes(life, string, alive):
            alive = unchecked = alive - string
    return alive if alive & seeds else only(-1)


@kernel
def _cheapest_eyes(
    life: Life, string: PointSet, alive: PointSet, zone: PointSet
) -> tuple[int, int]:
    best = second = 0
    best_cost = second_cost = 2 * MAX_REGIONS
    for index in range(life.region_count):
        region = life.regions[index]
        if _is_vital(region, around(string), alive):
            cost = count(region.empty - zone) + (FOREIGN_WALL if region.wall - zone else 0)
            if cost < best_cost:
                best, best_cost, second, second_cost = index, cost, best, best_cost
            elif cost < second_cost:
                second, second_cost = index, cost
    return best, second


@kernel
def _without_spare(stones: PointSet, needed: PointSet, spare: PointSet) -> PointSet:
    """Leave out each spare stone that the needed stones of its string stay connected without."""
    while spare & stones:
        stone = only(first(spare & stones))
        spare -= stone
        string = flood(stone, stones)
        kept = first_part(needed & string, string - stone)
        if not (needed & string) - kept:
            stones = (stones - string) | kept
    return stones


@kernel
def life_zone(life: Life, alive: PointSet, target: int, old_stones: PointSet) -> PointSet:
    """Two eyes for the target and for each string that walls one. Follows `pass_alive`."""
    needed = only(target)
    zone = waiting = flood(needed, alive)
    while waiting:
        string = first_part(waiting, alive)
        waiting -= string
        for index in _cheapest_eyes(life, string, alive, zone):
            region = life.regions[index]
            walls = flood(region.wall - zone, alive)
            needed |= region.wall
            zone |= region.points | walls
            waiting |= walls
    return (zone - alive) | _without_spare(zone & alive, needed, alive - needed - old_stones)


@kernel
def find_arena(life: Life, state: State, target: int) -> tuple[PointSet, bool]:
    """The part of the board that the attacker's pass-alive stones shut the target into, and
    whether it is one of their eyes. Nothing played outside it can matter."""
    walls = pass_alive(life, state, ATTACKER, state.stones[ATTACKER])
    arena = flood(only(target) & state.stones[DEFENDER], whole_board(state) - walls)
    # Attacking stones inside could be captured for eyes, so such an arena has to be searched.
    while walls and not arena & state.stones[ATTACKER]:
        wall = first_part(walls, walls)
        if not (arena & state.empty) - around(wall):
            return arena, True
        walls -= wall
    return arena, False
