"""Seki, once the dead stones are known: fill the neutral points, and see which nobody can fill."""

from collections.abc import Set
from dataclasses import dataclass, field

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.dragons.regions import EmptyRegion, empty_regions

LARGEST_NAKADE = 6


@dataclass(eq=False, slots=True)
class _Group:
    """Strings that share territory."""

    colour: Colour
    stones: set[Vertex]
    eyes: int = 0
    dame: set[Vertex] = field(default_factory=set)


def find_seki(cleared: Position, dead: Set[Vertex]) -> frozenset[Vertex]:
    """The stones that live in seki. `cleared` is the position with the `dead` stones taken off."""
    groups, dame = _groups(cleared, dead)
    while filling := _best_filling(groups, dame, cleared.size):
        point, colour = filling
        dame.remove(point)
        joined = _joined(groups, point, colour, dame, cleared.size)
        groups = [group for group in groups if not group.stones <= joined.stones]
        for group in groups:
            group.dame.discard(point)
        groups.append(joined)
    in_seki = (group.stones for group in groups if group.dame and group.eyes < 2)
    return frozenset(stone for stones in in_seki for stone in stones if cleared[stone])


def _groups(cleared: Position, dead: Set[Vertex]) -> tuple[list[_Group], set[Vertex]]:
    """The groups, and the neutral points next to those of them that lack two eyes."""
    groups = [_Group(cleared.owner(min(string)), set(string)) for string in cleared.strings()]
    neutral: set[Vertex] = set()
    for region in empty_regions(cleared):
        if region.owner is None:
            neutral |= region.points
            continue
        walls = [group for group in groups if group.stones & region.border]
        stones = {stone for wall in walls for stone in wall.stones}
        eyes = sum(wall.eyes for wall in walls) + _eyes(cleared, region, dead)
        groups = [group for group in groups if group not in walls]
        groups.append(_Group(region.owner, stones, eyes))
    for group in groups:
        group.dame = neutral & cleared.liberties(group.stones)
    return groups, neutral


def _eyes(cleared: Position, region: EmptyRegion, dead: Set[Vertex]) -> int:
    if len(region.points) == 1:
        return 0 if _is_false(cleared, region) else 1
    filled_in = len(region.points) <= LARGEST_NAKADE and region.points & dead
    return 1 if len(region.points) == 2 or filled_in else 2


def _is_false(cleared: Position, eye: EmptyRegion) -> bool:
    ((row, column),) = eye.points
    corners = [Vertex(row + up, column + right) for up in (-1, 1) for right in (-1, 1)]
    contents = [cleared[corner] for corner in corners if corner.is_on(cleared.size)]
    spoiled = sum(content not in (None, eye.owner) for content in contents)
    return spoiled + (len(contents) < 4) >= 2


def _best_filling(
    groups: list[_Group], dame: set[Vertex], size: int
) -> tuple[Vertex, Colour] | None:
    """A neutral point beside a weak group that one side can fill and keep two liberties.

    Connections come first, since the stones are known to be alive; then the strongest side fills.
    """
    best, best_merit = None, (False, 0, 1)
    weak = [group for group in groups if group.eyes < 2]
    for point in reading_order({point for group in weak for point in group.dame}):
        for colour in Colour:
            joined = _joined(groups, point, colour, dame, size)
            liberties = joined.eyes + len(joined.dame)
            rescues = any(group.colour is colour and point in group.dame for group in weak)
            merit = (rescues and joined.eyes >= 2, min(joined.eyes, 2), liberties)
            if merit[0]:
                return point, colour
            if liberties >= 2 and merit > best_merit:
                best, best_merit = (point, colour), merit
    return best


def _joined(
    groups: list[_Group], point: Vertex, colour: Colour, dame: set[Vertex], size: int
) -> _Group:
    """The group that a stone on `point` would be part of."""
    joined = _Group(colour, {point}, 0, dame.intersection(point.neighbours(size)))
    for group in groups:
        if group.colour is colour and point in group.dame:
            joined.stones |= group.stones
            joined.eyes += group.eyes
            joined.dame |= group.dame - {point}
    return joined
