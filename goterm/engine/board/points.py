"""Points as kernels see them: indexes into one padded grid that serves every board size."""

from goterm.basics.vertex import MAX_SIZE, Vertex
from goterm.jit.kernel import kernel

EMPTY, BLACK, WHITE, EDGE = 0, 1, 2, 3

MARGIN = 2  # so that every point within two steps of the board can be read
STRIDE = MAX_SIZE + MARGIN
POINTS = (MAX_SIZE + 2 * MARGIN) * STRIDE + MARGIN
MAX_AREA = MAX_SIZE * MAX_SIZE

PASS = 0  # an EDGE point on every board
NO_POINT = -1

NEIGHBOURS = (STRIDE, -1, 1, -STRIDE)
DIAGONALS = (STRIDE - 1, STRIDE + 1, -STRIDE - 1, -STRIDE + 1)


@kernel(inline=True)
def opponent(colour: int) -> int:
    return BLACK + WHITE - colour


@kernel(inline=True)
def point_at(row: int, column: int) -> int:
    return (row + MARGIN) * STRIDE + column + MARGIN


@kernel(inline=True)
def row_of(point: int) -> int:
    return point // STRIDE - MARGIN


@kernel(inline=True)
def column_of(point: int) -> int:
    return point % STRIDE - MARGIN


@kernel(inline=True)
def distance(first: int, second: int) -> int:
    """Steps along the lines."""
    return abs(row_of(first) - row_of(second)) + abs(column_of(first) - column_of(second))


def to_point(vertex: Vertex | None) -> int:
    """The point at `vertex`, or PASS for None."""
    return PASS if vertex is None else (vertex.row + MARGIN) * STRIDE + vertex.column + MARGIN


def to_vertex(point: int) -> Vertex:
    row, column = divmod(int(point), STRIDE)
    return Vertex(row - MARGIN, column - MARGIN)


def to_move_vertex(point: int) -> Vertex | None:
    """As `to_vertex`, but None for PASS and NO_POINT."""
    return to_vertex(point) if point > PASS else None
