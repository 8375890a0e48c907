"""How a dragon lives, going by the end of the main line and by who seems to own what there."""

import numpy as np
from numpy.typing import NDArray

from goterm.basics.search import Line, position_after
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.owl.arena import RADIUS, Arena
from goterm.engine.dragons.report import Life
from goterm.engine.solver.frames.masks import (
    border_of,
    mask_of,
    points_in,
    spread_within,
    stones_of,
)

HOLDS = 0.5  # the network's ownership of ground, or of a prisoner
ROOM_FOR_EYES = 8  # so many points of its own ground are room for eyes, whatever their shape
STEPS_TO_CONNECT = 1  # a dragon that makes more escaping moves to reach a friend is running
WAYS_NAMED = 2


def has_two_eyes(arena: Arena) -> bool:
    return sum(eye.least for eye in arena.dragon.eyes) >= 2


def life_of(arena: Arena, line: Line, ownership: NDArray[np.float64]) -> tuple[Life, Vertex | None]:
    """For a dragon that needs no ko or seki, with a stone of the string that it captures."""
    if has_two_eyes(arena):
        return Life.EYES, None
    end = position_after(arena.position, line)
    for stone in _guards(arena):
        is_doomed = ownership[stone] > HOLDS > arena.ownership[stone]
        if is_doomed or end[stone] is not arena.defender.opponent:
            return Life.CAPTURE, stone
    own = stones_of(end, arena.defender)
    near = own | border_of(own) & stones_of(end, None) & (ownership > 0)
    # Ground that it gains by running is in the open, and no base.
    ground = np.minimum(ownership, arena.ownership) if (runs := _runs(arena, line)) else ownership
    held = spread_within(arena.target, own | (ground > HOLDS))
    if (spread_within(arena.target, own) & arena.havens).any():
        return Life.CONNECTION, None
    if (held & ~own & (arena.distance < RADIUS)).sum() >= ROOM_FOR_EYES:
        return Life.EYES, None
    if len(runs) <= STEPS_TO_CONNECT and (spread_within(arena.target, near) & arena.havens).any():
        return Life.CONNECTION, None
    return (Life.ESCAPE if arena.ways_out.any() else Life.EYES), None


def way_out(arena: Arena, line: Line) -> tuple[Vertex, ...]:
    """The escaping moves of the line, and then the nearest that the dragon has."""
    ways = sorted(points_in(arena.ways_out), key=lambda v: (arena.distance[v], -arena.ownership[v]))
    return tuple(dict.fromkeys(_runs(arena, line) + ways[:WAYS_NAMED]))


def _runs(arena: Arena, line: Line) -> list[Vertex]:
    return [v for colour, v in line if colour is arena.defender and v and arena.ways_out[v]]


def _guards(arena: Arena) -> list[Vertex]:
    """A stone of each enemy string that touches the dragon from outside, the largest first."""
    position, dragon = arena.position, arena.dragon
    beside = border_of(mask_of(dragon.stones, position.size))
    stones = points_in(beside & stones_of(position, dragon.colour.opponent))
    strings = set(map(position.string, stones.difference(*(eye.points for eye in dragon.eyes))))
    return [min(string) for string in sorted(strings, key=lambda s: (-len(s), min(s)))]
