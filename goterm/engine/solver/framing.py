"""Drawing the frame round a group.

A point belongs to the group's room if a random walk from it, along the lines, is likely to meet the
group before it meets the wall or gets far away.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, all_vertices, reading_order
from goterm.engine.board.benson import pass_alive_with_eyes
from goterm.engine.solver.groups import linked_groups
from goterm.engine.solver.masks import (
    Mask,
    border_of,
    chances_of_meeting,
    far_from,
    mask_of,
    points_in,
    spread_within,
    stones_of,
    with_strings,
)
from goterm.engine.solver.result import Frame, Points

FAR_DISTANCE = 6  # a point so far from the group is out of its reach
OUTER_STRING = 0.16  # an attacking string is part of the wall if a walk from it gets away so often
# For each width: a point is in play if a walk from it meets the group so often, and a string of the
# wall is taken to live if it has so many liberties out of play.
WIDTHS = ((0.1, 2), (0.03, 3), (0.006, 4))


def whole_board(position: Position) -> Frame:
    return Frame(frozenset(all_vertices(position.size)), assumes=False)


def exact_frame(position: Position, group: Points) -> Frame | None:
    """The part of the board that pass-alive stones shut the group into, if they do."""
    defender, size = position.owner(min(group)), position.size
    walls = pass_alive_with_eyes(position, defender.opponent)[0]
    room = spread_within(mask_of(group, size), ~mask_of(walls, size))
    points, rim = points_in(room), points_in(border_of(room))
    if not rim or not rim <= pass_alive_with_eyes(position, defender.opponent, points)[0]:
        return None
    return Frame(points, rim, assumes=False)


def targets_of(position: Position, group: Points) -> tuple[Vertex, ...]:
    """A stone of each string, the largest string first."""
    strings = {position.string(stone) for stone in group}
    firsts = {reading_order(string)[0]: len(string) for string in strings}
    return tuple(sorted(reading_order(firsts), key=lambda stone: -firsts[stone]))


def frame_round(
    position: Position, group: Points, width: int, living: Mapping[Vertex, bool] | None = None
) -> Frame:
    """A frame with more in play the greater `width` is. The narrowest has no exit.

    On a full board, `living` says of each stone whether it is plainly alive. Only those are taken
    for granted, and the defender's among them are there to be connected to.
    """
    defender, size = position.owner(min(group)), position.size
    weak = (stone for stone in position.stones(defender) if not (living and living[stone]))
    friends = (each for each in linked_groups(position, group.union(weak)) if each & group)
    own, empty = mask_of(group.union(*friends), size), stones_of(position, None)
    far = far_from(own, FAR_DISTANCE)
    far = far if far.any() else far_from(own, FAR_DISTANCE // 2)
    getting_away = chances_of_meeting(far, own)
    wall, havens = [], np.zeros_like(own)
    for string in position.strings():
        stone, mask = min(string), mask_of(string, size)
        lives = living is None or living[stone]
        if position[stone] is defender:
            havens |= mask & ~own & (living is not None and lives)
        elif lives and (living is not None or getting_away[mask].max() >= OUTER_STRING):
            wall.append(mask)
    least_chance, least_liberties = WIDTHS[width]
    barrier = np.logical_or.reduce([havens, *wall])
    near = (chances_of_meeting(own, barrier | far) >= least_chance) | border_of(own) | own
    room = with_strings(position, spread_within(own, near & ~barrier))
    in_play = room.copy()
    for mask in wall:
        liberties = border_of(mask) & empty
        touches = (border_of(mask) & room).any()
        if living is None and touches and (liberties & ~room).sum() < least_liberties:
            in_play |= mask | liberties
    # A defending stone beside those liberties would be taken for the attacker's outside.
    beside = border_of(in_play & ~room & empty) & stones_of(position, defender) & ~havens
    in_play = with_strings(position, in_play | beside)
    return _frame(position, defender, in_play, havens, has_exits=width > 0)


def frame_of_region(
    position: Position, group: Points, region: Iterable[Vertex], havens: Points = frozenset()
) -> Frame:
    """The frame that a user has drawn. A string that is only partly inside it is outside, unless it
    is of the group."""
    defender, size = position.owner(min(group)), position.size
    drawn = mask_of(region, size)
    in_play = (drawn & ~with_strings(position, ~drawn)) | mask_of(group, size)
    return _frame(position, defender, in_play, mask_of(havens, size) & ~in_play, has_exits=False)


def _frame(
    position: Position, defender: Colour, in_play: Mask, havens: Mask, has_exits: bool
) -> Frame:
    """An exit is off the first line, beside an empty point that the attacker does not touch."""
    rim = border_of(in_play)
    exits = np.zeros_like(in_play)
    if has_exits:
        free = rim & stones_of(position, None) & ~border_of(stones_of(position, defender.opponent))
        exits[1:-1, 1:-1] = (border_of(free) & in_play & stones_of(position, None))[1:-1, 1:-1]
    outsides = points_in(rim & ~havens), points_in(rim & havens)
    return Frame(points_in(in_play), *outsides, points_in(exits), assumes=bool(rim.any()))
