"""What can be seen in a cage without playing: life, death, and the moves that could matter."""

from goterm.engine.dragons.cage import Cage, beside, everything, flood
from goterm.jit.intrinsics import lowest_bit, popcount
from goterm.jit.kernel import kernel

TARGET = 1  # as a set of cells
PLENTY_OF_ROOM = 12
FEW_LIBERTIES = 3


@kernel
def life_zone(cage: Cage, defenders: int, attackers: int) -> int:
    """The cells by which the target has got out, or is pass-alive by Benson's test. Else 0."""
    if cage.exits & defenders and flood(cage, cage.exits, defenders) & TARGET:
        return TARGET
    others = everything(cage) & ~defenders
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
                return 0
            alive, eyes = alive & ~string, eyes & ~touched
            unchecked = alive
    return 0 if unchecked else TARGET | eyes


@kernel(inline=True)
def unspoiled(cage: Cage, defenders: int, safe: int) -> int:
    """The cells that the attacker's `safe` stones neither hold nor touch."""
    spoiled = safe | cage.anchored | beside(cage, safe | cage.rim)
    spoiled |= cage.remote & ~beside(cage, defenders)
    return everything(cage) & ~spoiled


@kernel
def room_for_eyes(cage: Cage, defenders: int, attackers: int) -> int:
    """How many cells could still be real eyes, or 0 if the target is sure to have one at most."""
    safe = flood(cage, cage.anchored, attackers)
    if cage.large & ~safe or (cage.exits and flood(cage, cage.exits, ~safe) & TARGET):
        return PLENTY_OF_ROOM
    room = cells = unspoiled(cage, defenders, safe) & ~defenders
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
def useful_moves(cage: Cage, defenders: int, attackers: int, defending: bool) -> tuple[int, int]:
    """Those round the eye space and round weak strings, and then the plain outside liberties.

    The first set has one plain liberty of each string, which stands for the others.
    """
    empty = everything(cage) & ~(defenders | attackers)
    safe = flood(cage, cage.anchored, attackers)
    cells = unspoiled(cage, defenders, safe) & ~defenders
    moves = cells | beside(cage, cells | attackers & ~safe)
    while cells:
        moves |= cage.corners[lowest_bit(cells)]
        cells &= cells - 1
    if cage.exits:
        moves |= flood(cage, cage.exits, ~safe)
    moves &= ~cage.rim
    unchecked, plain = defenders, 0
    while unchecked:
        string = flood(cage, unchecked & -unchecked, defenders)
        unchecked &= ~string
        liberties = beside(cage, string) & empty
        if popcount(liberties) <= FEW_LIBERTIES:
            moves |= liberties
        elif not defending:
            alike = liberties & ~moves
            moves, plain = moves | alike & -alike, plain | alike
    return moves & empty & ~(cage.rim * defending), plain
