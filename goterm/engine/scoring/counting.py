"""Counting a finished game whose dead stones are agreed."""

from collections.abc import Mapping, Set
from dataclasses import replace

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Compensation, Terms
from goterm.basics.vertex import Vertex, all_vertices
from goterm.engine.dragons.regions import empty_regions
from goterm.engine.dragons.seki import find_seki
from goterm.engine.scoring.result import Count, PointStatus, Tally
from goterm.engine.scoring.teire import find_teire

_TERRITORY = {Colour.BLACK: PointStatus.BLACK_TERRITORY, Colour.WHITE: PointStatus.WHITE_TERRITORY}


def compensation(terms: Terms) -> int:
    """The points that White gets for Black's handicap stones."""
    if terms.handicap < 2 or terms.rules.compensation is Compensation.NONE:
        return 0
    return terms.handicap - (terms.rules.compensation is Compensation.ALL_BUT_ONE)


def komi_by_area(position: Position, terms: Terms, *, is_over: bool = False) -> float:
    """The komi under which counting by area gives the result that the rules would."""
    komi = terms.komi + compensation(terms)
    if terms.rules.by_area:
        return komi
    # Territory is area less the stones played. The side to move has an even chance to play one
    # more of those that are still to come.
    black, white = (position.points.count(c) + position.captures(c.opponent) for c in Colour)
    return komi + black - white + (0.0 if is_over else position.to_play.sign / 2)


def count(
    position: Position,
    dead: Set[Vertex],
    terms: Terms,
    claims: Mapping[Vertex, Colour] = {},
    safe: Set[Vertex] = frozenset(),
) -> Count:
    """Take the `dead` stones off, and count under the rules of `terms`.

    Where a border is still open, only the points in `claims` are territory. The `safe` stones are
    known to make two eyes, so they are in no seki.
    """
    dead = {vertex for vertex in dead if position[vertex]}
    cleared = position.with_stones(dict.fromkeys(dead))
    seki, by_area = find_seki(cleared, dead, safe), terms.rules.by_area
    owners: dict[Vertex, Colour] = {}
    for region in empty_regions(cleared):
        if not region.owner:
            owners |= {point: claims[point] for point in region.points & claims.keys()}
        elif by_area or not region.border & seki:
            owners |= dict.fromkeys(region.points, region.owner)
    teire = frozenset() if by_area else find_teire(position, dead, seki, owners)
    owners = {point: owner for point, owner in owners.items() if point not in teire}
    return replace(tally(position, dead, seki, owners, terms), teire=teire, safe=frozenset(safe))


def tally(
    position: Position,
    dead: Set[Vertex],
    seki: Set[Vertex],
    owners: Mapping[Vertex, Colour],
    terms: Terms,
) -> Count:
    """Add up the points, with the territory given in `owners`."""
    by_area = terms.rules.by_area

    def points_of(colour: Colour) -> Tally:
        taken = position.captures(colour) + sum(position[stone] is not colour for stone in dead)
        return Tally(
            territory=sum(owner is colour for owner in owners.values()),
            stones=len(set(position.stones(colour)) - dead) if by_area else 0,
            prisoners=0 if by_area else taken,
            komi=terms.komi if colour is Colour.WHITE else 0.0,
            compensation=compensation(terms) if colour is Colour.WHITE else 0,
        )

    status = {
        point: PointStatus.ALIVE if position[point] else PointStatus.DAME
        for point in all_vertices(position.size)
    }
    status |= {point: _TERRITORY[owner] for point, owner in owners.items()}
    status |= dict.fromkeys(seki, PointStatus.SEKI) | dict.fromkeys(dead, PointStatus.DEAD)
    return Count(points_of(Colour.BLACK), points_of(Colour.WHITE), status, owners)
