"""The count that the players agreed on, from the marks in their record."""

import re
from collections.abc import Mapping
from dataclasses import replace

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.vertex import Vertex
from goterm.engine.scoring.counting import count, tally
from goterm.engine.scoring.result import Count, PointStatus


def recorded_count(
    position: Position, marks: Mapping[Vertex, Colour], terms: Terms, result: str
) -> Count | None:
    """None if the `marks` only illustrate a comment. They are a count if they give the record's
    `result`, or cover half of the empty points, or mark nothing but dead stones.

    Servers differ on seki and teire, so their territory stands where it gives that result.
    """
    dead = {
        stone
        for string in position.strings()
        if any(marks.get(stone) is position.owner(stone).opponent for stone in string)
        for stone in string
    }
    ours = count(position, dead, terms, marks)
    territory = {point: marks[point] for point in marks if point in dead or not position[point]}
    theirs = tally(position, dead, ours.points(PointStatus.SEKI), territory, terms)
    agreeing = [each for each in (ours, theirs) if each.lead == _lead(result)]
    is_whole = 2 * len(territory) >= len(position.stones(None))
    if agreeing or is_whole or (dead and territory.keys() <= dead):
        return replace((*agreeing, ours)[0], is_recorded=True)
    return None


def _lead(result: str) -> float | None:
    """Black's, from a result such as `W+22.50`."""
    result = result.strip().upper()
    if found := re.match(r"([BW])\w*\s*\+\s*(\d+(?:\.\d+)?)", result):
        return Colour.parse(found[1]).sign * float(found[2])
    return 0.0 if result in ("0", "DRAW", "JIGO") else None
