"""Star points, and where handicap stones go."""

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, reading_order


def fixed_handicap(size: int, stones: int) -> list[Vertex]:
    """GTP's fixed placement. Raises GotermError if the board has no room for that many."""
    most = most_fixed_stones(size)
    if not 2 <= stones <= most:
        room = f"2 to {most} stones" if most else "no fixed handicap"
        raise GotermError(f"invalid number of stones: a {size}x{size} board takes {room}")
    low = 3 if size >= 12 else 2
    middle, high = size // 2, size - 1 - low
    corners = [(low, low), (high, high), (high, low), (low, high)]
    sides = [(middle, low), (middle, high), (low, middle), (high, middle)]
    has_centre = stones >= 5 and stones % 2 == 1
    points = (corners + sides)[: stones - has_centre] + [(middle, middle)] * has_centre
    return reading_order(Vertex(*point) for point in points)


def most_fixed_stones(size: int) -> int:
    if size < 7:
        return 0
    return 9 if size % 2 and size > 7 else 4


def free_handicap(size: int, stones: int) -> list[Vertex]:
    """The fixed placement as far as it goes, then the most open points. Raises GotermError."""
    if not 2 <= stones < size * size:
        raise GotermError(f"invalid number of stones: {stones} is not from 2 to {size * size - 1}")
    fixed = min(stones, most_fixed_stones(size))
    placed = fixed_handicap(size, fixed) if fixed else []
    # The edge counts as a stone nearby, which keeps the new ones on the third line and above.
    room = {
        point: min(*point, size - 1 - point.row, size - 1 - point.column) ** 4 + 0.5
        for point in Position.empty(size).stones(None)
    }
    for index in range(stones):
        if index == len(placed):
            placed.append(max(room, key=room.__getitem__))
        row, column = placed[index]
        for point in room:
            room[point] = min(room[point], (point.row - row) ** 2 + (point.column - column) ** 2)
    return reading_order(placed)


def star_points(size: int) -> list[Vertex]:
    """The points that a board of this size has marked."""
    if size < 7:
        return [Vertex(size // 2, size // 2)] if size == 5 else []
    return fixed_handicap(size, 4 if size % 2 == 0 or size == 7 else 9 if size >= 13 else 5)
