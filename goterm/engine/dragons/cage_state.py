"""A position in a cage: its moves, and the zone that a result there depends on.

A zone is a set of cells such that nothing which the loser plays outside it changes the result
(relevance zones: Thomsen, 2000; Shih and others, 2022).
"""

from goterm.engine.board.board import stone_key
from goterm.engine.board.points import opponent
from goterm.engine.dragons.cage import Cage, beside, everything, flood
from goterm.engine.dragons.cage_shapes import TARGET
from goterm.jit.intrinsics import lowest_bit
from goterm.jit.kernel import kernel
from goterm.jit.records import Record

KO_TAKES = 3


class State(Record):
    """Sets are of cells, and all is seen from the side to move."""

    colour: int
    mine: int
    theirs: int
    ko: int
    my_takes: int  # of kos
    their_takes: int
    master: int
    point: int  # of the move that led here
    changed: int  # by that move
    stones_key: int
    key: int
    proof: int
    disproof: int
    zone: int  # once it is decided
    by_ko: bool  # whether the numbers hold only for this master and these takes


@kernel(inline=True)
def empty_cells(cage: Cage, state: State) -> int:
    return everything(cage) & ~(state.mine | state.theirs)


@kernel(inline=True)
def ko_rules(state: State) -> int:
    return (state.my_takes * 4 + state.their_takes) * 4 + state.master


@kernel
def play_in_cage(cage: Cage, state: State, after: State, move: int) -> bool:
    """Fill in `after` for a move, or for a pass if `move` is 0. False if it is illegal."""
    colour, defending = state.colour, state.colour == cage.defender
    my_safe, their_safe = (cage.exits, cage.anchored) if defending else (cage.anchored, cage.exits)
    after.colour, after.mine, after.theirs = opponent(colour), state.theirs, state.mine | move
    after.my_takes, after.their_takes = state.their_takes, state.my_takes
    after.stones_key, after.master = state.stones_key, state.master
    after.ko = after.point = after.changed = 0
    if not move:
        after.master *= state.master != cage.defender or not defending
        return True
    around, breathing = cage.adjacent[lowest_bit(move)], beside(cage, empty_cells(cage, after))
    if around & state.theirs & ~breathing:
        after.mine = flood(cage, breathing | their_safe, state.theirs)
    taken = state.theirs ^ after.mine
    if not move & (breathing | my_safe):
        if not taken and not flood(cage, move, after.theirs) & (breathing | my_safe):
            return False
        if taken > TARGET and not taken & (taken - 1) and not around & state.mine:
            after.ko, after.their_takes = taken, state.my_takes + 1
    after.point, after.changed = cage.point[lowest_bit(move)], move | taken
    after.stones_key ^= stone_key(after.point, colour)
    while taken:
        after.stones_key ^= stone_key(cage.point[lowest_bit(taken)], opponent(colour))
        taken &= taken - 1
    banned = move == state.ko and after.ko != 0 and colour != state.master
    return not banned and after.their_takes <= KO_TAKES


@kernel
def with_liberties(cage: Cage, state: State, winner: int, zone: int, filled: int) -> int:
    """Widen a zone so that moves outside it, and at `filled`, cannot take the winner's in it."""
    stones = state.mine if winner == state.colour else state.theirs
    vital, safe = (TARGET, cage.exits) if winner == cage.defender else (cage.large, cage.anchored)
    zone |= vital | beside(cage, filled) & stones
    empty = empty_cells(cage, state) & ~filled
    breathless = zone & stones & ~flood(cage, beside(cage, zone & empty) | safe, stones)
    return zone | beside(cage, flood(cage, breathless, stones)) & empty


@kernel
def zone_of_win(cage: Cage, state: State, after: State) -> int:
    zone = after.zone | after.changed | beside(cage, after.changed & state.theirs)
    zone = with_liberties(cage, after, state.colour, zone, 0)
    return with_liberties(cage, state, state.colour, zone, 0)


@kernel
def zone_of_loss(cage: Cage, state: State, zone: int, tried: int) -> int:
    """`zone` covers the moves that were tried. A suicide has to stay one, whatever is outside."""
    winner = opponent(state.colour)
    zone = with_liberties(cage, state, winner, zone, 0)
    unchecked = empty_cells(cage, state) & ~tried
    while zone & unchecked:
        cell = 1 << lowest_bit(zone & unchecked)
        zone, unchecked = with_liberties(cage, state, winner, zone, cell), unchecked ^ cell
    return zone
