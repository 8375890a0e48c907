"""A position as an SVG picture."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.text import one_line
from goterm.basics.vertex import COLUMNS, Vertex, all_vertices
from goterm.game.handicap import star_points

CELL = 40
MARGIN = 60  # from the picture's edge to the first line
CAPTION_HEIGHT = 30
STONE_RADIUS = 19
WIDEST_SHADE = 24  # the side of the square on a point that is certainly owned
FAINTEST_OWNERSHIP = 0.1
WOOD = "#dcb35c"
INK = {Colour.BLACK: "#111", Colour.WHITE: "#fafafa"}


def board_svg(
    position: Position,
    ownership: Sequence[Sequence[float]] | None = None,
    labels: Mapping[Vertex, str] | None = None,
    caption: str = "",
) -> str:
    """Draw `position`. `ownership[row][column]` runs from -1 (White) to 1 (Black)."""
    labels = labels or {}
    width = 2 * MARGIN + CELL * (position.size - 1)
    height = width + (CAPTION_HEIGHT if caption else 0)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="sans-serif" font-size="16" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="{WOOD}"/>',
        *_grid(position.size),
        *_stones(position),
        *(_shades(position, ownership) if ownership is not None else ()),
        *_last_move(position, labels),
        *_labels(position, labels),
        *([_text(width // 2, height - CAPTION_HEIGHT // 2, caption)] if caption else ()),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _centre(vertex: Vertex, size: int) -> tuple[int, int]:
    return MARGIN + CELL * vertex.column, MARGIN + CELL * (size - 1 - vertex.row)


def _circle(vertex: Vertex, size: int, radius: int, style: str) -> str:
    x, y = _centre(vertex, size)
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {style}/>'


def _text(x: int, y: int, text: str, ink: str = INK[Colour.BLACK]) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" fill="{ink}">{escape(one_line(text))}</text>'


def _grid(size: int) -> Iterator[str]:
    far = MARGIN + CELL * (size - 1)
    for index in range(size):
        offset = MARGIN + CELL * index
        yield f'<path d="M{MARGIN} {offset}H{far}M{offset} {MARGIN}V{far}" stroke="#111"/>'
        for edge in (MARGIN - CELL, far + CELL):
            yield _text(offset, edge, COLUMNS[index])
            yield _text(edge, offset, str(size - index))
    for star in star_points(size):
        yield _circle(star, size, 4, 'fill="#111"')


def _stones(position: Position) -> Iterator[str]:
    for colour in Colour:
        style = f'class="{colour.name.lower()}" fill="{INK[colour]}" stroke="#111"'
        for stone in position.stones(colour):
            yield _circle(stone, position.size, STONE_RADIUS, style)


def _shades(position: Position, ownership: Sequence[Sequence[float]]) -> Iterator[str]:
    """A square in the owner's colour, larger where the owner is surer."""
    for vertex in all_vertices(position.size):
        value = float(ownership[vertex.row][vertex.column])
        owner = Colour.BLACK if value > 0 else Colour.WHITE
        if abs(value) >= FAINTEST_OWNERSHIP and position[vertex] is not owner:
            x, y = _centre(vertex, position.size)
            side = WIDEST_SHADE * abs(value)
            yield (
                f'<rect class="shade" x="{x - side / 2:.1f}" y="{y - side / 2:.1f}" '
                f'width="{side:.1f}" height="{side:.1f}" fill="{INK[owner]}" opacity=".85"/>'
            )


def _last_move(position: Position, labels: Mapping[Vertex, str]) -> Iterator[str]:
    last = position.last_move
    if last and last.vertex and position[last.vertex] and last.vertex not in labels:
        style = f'fill="none" stroke="{INK[last.colour.opponent]}" stroke-width="2"'
        yield _circle(last.vertex, position.size, STONE_RADIUS // 2, style)


def _labels(position: Position, labels: Mapping[Vertex, str]) -> Iterator[str]:
    for vertex, label in labels.items():
        stone = position[vertex]
        if stone is None:
            yield _circle(vertex, position.size, CELL // 3, f'fill="{WOOD}"')
        ink = INK[stone.opponent if stone else Colour.BLACK]
        yield _text(*_centre(vertex, position.size), label, ink)
