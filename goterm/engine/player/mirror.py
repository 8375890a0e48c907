"""Mirror go: playing it, and noticing it."""

from collections.abc import Set

from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex, reading_order

PAIRS_TO_NOTICE = 4  # fewer happen by chance, in diagonal openings
PAIRS_ON_SMALL_BOARDS = 3
SMALL_BOARD = 11

_OCCUPIED = bytes.maketrans(b"\2", b"\1")


def opposite(vertex: Vertex, size: int) -> Vertex:
    return Vertex(size - 1 - vertex.row, size - 1 - vertex.column)


def is_symmetric(position: Position) -> bool:
    """Whether opposite points are both empty or both occupied, whatever the colours."""
    occupied = position.points.translate(_OCCUPIED)
    return occupied == occupied[::-1]


def mirrored(position: Position, vertex: Vertex) -> Position | None:
    """The position after a move at `vertex`, if that is legal and leaves the board symmetric."""
    try:
        after = position.play(Move(position.to_play, vertex))
    except IllegalMoveError:
        return None
    return after if is_symmetric(after) else None


def mirror_move(position: Position, allowed: Set[Vertex], limit: int | None) -> Vertex | None:
    """The mirroring move, or None if there is none or more than `limit` stones are on the board."""
    if limit is not None and len(position.points) - position.points.count(0) > limit:
        return None
    last = position.last_move and position.last_move.vertex
    tries = {opposite(last, position.size)} & allowed if last else allowed
    return next((vertex for vertex in reading_order(tries) if mirrored(position, vertex)), None)


def is_being_mirrored(position: Position) -> bool:
    """Whether the opponent of the player to move has been copying that player's moves."""
    size, recent = position.size, position.recent[-4:]
    for mine, copy in zip(recent[::2], recent[1::2], strict=False):
        turns = mine.colour is position.to_play and copy.colour is not position.to_play
        if not (turns and mine.vertex and copy.vertex == opposite(mine.vertex, size)):
            return False
    pairs = zip(position.points, position.points[::-1], strict=True)
    copied = sum(pair == (1, 2) for pair in pairs)
    enough = PAIRS_ON_SMALL_BOARDS if size <= SMALL_BOARD else PAIRS_TO_NOTICE
    return len(recent) == 4 and copied >= enough and is_symmetric(position)
