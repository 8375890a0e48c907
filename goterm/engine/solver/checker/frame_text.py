"""A proof's frame, as a diagram and in words."""

from goterm.engine.solver.checker.grid import COLUMNS, Grid, each
from goterm.engine.solver.checker.record import Problem

STONES = {"Black": "X", "White": "O"}
OUTSIDES = {"Black": "#", "White": "@"}


def side_names(problem: Problem) -> tuple[str, str]:
    """The attacker's colour, and the defender's."""
    return ("White", "Black") if problem.black_defends else ("Black", "White")


def vertices(grid: Grid, points: int) -> str:
    return " ".join(map(grid.name, each(points)))


def describe_frame(problem: Problem, *, is_true: bool) -> list[str]:
    """`is_true` says that the real stones bear the frame out."""
    frame, grid = problem.frame, Grid(problem.size)
    lines = [f"The frame has {frame.in_play.bit_count()} points in play:", *_diagram(problem, grid)]
    outsides = frame.attacker_outside, frame.defender_outside
    status = "is a pass-alive" if is_true else "is taken to be a living"
    for side, outside in zip(side_names(problem), outsides, strict=True):
        if outside:
            lines.append(
                f"Each {OUTSIDES[side]} is out of play, and {status} {side.lower()} stone."
            )
    if frame.exits:
        exits = vertices(grid, frame.exits)
        lines.append(f"The group is taken to have escaped if it reaches any of {exits}.")
    return lines


def _diagram(problem: Problem, grid: Grid) -> list[str]:
    frame, (attacker, defender) = problem.frame, side_names(problem)
    layers = (
        (frame.in_play, "."),
        (frame.in_play & problem.attackers, STONES[attacker]),
        (frame.in_play & problem.defenders, STONES[defender]),
        (frame.attacker_outside, OUTSIDES[attacker]),
        (frame.defender_outside, OUTSIDES[defender]),
    )
    marks = {grid.place(point): mark for points, mark in layers for point in each(points)}
    rows, columns = (range(min(lines), max(lines) + 1) for lines in zip(*marks, strict=True))
    lines = ["     " + " ".join(COLUMNS[column] for column in columns)]
    for row in reversed(rows):
        points = " ".join(marks.get((row, column), " ") for column in columns)
        lines.append(f"  {row + 1:2} {points}".rstrip())
    return lines
