"""What can be seen in a cage without playing: life, death, and the moves that could matter."""

from goterm.dragons.cage import Cage, beside, flood
from goterm.jit.intrinsics import lowest_bit, popcount
from goterm.jit.kernel import kernel

TARGET = 1  # as a set of cells
PLENTY_OF_ROOM = 12
FEW_LIBERTIES = 3


@kernel(inline=True)
def _everything(cage: Cage) -> int:
    return (1 << cage.cells) - 1


@kernel
def is_alive(cage: Cage, defenders: int, attackers: int) -> bool:
    """Whether the target has got out, or is pass-alive by Benson's test."""
    if cage.exits & defenders and flood(cage, cage.exits, defenders) & TARGET:
        return True
    others = _everything(cage) & ~defenders
    empty, alive = others & ~attackers, defenders
    eyes = others & ~flood(cage, cage.anchored | empty & ~beside(cage, defenders), others)
    unchecked = defenders
    while unchecked and eyes & (eyes - 1):
        string = flood(cage, unchecked & -unchecked, defenders)
        unchecked &= ~string
        liberties = beside(cage, string)
        touched = flood(cage, liberties, eyes)
        vital = touched & ~flood(cage, empty & ~liberties, touched)
        if vital == flood(cage, vital & -vital, vital) and not string & cage.exits:
            if string & TARGET:
                return False
            alive, eyes = alive & ~string, eyes & ~touched
            unchecked = alive
    return not unchecked


@kernel(inline=True)
def _eye_room(cage: Cage, defenders: int, safe: int) -> int:
    """The cells that the attacker's `safe` stones neither hold nor touch."""
    spoiled = safe | cage.anchored | beside(cage, safe | cage.rim)
    spoiled |= cage.remote & ~beside(cage, defenders)
    return _everything(cage) & ~(defenders | spoiled)


@kernel
def room_for_eyes(cage: Cage, defenders: int, attackers: int) -> int:
    """How many cells could still be real eyes, or 0 if the target is sure to have one at most."""
    safe = flood(cage, cage.anchored, attackers)
    if cage.large & ~safe or (cage.exits and flood(cage, cage.exits, ~safe) & TARGET):
        return PLENTY_OF_ROOM
    room = cells = _eye_room(cage, defenders, safe)
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        if cage.flaws[cell] + popcount(cage.corners[cell] & safe) >= 2:
            room ^= 1 << cell
    # A cutting stone outside the eye space may yet be caught in a race or a seki.
    if attackers & ~safe & ~room:
        return popcount(room) + 1
    centres = room if popcount(room) <= 2 else room & attackers
    while centres:
        cell = lowest_bit(centres)
        centres &= centres - 1
        if not room & ~(1 << cell | cage.adjacent[cell]):
            return 0
    return popcount(room)


@kernel
def useful_moves(cage: Cage, defenders: int, attackers: int, defending: bool) -> int:
    """Those round the eye space and round weak strings. Of plain outside liberties, only one."""
    empty = _everything(cage) & ~(defenders | attackers)
    safe = flood(cage, cage.anchored, attackers)
    cells = _eye_room(cage, defenders, safe)
    moves = cells | beside(cage, cells | attackers & ~safe)
    while cells:
        moves |= cage.corners[lowest_bit(cells)]
        cells &= cells - 1
    if cage.exits:
        moves |= flood(cage, cage.exits, ~safe)
    moves &= ~cage.rim
    unchecked = defenders
    while unchecked:
        string = flood(cage, unchecked & -unchecked, defenders)
        unchecked &= ~string
        liberties = beside(cage, string) & empty
        if popcount(liberties) <= FEW_LIBERTIES:
            moves |= liberties
        elif not defending:
            plain = liberties & ~moves
            moves |= plain & -plain
    return moves & empty & ~(cage.rim * defending)
