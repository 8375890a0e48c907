"""Seki: groups that face each other, shut in and without two eyes, and that live all the same."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.eyes.spaces import eye_spaces
from goterm.engine.dragons.regions import EmptyRegion, empty_regions

# A group that is shut in can reach at most so many neutral points that touch no enemy stone.
MOST_ROOM = 2


@dataclass(frozen=True, slots=True)
class _Group:
    """Strings that share territory, or that one move on a neutral point would join."""

    colour: Colour
    stones: frozenset[Vertex]
    liberties: frozenset[Vertex]


def find_seki(
    cleared: Position, dead: Set[Vertex], safe: Set[Vertex] = frozenset()
) -> frozenset[Vertex]:
    """The stones that live in seki. `cleared` is the position with the `dead` stones taken off.

    It reads nothing: every stone on `cleared` is taken to be alive, and this tells how it lives.
    The `safe` stones are known to make two eyes, whatever their shape is now.
    """
    regions = list(empty_regions(cleared))
    groups = [group for c in Colour for group in _without_two_eyes(cleared, c, regions, dead)]
    groups = [group for group in groups if not group.stones & safe]
    inside = {stone for group in groups for stone in group.stones}
    # A stone from outside can fill these at no risk. Two other liberties have to be left.
    outer = cleared.liberties({stone for region in regions for stone in region.border} - inside)
    groups = [group for group in groups if len(group.liberties - outer) >= 2]
    return frozenset(
        stone
        for group in groups
        if any(_faces(group, other, cleared.size) for other in groups)
        for stone in group.stones
    )


def _without_two_eyes(
    cleared: Position, colour: Colour, regions: list[EmptyRegion], dead: Set[Vertex]
) -> Iterator[_Group]:
    """The groups of one colour that are shut in, and cannot make two eyes even by moving first."""
    own = {point for region in regions if region.owner is colour for point in region.points}
    nakade = dead & own  # whoever takes these stones off may be left with one eye
    spaces = eye_spaces(cleared.with_stones(dict.fromkeys(nakade, colour.opponent)), colour, nakade)
    ataris = [last for string in cleared.strings() if len(last := cleared.liberties(string)) == 1]
    spaces = [eye for eye in spaces if eye.points not in ataris]  # a ko's mouth is no eye
    contested = cleared.liberties(cleared.stones(colour.opponent))
    joined = cleared.with_stones(dict.fromkeys(own | _connections(cleared, colour), colour))
    for points in joined.strings():
        stones = frozenset(point for point in points if cleared[point] is colour)
        eyes = sum(eye.most for eye in spaces if eye.points <= own & points)
        neutral = (r.points for r in regions if not r.owner and r.border & stones)
        if stones and eyes < 2 and sum(len(each - contested) for each in neutral) <= MOST_ROOM:
            yield _Group(colour, stones, cleared.liberties(stones))


def _connections(cleared: Position, colour: Colour) -> set[Vertex]:
    """The empty points next to two strings of that colour."""
    seen, shared = set[Vertex](), set[Vertex]()
    for string in cleared.strings():
        if cleared[min(string)] is colour:
            shared |= seen & (liberties := cleared.liberties(string))
            seen |= liberties
    return shared


def _faces(group: _Group, other: _Group, size: int) -> bool:
    """Enemies share a liberty, or they touch, as in a double ko."""
    beside = {point for stone in group.stones for point in stone.neighbours(size)}
    return group.colour is not other.colour and bool(beside & (other.stones | other.liberties))
