"""Sets of points as the bits of an integer, and which points are next to which."""

from collections.abc import Iterator

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
PASS = 0  # a move is a set of one point, or of none


def each(points: int) -> Iterator[int]:
    while points:
        point = points & -points
        yield point
        points ^= point


class Grid:
    """Rows count from the bottom. Each ends in a spare bit, so that a shift cannot wrap round."""

    def __init__(self, size: int) -> None:
        self.size, self._stride = size, size + 1
        self.all = sum(((1 << size) - 1) << row * self._stride for row in range(size))

    def point(self, row: int, column: int) -> int:
        return 1 << row * self._stride + column

    def place(self, points: int) -> tuple[int, int]:
        """The row and column of the lowest of `points`."""
        return divmod((points & -points).bit_length() - 1, self._stride)

    def name(self, points: int) -> str:
        """The vertex of the lowest of `points`."""
        if points == PASS:
            return "pass"
        row, column = self.place(points)
        return f"{COLUMNS[column]}{row + 1}"

    def around(self, points: int) -> int:
        """The neighbours of `points`, other than themselves."""
        beside = points << 1 | points >> 1 | points << self._stride | points >> self._stride
        return beside & self.all & ~points

    def reach(self, start: int, within: int) -> int:
        """The points of `within` that are joined, through it, to one of `start`."""
        stride, found, before = self._stride, start & within, 0
        while found != before:
            before = found
            found |= (found << 1 | found >> 1 | found << stride | found >> stride) & within
        return found

    def parts(self, points: int) -> Iterator[int]:
        while points:
            part = self.reach(points & -points, points)
            yield part
            points ^= part
