"""The rules that grow a relevance zone. docs/safety.md says why they are enough."""

from goterm.engine.solver.sets import PASS, around, first_part, flood, grow, preferring, unbreathing
from goterm.engine.solver.state import State, captured_by, whole_board
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, first, only


@kernel
def with_liberties(zone: PointSet, stones: PointSet, empty: PointSet) -> PointSet:
    """Grow `zone` until each of `stones` in it has a liberty that can be seen from inside it."""
    while True:
        stifled = unbreathing(zone, stones & zone, empty & zone)
        if not stifled:
            return zone
        string = first_part(stifled, stones)
        if not around(string) & empty & zone:
            # The nearest liberty keeps the zone, and so the opponent's choice, small.
            string = first_part(stifled, stifled)
            while not around(string) & empty:
                string = grow(string) & stones
            zone |= only(first(preferring(around(string) & empty, around(zone & empty))))
        zone |= string


@kernel
def zone_before(state: State, move: int, zone: PointSet, ko_matters: bool) -> PointSet:
    """A zone on which `move` leads to the same contents of `zone` as it does in `state`."""
    if move == PASS:
        return zone
    stone, captured = only(move), captured_by(state, move)
    zone |= (grow(stone) if ko_matters else stone) & whole_board(state)
    zone |= grow(flood(zone, captured)) & whole_board(state)
    return with_liberties(zone, state.stones[1 - state.mover] - captured, state.empty - stone)


@kernel
def with_legality(state: State, move: int, zone: PointSet) -> PointSet:
    """Add to a zone of the position after `move` the liberty that makes it no suicide."""
    stone = only(move)
    string = flood(stone, state.stones[state.mover] | stone)
    return with_liberties(zone | stone, string, (state.empty - stone) | captured_by(state, move))


@kernel
def suicide_zone(state: State, move: int) -> PointSet:
    """A zone on which `move` is suicide, as it is in `state`."""
    stone = only(move)
    zone = grow(flood(stone, state.stones[state.mover] | stone)) & whole_board(state)
    return with_liberties(zone, state.stones[1 - state.mover], state.empty - stone)
