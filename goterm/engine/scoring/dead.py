"""From a map of ownership to the dead stones of a finished game.

The map alone is too kind to stones in the opponent's territory, which it lets fight on. But the
players have stopped, so their borders are closed: a doubtful group that would turn a large area
into neutral points is dead, and doubtful stones that are part of a border are alive.
"""

from collections.abc import Iterator, Set

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.regions import empty_regions
from goterm.engine.playout.sampling import OwnershipMap
from goterm.engine.scoring.vitality import vitality

# Bounds on a string's vitality.
DYING = -0.2  # under this it is dead if it is enclosed,
HOPELESS = -0.6  # and under this, wherever it is
MOST_DOUBTED = 0.75  # over this it is alive, however much it spoils
HALF_DOUBT_POINTS = 6  # spoiling so many points raises the bar halfway from DYING to MOST_DOUBTED
HELD = 0.6  # behind an open border, the ownership of a point that counts as territory
FEWEST_HELD = 5  # of such points; fewer are the neutral points of a seki


def find_dead(position: Position, ownership: OwnershipMap) -> frozenset[Vertex]:
    life: dict[Vertex, float] = {}
    for string in position.strings():
        life |= dict.fromkeys(string, vitality(position, string, ownership))
    dead = {stone for stone in life if life[stone] < DYING}
    while True:
        cleared = position.with_stones(dict.fromkeys(dead))
        shortfalls = (
            (_bar(spoiled) - max(life[stone] for stone in group), group)
            for group, spoiled in _spoilers(cleared, ownership)
        )
        shortfall, group = max(shortfalls, key=lambda each: each[0], default=(0.0, set()))
        if shortfall <= 0:
            break
        dead |= group
    owners = {point: region.owner for region in empty_regions(cleared) for point in region.points}
    return frozenset(
        stone
        for stone in dead
        if owners[stone] is position.owner(stone).opponent or life[stone] < HOPELESS
    )


def find_unsealed(
    position: Position, dead: Set[Vertex], ownership: OwnershipMap
) -> dict[Vertex, Colour]:
    """Territory with a gap in its border, which a strict count would make wholly neutral."""
    cleared = position.with_stones(dict.fromkeys(dead))
    found: dict[Vertex, Colour] = {}
    for region in empty_regions(cleared):
        for colour in () if region.owner else Colour:
            frontier = cleared.liberties(s for s in region.border if cleared[s] is not colour)
            held = [p for p in region.points - frontier if colour.sign * ownership[p] > HELD]
            if len(held) >= FEWEST_HELD:
                found |= dict.fromkeys(held, colour)
    return found


def _bar(spoiled: float) -> float:
    """The vitality that a group needs, to be left alive though it spoils so many points."""
    return DYING + (MOST_DOUBTED - DYING) * spoiled / (spoiled + HALF_DOUBT_POINTS)


def _spoilers(cleared: Position, ownership: OwnershipMap) -> Iterator[tuple[Set[Vertex], float]]:
    """Stones that no wall separates, and the opponent's claim to the neutral points among them."""
    neutral = {
        point for region in empty_regions(cleared) if not region.owner for point in region.points
    }
    for colour in Colour:
        for enclosure in empty_regions(cleared.with_stones(dict.fromkeys(cleared.stones(colour)))):
            claim = -colour.sign * sum(ownership[point] for point in enclosure.points & neutral)
            group = {point for point in enclosure.points if cleared[point]}
            if group and claim > 0:
                yield group, claim
