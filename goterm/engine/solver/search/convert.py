"""Between vertices and problems, and the points and sets that the solver's kernels use."""

from collections.abc import Callable

import numpy as np

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.board.benson import pass_alive_with_eyes
from goterm.engine.board.sets import rows_from, rows_of
from goterm.engine.solver.frames.framing import exact_frame
from goterm.engine.solver.policy.features import EDGE, EMPTY, HAVEN, MARGIN, SURE, Canvas
from goterm.engine.solver.result import Frame, Points, Problem
from goterm.engine.solver.state import (
    ATTACKER,
    DEFENDER,
    MAX_TARGETS,
    NO_MOVE,
    PASS,
    VACANT,
    FrameSets,
    State,
)
from goterm.jit.point_set import SIDE


def to_point(vertex: Vertex | None) -> int:
    return PASS if vertex is None else vertex.row * SIDE + vertex.column


def to_vertex(point: int) -> Vertex | None:
    return None if point < 0 else Vertex(*divmod(int(point), SIDE))


def load_state(state: State, problem: Problem) -> None:
    """The problem's first position, without ko threats."""
    position, defender, points = problem.position, problem.defender, rows_from(problem.frame.points)
    state.stones[DEFENDER].rows[:] = rows_of(position, defender) & points
    state.stones[ATTACKER].rows[:] = rows_of(position, defender.opponent) & points
    state.empty.rows[:] = rows_of(position, None) & points
    state.targets.rows[:] = rows_from(problem.targets)
    state.marks[VACANT] = -1  # only points that are empty at the root have a bit
    state.standing = (1 << len(problem.targets)) - 1
    state.mover = DEFENDER if position.to_play is defender else ATTACKER
    state.ko = to_point(position.ko) if position.ko in problem.frame.points else NO_MOVE


def load_frame(sets: FrameSets, problem: Problem, for_safety: bool) -> None:
    """Raises GotermError for a group of too many strings."""
    frame, position = problem.frame, problem.position
    if len(problem.targets) > MAX_TARGETS:
        raise GotermError(f"a group can have at most {MAX_TARGETS} strings")

    def beside(points: Points) -> Points:
        return frame.points & {near for point in points for near in point.neighbours(position.size)}

    anchors, useful = beside(frame.attackers_outside), frame.points
    if for_safety:
        anchors, useful = _walls_and_room(problem)
    attacker = problem.defender.opponent
    sure = _strings(position, frozenset(point for point in anchors if position[point] is attacker))
    sets.points.rows[:] = rows_from(frame.points)
    sets.outside[ATTACKER].rows[:] = rows_from(frame.attackers_outside)
    sets.outside[DEFENDER].rows[:] = rows_from(frame.defenders_outside)
    sets.rim.rows[:] = rows_from(beside(frame.attackers_outside | frame.defenders_outside))
    sets.ways_out.rows[:] = rows_from(frame.exits | beside(frame.defenders_outside))
    sets.anchors.rows[:], sets.sure.rows[:] = rows_from(anchors), rows_from(sure)
    sets.useful.rows[:] = rows_from(useful)
    nearest = sorted((point for point in useful if not position[point]), key=_steps_from(problem))
    points = list(map(to_point, nearest[:64]))
    sets.marked.rows[:] = rows_from(nearest[:64])
    sets.bits[:][points] = 1 << np.arange(len(points))
    sets.target_points[: len(problem.targets)] = list(map(to_point, problem.targets))


def _steps_from(problem: Problem) -> Callable[[Vertex], tuple[int, Vertex]]:
    stones = np.array(list(problem.group))
    rows, columns = np.indices((problem.position.size,) * 2)[..., None]
    steps = (abs(rows - stones[:, 0]) + abs(columns - stones[:, 1])).min(axis=2).tolist()
    return lambda point: (steps[point.row][point.column], point)


def _walls_and_room(problem: Problem) -> tuple[Points, Points]:
    """Pass-alive stones that shut the group in are as sure as any frame, and nothing outside them
    is worth playing. So are those that have it inside an eye. A proof file has no way to say so."""
    position, attacker = problem.position, problem.defender.opponent
    walls, eyes = pass_alive_with_eyes(position, attacker)
    if walls and (frame := exact_frame(position, problem.group)):
        return frame.attackers_outside, frame.points
    if problem.group <= eyes and not any(position[point] is attacker for point in eyes):
        return walls, eyes
    return frozenset(), problem.frame.points


def _strings(position: Position, stones: Points) -> Points:
    found: set[Vertex] = set()
    for stone in stones:
        if stone not in found:
            found |= position.string(stone)
    return frozenset(found)


def load_canvas(canvas: Canvas, frame: Frame) -> None:
    canvas.blank[:] = EDGE
    parts = {EMPTY: frame.points, SURE: frame.attackers_outside, HAVEN: frame.defenders_outside}
    for kind, points in parts.items():
        canvas.blank[:][[MARGIN + to_point(point) for point in points]] = kind
