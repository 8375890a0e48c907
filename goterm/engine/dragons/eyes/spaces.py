"""The eye spaces of a position, as the inspector reports them."""

from collections.abc import Iterable

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import POINTS, to_move_vertex, to_point, to_vertex
from goterm.engine.dragons.eyes.shelter import (
    SHELTERED,
    Eyes,
    find_shelter,
    is_false_eye,
    measure_space,
)
from goterm.engine.dragons.report import Eye
from goterm.jit.records import as_array


def eye_spaces(position: Position, colour: Colour, dead: Iterable[Vertex] = ()) -> list[Eye]:
    """Every space that `colour` shelters, even if it is worth nothing. `dead` has both colours."""
    board, eyes, marks = board_from(position), Eyes.new(), np.zeros(POINTS, np.int8)
    marks[[to_point(stone) for stone in dead]] = 1
    find_shelter(board, int(colour), as_array(marks), eyes)
    found, space, listed = [], eyes.space, eyes.points
    for seed in np.flatnonzero(np.asarray(eyes.role) == SHELTERED).tolist():
        if measure_space(board, eyes, seed):
            points = listed[space.start : space.end].tolist()
            false = [point for point in points if is_false_eye(board, eyes, point)]
            found.append(
                Eye(
                    frozenset(map(to_vertex, points)),
                    int(space.least),
                    int(space.most),
                    to_move_vertex(space.attack),
                    to_move_vertex(space.defence),
                    frozenset(map(to_vertex, false)),
                )
            )
    return found


def eyes_by_colour(position: Position, lost: frozenset[Vertex]) -> dict[Colour, list[Eye]]:
    """The spaces that are not in dispute. `lost` are the stones that cannot be saved."""
    spaces = {colour: eye_spaces(position, colour, lost) for colour in Colour}

    def is_contested(eye: Eye, enemy: Colour) -> bool:
        """Whether the enemy inside has an eye of its own, or can capture a wall."""
        inside = [stone for stone in eye.points - lost if position[stone]]
        walls = {n for stone in inside for n in stone.neighbours(position.size) if position[n]}
        return any(inner.most and inner.points < eye.points for inner in spaces[enemy]) or any(
            len(position.liberties(position.string(wall))) == 1 for wall in walls - eye.points
        )

    return {
        colour: [eye for eye in found if not is_contested(eye, colour.opponent)]
        for colour, found in spaces.items()
    }
