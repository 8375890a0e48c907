"""The rules that grow a relevance zone. docs/proofs.md says why they are enough."""

from goterm.engine.board.sets import around, first_part, flood, grow, preferring, unbreathing
from goterm.engine.solver.state import PASS, FrameSets, State, captured_by
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, first, only


@kernel
def with_liberties(
    zone: PointSet, stones: PointSet, empty: PointSet, outside: PointSet
) -> PointSet:
    """Grow `zone` until each of `stones` in it has a liberty that can be seen from inside it, or
    is seen to reach its side's `outside`."""
    while True:
        known = (empty & zone) | outside
        stifled = unbreathing(zone, stones & zone, known)
        if not stifled:
            return zone
        string = first_part(stifled, stones)
        if not around(string) & known:
            # The nearest liberty keeps the zone, and so the opponent's choice, small.
            string = first_part(stifled, stifled)
            while not around(string) & empty:
                string = grow(string) & stones
            zone |= only(first(preferring(around(string) & empty, around(zone & empty))))
        else:
            string = first_part(stifled, stifled)
            while not around(string) & known:
                string = grow(string) & stones
        zone |= string


@kernel
def contested_zone(frame: FrameSets, state: State, zone: PointSet) -> PointSet:
    """Where the mover can disturb a proof that has `zone`. No move elsewhere captures in it."""
    other = 1 - state.mover
    return with_liberties(zone, state.stones[other], state.empty, frame.outside[other])


@kernel
def zone_before(
    frame: FrameSets, state: State, move: int, zone: PointSet, ko_matters: bool
) -> PointSet:
    """A zone on which `move` leads to the same contents of `zone` as it does in `state`."""
    if move == PASS:
        return zone
    stone, captured, other = only(move), captured_by(frame, state, move), 1 - state.mover
    zone |= grow(stone) if ko_matters else stone
    zone |= grow(flood(zone | state.targets, captured))
    survivors, empty = state.stones[other] - captured, state.empty - stone
    return with_liberties(zone & frame.points, survivors, empty, frame.outside[other])


@kernel
def with_legality(frame: FrameSets, state: State, move: int, zone: PointSet) -> PointSet:
    """Add to a zone of the position after `move` the liberty that makes it no suicide."""
    stone = only(move)
    string = flood(stone, state.stones[state.mover] | stone)
    empty = (state.empty - stone) | captured_by(frame, state, move)
    return with_liberties(zone | stone, string, empty, frame.outside[state.mover])


@kernel
def unplayable_zone(frame: FrameSets, state: State, move: int) -> PointSet:
    """A zone on which `move` is suicide or a futile ko, as it is in `state`."""
    stone = only(move)
    return zone_before(
        frame, state, move, grow(flood(stone, state.stones[state.mover] | stone)), False
    )
