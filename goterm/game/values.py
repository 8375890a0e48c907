"""SGF's property values: points, point lists and text."""

import re
from functools import cache

from goterm.basics.errors import GotermError
from goterm.basics.vertex import Vertex, all_vertices

_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
_LARGEST_WITH_TT_PASS = 19


def escape(text: str) -> str:
    """A last [ that is left open is escaped too, or it could pass for a lost ] before a move."""
    head, bracket, tail = text.replace("\\", "\\\\").replace("]", "\\]").rpartition("[")
    return head + ("\\[" if bracket and "]" not in tail else bracket) + tail


def unescape(value: str) -> str:
    """The text of a value, without its backslashes and soft line breaks."""
    return _ESCAPE.sub(lambda match: match[1] or "", value)


def write_point(vertex: Vertex | None, size: int) -> str:
    """Two letters, or none for a pass."""
    if vertex is None:
        return ""
    return chr(ord("a") + vertex.column) + chr(ord("a") + size - 1 - vertex.row)


def read_point(value: str, size: int) -> Vertex:
    """Raises GotermError unless `value` is a point of the board."""
    try:
        return _points(size)[value]
    except KeyError:
        raise GotermError(f"[{value[:20]}] is not a point of the {size}x{size} board") from None


def read_move(value: str, size: int) -> Vertex | None:
    """A point, or None for a pass. Raises GotermError."""
    if not value or (value == "tt" and size <= _LARGEST_WITH_TT_PASS):
        return None
    return read_point(value, size)


def read_rectangle(value: str, size: int) -> list[Vertex]:
    """The points of `aa`, or of the rectangle `aa:cc`. Raises GotermError."""
    corners = [read_point(corner, size) for corner in value.split(":", 1)]
    rows, columns = zip(*corners, strict=True)
    return [
        Vertex(row, column)
        for row in range(min(rows), max(rows) + 1)
        for column in range(min(columns), max(columns) + 1)
    ]


@cache
def _points(size: int) -> dict[str, Vertex]:
    return {write_point(vertex, size): vertex for vertex in all_vertices(size)}
