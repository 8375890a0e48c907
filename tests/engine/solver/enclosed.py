"""Random problems in a corner or on a side, inside a pass-alive wall. White defends."""

import random
from typing import NamedTuple

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, all_vertices
from tests.plain_benson import around, plain_pass_alive

SIZE = 13
MOST_EMPTY = 20
WALL_EYES = {Vertex(SIZE - 1, 1), Vertex(SIZE - 1, 3)}
BLACK, WHITE = Colour.BLACK, Colour.WHITE


class Enclosed(NamedTuple):
    position: Position
    targets: list[Vertex]  # a stone of each of the largest white strings
    in_play: frozenset[Vertex]  # everything else is the wall and its two eyes


def enclosed(seed, empty=6, *, strings=1, ko_shapes=0.5, loose=None):
    """A problem with `empty` empty points in play, and up to `strings` targets, none yet alive.

    `ko_shapes` is the chance that a ko is put in. Others arise by chance, or in the play.
    `loose` limits the stones that are in neither the wall nor the largest string. Each of them can
    treble the work of brute force, as each empty point does.
    """
    if not 1 <= empty <= MOST_EMPTY:
        raise ValueError(f"a problem has from 1 to {MOST_EMPTY} empty points")
    rng = random.Random(f"{seed} {empty}")
    with_ko = rng.random() < ko_shapes
    while True:
        area = random_area(rng, round(empty * rng.uniform(1.5, 2)) + rng.randint(3, 7))
        wall = set(all_vertices(SIZE)) - area - WALL_EYES
        stones = dict.fromkeys(wall, BLACK) | random_contents(rng, area, empty, with_ko)
        position = Position.empty(SIZE).with_stones(stones)
        inside = [string for string in position.strings() if string <= area]
        white = sorted((s for s in inside if position[min(s)] is WHITE), key=len, reverse=True)
        if not white or len(white[0]) < 3 or not all(map(position.liberties, inside)):
            continue
        if loose is not None and sum(map(len, inside)) - len(white[0]) > loose:
            continue
        targets = [min(string) for string in white[:strings]]
        is_full = sum(position[point] is None for point in area) == empty
        if is_full and not plain_pass_alive(position, WHITE) & set(targets):
            return Enclosed(position, targets, frozenset(area))


def random_area(rng, points):
    """Columns of uneven height that stand on the lower edge."""
    left = rng.choice((0, 0, 1))
    width = min(max(round(points / rng.uniform(2, 4)), 2), SIZE - 2)
    heights = [1] * width
    for _ in range(points - width):
        column = min(rng.sample(range(width), 2), key=heights.__getitem__)
        heights[column] = min(heights[column] + 1, SIZE - 3)
    return {Vertex(row, left + column) for column in range(width) for row in range(heights[column])}


def random_contents(rng, area, empty, with_ko):
    """White lines the wall, with gaps, and most of the empty points are behind that line."""
    rim = around(around(area, SIZE), SIZE) & area
    contents = {
        point: WHITE if rng.random() < (0.92 if point in rim else 0.55) else BLACK
        for point in sorted(area)
    }
    ko = random_ko(rng, area) if with_ko else {}
    free = sorted(contents.keys() - ko.keys())
    free.sort(key=lambda point: rng.random() + 0.6 * (point in rim))
    return contents | dict.fromkeys(free[: empty - bool(ko)]) | ko


def random_ko(rng, area):
    """A stone of either colour in atari, beside the point at which it can be taken in ko."""
    for _ in range(20):
        mouth = rng.choice(sorted(area))
        stone, colour = rng.choice(mouth.neighbours(SIZE)), rng.choice((BLACK, WHITE))
        shape = dict.fromkeys(mouth.neighbours(SIZE), colour)
        shape |= dict.fromkeys(stone.neighbours(SIZE), colour.opponent)
        shape |= {mouth: None, stone: colour}
        if stone in area and all(shape[point] is BLACK for point in shape.keys() - area):
            return {point: shape[point] for point in shape.keys() & area}
    return {}
