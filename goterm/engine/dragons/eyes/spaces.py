"""The eye spaces of a position, as the inspector reports them."""

from collections.abc import Iterable, Set
from dataclasses import replace

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import NEIGHBOURS, POINTS, to_move_vertex, to_point, to_vertex
from goterm.engine.dragons.eyes.shelter import (
    ENEMY,
    OPEN,
    SHELTERED,
    WALL,
    Eyes,
    find_shelter,
    is_false_eye,
    measure_space,
)
from goterm.engine.dragons.report import Dragon, Eye, Space
from goterm.jit.records import as_array

LARGEST_EYE = 7  # points


def eye_spaces(
    position: Position, colour: Colour, dead: Iterable[Vertex] = (), disputed: Iterable[Vertex] = ()
) -> list[Eye]:
    """Every space that `colour` shelters, even if it is worth nothing. `dead` has both colours."""
    board, eyes, marks = board_from(position), Eyes.new(), np.zeros(POINTS, np.int8)
    marks[[to_point(stone) for stone in dead]] = 1
    find_shelter(board, int(colour), as_array(marks), eyes)
    role, space, found = np.asarray(eyes.role), eyes.space, []
    role[[point for point in map(to_point, disputed) if role[point] == SHELTERED]] = OPEN
    for seed in np.flatnonzero(role == SHELTERED).tolist():
        if measure_space(board, eyes, seed):
            points = eyes.points[space.start : space.end].tolist()
            border = np.bincount(role[np.add.outer(points, NEIGHBOURS)].ravel(), minlength=OPEN + 1)
            walls, gaps = border[WALL], border[OPEN] + border[ENEMY]
            least, most = int(space.least), int(space.most)
            if gaps:
                kind = Space.EYE_SPACE if walls > gaps else Space.ROOM
            elif most == 2 or len(points) > LARGEST_EYE:
                kind = Space.EYE_SPACE
            else:
                kind = (Space.FALSE_EYE, Space.HALF_EYE, Space.EYE)[least + most]
            false = (p for p in points if not gaps and is_false_eye(board, eyes, p))
            keys = to_move_vertex(space.attack), to_move_vertex(space.defence)
            found.append(Eye(_vertices(points), least, most, *keys, _vertices(false), kind))
    return found


def eyes_by_colour(position: Position, lost: Set[Vertex]) -> dict[Colour, list[Eye]]:
    """The spaces that are not in dispute. `lost` are the stones that cannot be saved."""

    def intruders(eye: Eye) -> list[Vertex]:
        return [stone for stone in eye.points - lost if position[stone]]

    def is_contested(eye: Eye, enemy: Colour) -> bool:
        """Whether the enemy inside has an eye of its own, or can capture a wall."""
        walls = {n for s in intruders(eye) for n in s.neighbours(position.size) if position[n]}
        inner = (each for each in spaces[enemy] if len(each.points) <= len(eye.points))
        return any(each.most and each.points & eye.points for each in inner) or any(
            len(position.liberties(position.string(wall))) == 1 for wall in walls - eye.points
        )

    spaces = {colour: eye_spaces(position, colour, lost) for colour in Colour}
    black, white = (
        {point for eye in spaces[colour] if not intruders(eye) for point in eye.points}
        for colour in Colour
    )
    if disputed := black & white:  # open ground that both sides face, such as a corner
        spaces = {colour: eye_spaces(position, colour, lost, disputed) for colour in Colour}
    return {
        colour: [eye for eye in found if not is_contested(eye, colour.opponent)]
        for colour, found in spaces.items()
    }


def own_spaces(position: Position, dragon: Dragon, has: int, gets: int) -> tuple[Eye, ...]:
    """The spaces of which the dragon is most of the wall, given that reading allows it at most
    `has` eyes now and `gets` after a move. Shape takes every wall to stand. So where it promises
    more than that, or a wall is another dragon's, what looks like an eye is only eye space."""
    walls = {
        eye: {n for p in eye.points for n in p.neighbours(position.size) if position[n]}
        - eye.points
        for eye in dragon.eyes
    }
    friends = {eye: {n for n in walls[eye] if position[n] is dragon.colour} for eye in walls}
    own = [eye for eye in walls if 2 * len(friends[eye] & dragon.stones) > len(friends[eye])]
    closed = [eye for eye in own if eye.kind in (Space.EYE, Space.HALF_EYE)]
    sure, hoped = sum(eye.least for eye in closed), sum(eye.most for eye in closed)
    overrated = min(sure, 2) > has or min(hoped, 2) > gets

    def borne_out(eye: Eye) -> Eye:
        is_doubtful = eye in closed and (overrated or not friends[eye] <= dragon.stones)
        kind = Space.EYE_SPACE if is_doubtful else eye.kind
        return replace(eye, kind=kind, least=min(eye.least, has), most=min(eye.most, gets))

    return tuple(borne_out(eye) for eye in own if gets == 2 or eye.kind is not Space.ROOM)


def _vertices(points: Iterable[int]) -> frozenset[Vertex]:
    return frozenset(map(to_vertex, points))
