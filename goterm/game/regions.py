"""Sets of points as text: vertices, and rectangles such as A1:F4."""

from collections.abc import Iterable

from goterm.basics.vertex import Vertex


def rectangle(corner: Vertex, opposite: Vertex) -> frozenset[Vertex]:
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(corner, opposite, strict=True))
    return frozenset(Vertex(row, column) for row in rows for column in columns)


def parse_region(text: str, size: int) -> frozenset[Vertex]:
    """Read vertices and rectangles, parted by spaces or commas. Raises GotermError."""
    points: set[Vertex] = set()
    for word in text.replace(",", " ").split():
        corner, colon, opposite = word[:40].partition(":")
        ends = (Vertex.parse(end, size) for end in (corner, opposite if colon else corner))
        points |= rectangle(*ends)
    return frozenset(points)


def region_text(points: Iterable[Vertex]) -> str:
    """A few rectangles that `parse_region` reads back as these points."""
    left, words = set(points), []
    while left:
        first = last = min(left)
        while (wider := Vertex(last.row, last.column + 1)) in left:
            last = wider
        while rectangle(first, taller := Vertex(last.row + 1, last.column)) <= left:
            last = taller
        left -= rectangle(first, last)
        words.append(str(first) if first == last else f"{first}:{last}")
    return " ".join(words)
