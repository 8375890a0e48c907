"""Benson's algorithm (1976): the strings that cannot be captured even if their owner always passes.

A region is a connected set of points without the owner's stones. It is vital to a string if each of
its empty points is a liberty of that string. Strings with fewer than two vital regions are dropped,
then regions next to a dropped string, and so on. What remains is pass-alive.
"""

from collections.abc import Iterable
from typing import Annotated

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.board.sets import around, first_part, flood, rows_from, rows_of, vertices_in
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.point_set import PointSet, nowhere
from goterm.jit.records import Array, Record

MAX_REGIONS = 320  # half of the largest board


class Region(Record):
    points: PointSet
    empty: PointSet
    wall: PointSet


class Benson(Record):
    """The caller sets the first four fields."""

    stones: PointSet  # the owner's
    others: PointSet  # the opponent's stones, and the empty points
    empty: PointSet
    barred: PointSet  # a region with one of these is no eye
    alive: PointSet
    eyes: PointSet
    region_count: int
    regions: Annotated[Array[Region], MAX_REGIONS]


@kernel
def _add_regions(benson: Benson, points: PointSet) -> None:
    while points:
        region = benson.regions[benson.region_count]
        benson.region_count += 1
        region.points = first_part(points, points)
        region.empty = region.points & benson.empty
        region.wall = around(region.points) & benson.stones
        points -= region.points


@kernel(inline=True)
def is_vital(region: Region, halo: PointSet, alive: PointSet) -> bool:
    """Whether it is an eye of the string whose neighbours are `halo`."""
    return not (region.empty - halo) | (region.wall - alive)


@kernel
def _has_two_eyes(benson: Benson, string: PointSet, alive: PointSet) -> bool:
    halo, vital = around(string), 0
    for index in range(benson.region_count):
        vital += is_vital(benson.regions[index], halo, alive)
    return vital >= 2


@kernel
def pass_alive_near(benson: Benson, seeds: PointSet) -> PointSet:
    """The pass-alive stones near `seeds`; or nothing, if no seed is among them."""
    stones, others = benson.stones, benson.others
    small = others - flood((benson.empty - around(stones)) | benson.barred, others)
    strings = flood(seeds, stones)
    nearest = flood(around(strings), small)
    benson.region_count = 0
    _add_regions(benson, nearest)
    if not _has_two_eyes(benson, strings, stones):
        return nowhere()
    neighbourhood = flood(strings | nearest, stones | small)
    _add_regions(benson, (neighbourhood & small) - nearest)
    alive = unchecked = neighbourhood & stones
    while unchecked and alive & seeds:
        string = first_part(unchecked, alive)
        unchecked -= string
        if not _has_two_eyes(benson, string, alive):
            alive = unchecked = alive - string
    return alive if alive & seeds else nowhere()


@entry_point
def _find_all(benson: Benson) -> None:
    benson.alive = left = pass_alive_near(benson, benson.stones)
    while left:
        string = first_part(left, left)
        left -= string
        for index in range(benson.region_count):
            if is_vital(benson.regions[index], around(string), benson.alive):
                benson.eyes |= benson.regions[index].points


def pass_alive_with_eyes(
    position: Position, colour: Colour, barred: Iterable[Vertex] = ()
) -> tuple[frozenset[Vertex], frozenset[Vertex]]:
    """The pass-alive stones of one colour, and the regions that make them so. No eye may hold a
    point of `barred`."""
    benson = Benson.new()
    benson.stones.rows[:] = rows_of(position, colour)
    benson.empty.rows[:] = empty = rows_of(position, None)
    benson.others.rows[:] = empty | rows_of(position, colour.opponent)
    benson.barred.rows[:] = rows_from(barred)
    _find_all(benson)
    return vertices_in(benson.alive.rows), vertices_in(benson.eyes.rows)


def pass_alive(position: Position) -> frozenset[Vertex]:
    """The stones of both colours that can never be captured."""
    black, white = (pass_alive_with_eyes(position, colour)[0] for colour in Colour)
    return black | white
