"""Counting a finished game whose dead stones are agreed. Nothing here needs the compiler."""

from collections.abc import Mapping, Set

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Compensation, Terms
from goterm.basics.vertex import Vertex, all_vertices
from goterm.engine.dragons.regions import empty_regions
from goterm.engine.dragons.seki import find_seki
from goterm.engine.scoring.result import Count, PointStatus, Tally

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
    unsealed: Mapping[Vertex, Colour] | None = None,
) -> Count:
    """Take the `dead` stones off, and count under the rules of `terms`.

    `unsealed` is territory to be counted although its border is still open.
    """
    dead = {vertex for vertex in dead if position[vertex]}
    cleared = position.with_stones(dict.fromkeys(dead))
    seki, by_area = find_seki(cleared, dead), terms.rules.by_area
    owners = {
        point: region.owner
        for region in empty_regions(cleared)
        if region.owner and (by_area or not region.border & seki)
        for point in region.points
    } | dict(unsealed or {})

    def status(vertex: Vertex) -> PointStatus:
        if position[vertex]:
            return (
                PointStatus.DEAD
                if vertex in dead
                else PointStatus.SEKI
                if vertex in seki
                else PointStatus.ALIVE
            )
        return _TERRITORY[owners[vertex]] if vertex in owners else PointStatus.DAME

    def tally(colour: Colour) -> Tally:
        taken = position.captures(colour) + sum(position[stone] is not colour for stone in dead)
        return Tally(
            territory=sum(owner is colour for owner in owners.values()),
            stones=cleared.points.count(colour) if by_area else 0,
            prisoners=0 if by_area else taken,
            komi=terms.komi if colour is Colour.WHITE else 0.0,
            compensation=compensation(terms) if colour is Colour.WHITE else 0,
        )

    statuses = {vertex: status(vertex) for vertex in all_vertices(position.size)}
    return Count(tally(Colour.BLACK), tally(Colour.WHITE), statuses, owners)
