"""Ko in reading. A side may retake at once, as if after a threat, but then wins a bad ko at best.

The first to do so becomes the ko master (Berlekamp's term): for the rest of that line its opponent
has no threats. `rights` holds the master and the threats that it has spent, and starts as 0.
"""

from goterm.engine.board.board import Board
from goterm.engine.board.points import opponent
from goterm.jit.kernel import kernel

MAX_THREATS = 2  # more would let a double ko go round for ever
REFUSED = -1
_THREAT = 4  # above the bits of the master's colour


@kernel(inline=True)
def rights_after(board: Board, rights: int, move: int) -> int:
    """The rights once the side to move has played `move`: changed by a retake, or REFUSED."""
    if move != board.ko:
        return rights
    if rights % _THREAT == opponent(board.to_play) or rights // _THREAT == MAX_THREATS:
        return REFUSED
    return (rights | board.to_play) + _THREAT


@kernel(inline=True)
def ko_master(rights: int) -> int:
    """Its colour, or EMPTY while nobody has retaken."""
    return rights % _THREAT
