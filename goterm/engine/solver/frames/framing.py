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
from goterm.engine.solver.frames.groups import linked_groups
from goterm.engine.solver.frames.masks import (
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
from goterm.engine.solver.result import Frame, Points, Problem

FAR_DISTANCE = 6  # a point so far from the group is out of its reach
OUTER_STRING = 0.16  # an attacking string is part of the wall if a walk from it gets away so often
OUTER_FRIEND = 0.25  # and a defending one is there to be connected to
RIM_ROUNDS = 2
WEAK_LIBERTIES = 3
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
    """A frame with more in play the greater `width` is.

    On a full board, `living` says of each stone whether it is plainly alive. Only those are taken
    for granted, and the defender's among them are there to be connected to. In a diagram, they are
    the stones that face the open board.
    """
    defender, size = position.owner(min(group)), position.size
    weak = (stone for stone in position.stones(defender) if not (living and living[stone]))
    friends = (each for each in linked_groups(position, group.union(weak)) if each & group)
    own, empty = mask_of(group.union(*friends), size), stones_of(position, None)
    far = far_from(own, FAR_DISTANCE)
    far = far if far.any() else far_from(own, FAR_DISTANCE // 2)
    if living is None:
        alive = _facing_outwards(position, defender, far)
    else:
        alive = mask_of(filter(living.__getitem__, living), size)
    defending = stones_of(position, defender)
    havens, wall = alive & defending & ~own, alive & ~defending
    least_chance, least_liberties = WIDTHS[width]
    near = (chances_of_meeting(own, havens | wall | far) >= least_chance) | border_of(own) | own
    in_play = room = with_strings(position, spread_within(own, near & ~havens & ~wall))
    least_liberties += living is not None  # a book means its outer stones to be strong
    doubtful = wall & ~mask_of(pass_alive_with_eyes(position, defender.opponent)[0], size)
    doubtful = spread_within(border_of(room), doubtful)
    for string in position.strings():
        if doubtful[min(string)]:
            mask = mask_of(string, size)
            if (border_of(mask) & empty & ~room).sum() < least_liberties:
                in_play = in_play | mask | border_of(mask) & empty
    # The last step of a connection would be taken for the attacker's outside.
    in_play = in_play | border_of(in_play) & border_of(havens) & empty
    # A defending stone left on the rim would be taken for the attacker's outside.
    for _ in range(RIM_ROUNDS):
        loose = spread_within(in_play | border_of(in_play), defending & ~havens)
        in_play = in_play | loose | border_of(loose) & empty
    return _frame(position, defender, in_play, havens, has_exits=True)


def shelters_a_weak_string(narrow: Problem, wider: Problem) -> bool:
    """Whether the narrow frame takes an attacking string to live, or lets a weak one reach safety
    in one move, where the wider frame does not."""
    position, attacker = narrow.position, narrow.defender.opponent
    added = wider.frame.points - narrow.frame.points
    near_added = {near for point in added for near in point.neighbours(position.size)}
    for string in position.strings():
        if position[min(string)] is attacker:
            liberties = position.liberties(string)
            is_weak = string <= narrow.frame.points and len(liberties) <= WEAK_LIBERTIES
            if string & added or (is_weak and liberties & near_added):
                return True
    return False


def _facing_outwards(position: Position, defender: Colour, far: Mask) -> Mask:
    """The strings from which a walk often gets `far` before it meets an opposing stone."""
    facing = np.zeros_like(far)
    for colour, least in ((defender, OUTER_FRIEND), (defender.opponent, OUTER_STRING)):
        stones, opposing = stones_of(position, colour), stones_of(position, colour.opponent)
        facing |= spread_within(chances_of_meeting(far & ~opposing, opposing) >= least, stones)
    return facing


def frame_of_region(
    position: Position,
    group: Points,
    region: Iterable[Vertex],
    havens: Points = frozenset(),
    has_exits: bool = False,
) -> Frame:
    """The frame that a user has drawn. A string that is only partly inside it is outside, unless it
    is of the group."""
    defender, size = position.owner(min(group)), position.size
    drawn = mask_of(region, size)
    in_play = (drawn & ~with_strings(position, ~drawn)) | mask_of(group, size)
    return _frame(position, defender, in_play, mask_of(havens, size) & ~in_play, has_exits)


def _frame(
    position: Position, defender: Colour, in_play: Mask, havens: Mask, has_exits: bool
) -> Frame:
    """An exit is an empty point off the first line, beside the open board. The open board is the
    empty points that the attacker does not touch, out of play and one step into it."""
    in_play = _with_a_liberty_each(position, defender, in_play, havens)
    rim = border_of(in_play)
    exits = np.zeros_like(in_play)
    if has_exits:
        free = stones_of(position, None) & ~border_of(stones_of(position, defender.opponent))
        inner = np.pad(np.ones((position.size - 2,) * 2, bool), 1) & in_play
        exits = border_of(free & rim) & inner & stones_of(position, None)
        exits |= border_of(exits & free) & inner & free
    outsides = points_in(rim & ~havens), points_in(rim & havens)
    points, sides = points_in(in_play), (defender.opponent, defender)
    assumes = exits.any() or not all(
        outside <= pass_alive_with_eyes(position, colour, points)[0]
        for colour, outside in zip(sides, outsides, strict=True)
    )
    return Frame(points, *outsides, points_in(exits), bool(assumes))


def _with_a_liberty_each(position: Position, defender: Colour, in_play: Mask, havens: Mask) -> Mask:
    """A string in play that the frame would leave without a liberty gets all of its own."""
    empty = stones_of(position, None)
    while True:
        stifled = np.zeros_like(in_play)
        for colour in Colour:
            stones = stones_of(position, colour) & in_play
            outside = havens if colour is defender else ~havens & ~in_play
            stifled |= stones & ~spread_within(border_of(in_play & empty | outside), stones)
        if not (needed := border_of(stifled) & empty).any():
            return in_play
        in_play = in_play | needed
