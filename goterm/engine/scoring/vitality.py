"""How alive some stones look on a map of ownership."""

from collections.abc import Set
from statistics import fmean

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.playout.sampling import OwnershipMap


def vitality(position: Position, stones: Set[Vertex], ownership: OwnershipMap) -> float:
    """The mean ownership of stones of one colour, for that colour: 1 is alive, and -1 is dead."""
    return fmean(ownership[stone] for stone in stones) * position.owner(min(stones)).sign
