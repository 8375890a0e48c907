"""A graph and its owners, as text and as an SVG picture."""

import math
import statistics
from collections.abc import Iterator
from html import escape
from itertools import chain, count, pairwise, zip_longest
from string import ascii_uppercase

from goterm.basics.text import one_line
from goterm.engine.graph.graph import NOBODY, Graph
from goterm.engine.graph.shares import Shares

PROBABLY = 0.25  # how far a player has to be ahead of an even split, from 0 to 1, to be shown
PROBABLY_LOST = (1 - PROBABLY) / 2
MOST_COLUMNS, MOST_ROWS = 600, 200
COLUMNS_A_STEP, ZOOMS = 4, (1, 2, 4)
STEP, MARGIN, LINE_HEIGHT, STONE_RADIUS = 40, 40, 24, 18
# In steps. A longer edge, such as a torus's, bows out so that it does not hide behind the others.
LONGEST_STRAIGHT_EDGE, BOW = 1.9, 0.8
COLOURS = {
    "black": "#111",
    "white": "#fafafa",
    "red": "#d5400a",
    "blue": "#3a8fd0",
    "green": "#009e73",
    "purple": "#b679cc",
    "yellow": "#f0e442",
    "orange": "#f08a00",
}
LEGEND = "capital: a stone; small letter: probably that player's; in brackets: probably captured"


def letters(graph: Graph) -> str:
    """One for each player: their initials if those differ."""
    initials = "".join(name[0].upper() for name in graph.players)
    usable = set(initials) <= set(ascii_uppercase) and len(set(initials)) == len(graph.players)
    return initials if usable else ascii_uppercase[: len(graph.players)]


def share_lines(shares: Shares) -> list[str]:
    graph, (neutral, *points) = shares.graph, shares.points
    names = [f"{k} {one_line(n)}" for k, n in zip(letters(graph), graph.players, strict=True)]
    rows = [*zip(names, points, strict=True), *[("  neutral", neutral)] * (neutral >= 0.05)]
    width, whole = max(len(name) for name, _ in rows), len(graph.names)
    return [f"{name:{width}} {got:7.1f} points {got / whole:6.1%}" for name, got in rows]


def draw_text(shares: Shares) -> str | None:
    """None if the graph has no coordinates, or its points would not get a character each."""
    graph = shares.graph
    if graph.places is None:
        return None
    places, keys = _in_steps(graph), letters(graph)
    lines_a_step = 1 / _least_gap([y for _, y in places])
    for zoom in ZOOMS:
        cells = [
            (round(y * lines_a_step * zoom), round(x * COLUMNS_A_STEP * zoom)) for x, y in places
        ]
        rows, columns = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
        # A point is three characters wide, and may share the outer two with its neighbours.
        taken = {(row, column + gap) for row, column in cells for gap in (0, 1)}
        if len(taken) == 2 * len(cells) and rows <= MOST_ROWS and columns <= MOST_COLUMNS:
            lines = [[" "] * (columns + 2) for _ in range(rows)]
            for point, (row, column) in enumerate(cells):
                for offset, character in enumerate(_glyph(shares, point, keys)):
                    if character != " ":
                        lines[row][column + offset] = character
            return "\n".join("".join(line).rstrip() for line in lines)
    return None


def draw_svg(shares: Shares) -> str:
    """The graph has to have coordinates."""
    graph = shares.graph
    places = [(MARGIN + STEP * x, MARGIN + STEP * y) for x, y in _in_steps(graph)]
    captions = share_lines(shares)
    right, bottom = (max(place[axis] for place in places) + MARGIN for axis in (0, 1))
    width = max(right, 1.5 * MARGIN + 9 * max(map(len, captions)))
    height = bottom + LINE_HEIGHT * len(captions)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        'font-family="monospace" font-size="15">',
        '<rect width="100%" height="100%" fill="#dcb35c"/>',
        *(_edge(places[first], places[second]) for first, second in graph.edges),
        *_points(shares, places),
        *_key(captions, _colours(graph), bottom),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _in_steps(graph: Graph) -> list[tuple[float, float]]:
    """The places from the top left, in lengths of a typical edge."""
    places = graph.places or ()
    lengths = [math.dist(places[first], places[second]) for first, second in graph.edges]
    step = statistics.median_low([length for length in lengths if length > 1e-9] or [1.0])
    left, top = min(x for x, _ in places), max(y for _, y in places)
    return [((x - left) / step, (top - y) / step) for x, y in places]


def _least_gap(heights: list[float]) -> float:
    """The distance between rows, such as a hexagonal grid's, but no less than half a step."""
    levels = sorted({round(height, 6) for height in heights})
    return min([1.0, *(max(b - a, 0.5) for a, b in pairwise(levels))])


def _owner(shares: Shares, point: int) -> tuple[int, float]:
    """The likeliest owner, and how sure that is: 0 for an even split, 1 for certain."""
    chances, even = shares.chances[point, 1:], 1 / len(shares.graph.players)
    return int(chances.argmax()) + 1, max(0.0, float(chances.max() - even) / (1 - even))


def _glyph(shares: Shares, point: int, keys: str) -> str:
    stone, (owner, sureness) = shares.graph.stone(point), _owner(shares, point)
    if stone == NOBODY:
        return f" {keys[owner - 1].lower() if sureness >= PROBABLY else '.'} "
    is_lost = shares.chances[point, stone] < PROBABLY_LOST  # to any of the opponents
    return f"({keys[stone - 1]})" if is_lost else f" {keys[stone - 1]} "


def _colours(graph: Graph) -> list[str]:
    """One for each player. Whoever is named after a colour gets it."""
    names, known = [name.lower() for name in graph.players], dict(COLOURS)
    named = [known.pop(name, None) for name in names]
    spare = chain(known.values(), (f"hsl({turn * 137 % 360},60%,55%)" for turn in count()))
    return [colour or next(spare) for colour in named]


def _key(captions: list[str], colours: list[str], top: float) -> Iterator[str]:
    for number, (line, colour) in enumerate(zip_longest(captions, colours)):
        y = top + LINE_HEIGHT * number
        if colour:
            yield f'<circle cx="{MARGIN / 2}" cy="{y:.0f}" r="7" fill="{colour}" stroke="#111"/>'
        yield f'<text x="{MARGIN}" y="{y + 5:.0f}" xml:space="preserve">{escape(line)}</text>'


def _edge(start: tuple[float, float], end: tuple[float, float]) -> str:
    (x, y), (far_x, far_y), length = start, end, math.dist(start, end)
    if length <= LONGEST_STRAIGHT_EDGE * STEP:
        return f'<path d="M{x:.1f} {y:.1f}L{far_x:.1f} {far_y:.1f}" stroke="#111"/>'
    aside = BOW * STEP / length
    via = (x + far_x) / 2 + (far_y - y) * aside, (y + far_y) / 2 - (far_x - x) * aside
    path = f"M{x:.1f} {y:.1f}Q{via[0]:.1f} {via[1]:.1f} {far_x:.1f} {far_y:.1f}"
    return f'<path d="{path}" fill="none" stroke="#111" stroke-opacity=".4" stroke-dasharray="4"/>'


def _points(shares: Shares, places: list[tuple[float, float]]) -> Iterator[str]:
    keys, colours = letters(shares.graph), _colours(shares.graph)
    for point, (x, y) in enumerate(places):
        stone, (owner, sureness) = shares.graph.stone(point), _owner(shares, point)
        centre = f'cx="{x:.1f}" cy="{y:.1f}"'
        yield f"<g><title>{escape(one_line(shares.graph.names[point]))}</title>"
        if stone != NOBODY:
            fill = colours[stone - 1]
            yield f'<circle {centre} r="{STONE_RADIUS}" fill="{fill}" stroke="#111"/>'
        if owner != stone:
            yield f'<circle {centre} r="{2 + 9 * sureness:.1f}" fill="{colours[owner - 1]}"/>'
        elif len(keys) > 2:
            ink = COLOURS["white" if colours[stone - 1] == COLOURS["black"] else "black"]
            where = f'x="{x:.1f}" y="{y:.1f}" dy=".35em" text-anchor="middle"'
            yield f'<text {where} fill="{ink}">{keys[stone - 1]}</text>'
        yield "</g>"
