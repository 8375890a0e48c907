"""A position as plain text, laid out as GNU Go's `showboard` does it."""

from collections.abc import Mapping

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import COLUMNS, Vertex
from goterm.game.handicap import star_points

GLYPHS = {Colour.BLACK: "X", Colour.WHITE: "O", None: "."}


def draw_board(position: Position, overlay: Mapping[Vertex, str] | None = None) -> str:
    """The board with its coordinates. `overlay` puts other characters on some points."""
    size = position.size
    shown = {star: "+" for star in star_points(size) if not position[star]} | dict(overlay or {})
    letters = "   " + " ".join(COLUMNS[:size])
    lines = [letters]
    for row in reversed(range(size)):
        points = (Vertex(row, column) for column in range(size))
        glyphs = " ".join(shown.get(point, GLYPHS[position[point]]) for point in points)
        lines.append(f"{row + 1:2} {glyphs} {row + 1}")
    for line, colour in enumerate((Colour.WHITE, Colour.BLACK), start=min(size - 1, 9)):
        captured = f"has captured {position.captures(colour)} stones"
        lines[line] += f"     {colour.name} ({GLYPHS[colour]}) {captured}"
    return "\n".join([*lines, letters])
