"""No room for two eyes, as in docs/proofs.md. Points that are not given may hold anything."""

from goterm.engine.solver.checker.frame import Frame
from goterm.engine.solver.checker.grid import Grid, each

MOST_EYE_POINTS = 5  # a vital point and its four neighbours


def room_of(grid: Grid, frame: Frame, attackers: int, targets: int) -> int:
    """All that the targets can reach without crossing a sure stone."""
    sure = grid.reach(grid.around(frame.attacker_outside), attackers)
    return grid.reach(targets, frame.in_play & ~sure)


def has_no_room_for_two_eyes(
    grid: Grid, frame: Frame, attackers: int, defenders: int, targets: int
) -> bool:
    room = room_of(grid, frame, attackers, targets)
    if room & (frame.exits | grid.around(frame.defender_outside)):
        return False
    string = grid.reach(targets & -targets, defenders)
    if targets & ~string:
        string = 0
    # Whatever borders the room is now a sure stone, or the attacker's outside.
    inner = room & ~grid.around(grid.around(room)) & ~string
    eye = 0
    for point in each(inner):
        if not _is_false(grid, room, point):
            eye |= point
            if eye.bit_count() > MOST_EYE_POINTS:
                return False
    first = eye & -eye
    if eye.bit_count() <= 2 and not eye & ~(first | grid.around(first)):
        return True
    if grid.around(eye) & inner:
        return False
    return any(eye == vital | grid.around(vital) & ~string for vital in each(eye & attackers))


def _is_false(grid: Grid, room: int, point: int) -> bool:
    neighbours = grid.around(point)
    return bool(neighbours & ~grid.reach(neighbours & -neighbours, room ^ point))
