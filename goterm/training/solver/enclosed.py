"""Random problems in a corner or on a side, inside a pass-alive wall. White defends."""

import itertools
import random
from collections.abc import Callable, Iterator, Set
from typing import NamedTuple

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, all_vertices
from goterm.engine.board.benson import pass_alive_with_eyes
from goterm.engine.solver.result import Frame, Points, Problem

Stones = dict[Vertex, Colour | None]

SIZE = 13
FEWEST_EMPTY, MOST_EMPTY = 3, 20
WALL_EYES = {Vertex(SIZE - 1, 1), Vertex(SIZE - 1, 3)}
BLACK, WHITE = Colour.BLACK, Colour.WHITE


class Enclosed(NamedTuple):
    position: Position
    targets: tuple[Vertex, ...]  # a stone of each of the largest white strings
    in_play: Points  # everything else is the wall and its two eyes

    def problem(self, first: Colour) -> Problem:
        frame = Frame(self.in_play, frozenset(_around(self.in_play)), assumes=False)
        return Problem(self.position.with_turn(first), self.targets, frame)


def half_of_them_kos(count: int, is_ko: Callable[[Problem], bool], seed: int = 0) -> list[Problem]:
    """Only solving a problem tells if it is a ko. About one candidate in fifteen is."""
    kos: list[Problem] = []
    others: list[Problem] = []
    for problem in candidates(seed):
        if len(kos) >= count // 2 and len(others) >= count - count // 2:
            break
        (kos if is_ko(problem) else others).append(problem)
    return kos[: count // 2] + others[: count - count // 2]


def candidates(seed: int = 0, fewest: int = 8, most: int = MOST_EMPTY) -> Iterator[Problem]:
    """Problems without end, with each number of empty points in turn and either side first."""
    for number in itertools.count():
        rounds, extra = divmod(number, most - fewest + 1)
        shape = enclosed(f"{seed} {rounds}", fewest + extra, strings=3)
        yield from map(shape.problem, (BLACK, WHITE))


def enclosed(
    seed: int | str, empty: int, *, strings: int = 1, ko_shapes: float = 0.9, loose: int = SIZE**2
) -> Enclosed:
    """A problem with `empty` empty points in play, and up to `strings` targets, none yet alive.

    `ko_shapes` is the chance that a ko is put in. Others arise by chance, or in the play.
    `loose` limits the stones that are in neither the wall nor the largest string. Each of them can
    treble the work of brute force, as each empty point does.
    """
    if not FEWEST_EMPTY <= empty <= MOST_EMPTY:
        raise ValueError(f"a problem has from {FEWEST_EMPTY} to {MOST_EMPTY} empty points")
    rng = random.Random(f"{seed} {empty}")
    with_ko = rng.random() < ko_shapes
    while True:
        stones = _shape(rng, empty, with_ko)
        if sum(colour is None for colour in stones.values()) != empty:
            continue
        board = dict.fromkeys(all_vertices(SIZE), BLACK) | dict.fromkeys(WALL_EYES) | stones
        position = Position.empty(SIZE).with_stones(board)
        wall = position.string(Vertex(SIZE - 1, 0))
        inside = [string for string in position.strings() if string != wall]
        white = sorted((s for s in inside if position[min(s)] is WHITE), key=len, reverse=True)
        if not white or len(white[0]) < 3 or not all(map(position.liberties, inside)):
            continue
        if not all(string <= stones.keys() for string in inside):  # part of the wall is cut off
            continue
        targets = tuple(min(string) for string in white[:strings] if len(string) > 1)
        is_alive = pass_alive_with_eyes(position, WHITE)[0].intersection(targets)
        if not is_alive and sum(map(len, inside)) - len(white[0]) <= loose:
            return Enclosed(position, targets, frozenset(stones) - wall)


def _shape(rng: random.Random, empty: int, with_ko: bool) -> Stones:
    """An eye space with a few stones in it, a white fence with flaws, and outer liberties."""
    space = _eye_space(rng, round(empty * rng.uniform(0.35, 0.65)) + rng.randint(1, 4))
    fence = _around(space)
    corners = {p for p in _around(fence) if len(fence.intersection(p.neighbours(SIZE))) > 1}
    stones = _scatter(rng, space, white=0.08, black=0.2)
    stones |= _scatter(rng, fence, white=1 - empty / 90, black=0.02)
    stones |= _scatter(rng, corners, white=0.65, black=0.2)
    if with_ko:
        stones |= _ko(rng, fence)
    outside = _around({point for point, colour in stones.items() if colour is not BLACK})
    # The lower points come first, since a hane is possible there.
    liberties = sorted(sorted(outside - stones.keys()), key=lambda p: p.row + 4 * rng.random())
    wanted = empty - sum(colour is None for colour in stones.values())
    return stones | dict.fromkeys(liberties[: max(wanted, 0)])


def _eye_space(rng: random.Random, points: int) -> set[Vertex]:
    """Columns of uneven height that stand on the lower edge."""
    left = rng.choice((0, 0, 3))
    width = min(max(round(points / rng.uniform(1.3, 2.8)), 2), SIZE - 5)
    heights = [1] * width
    for _ in range(points - width):
        column = min(rng.sample(range(width), 2), key=heights.__getitem__)
        heights[column] = min(heights[column] + 1, 5)
    return {Vertex(row, left + column) for column in range(width) for row in range(heights[column])}


def _scatter(rng: random.Random, points: Set[Vertex], white: float, black: float) -> Stones:
    contents = rng.choices((WHITE, BLACK, None), (white, black, 1 - white - black), k=len(points))
    return dict(zip(sorted(points), contents, strict=True))


def _ko(rng: random.Random, area: Set[Vertex]) -> Stones:
    """A stone of either colour in atari, beside the point at which it can be taken in ko."""
    mouth = min(rng.choices(sorted(area), k=4))  # most real kos are on the first line
    stone, colour = rng.choice(mouth.neighbours(SIZE)), rng.choice((BLACK, WHITE))
    shape: Stones = dict.fromkeys(mouth.neighbours(SIZE), colour)
    shape |= dict.fromkeys(stone.neighbours(SIZE), colour.opponent)
    return shape | {mouth: None, stone: colour}


def _around(points: Set[Vertex]) -> set[Vertex]:
    return {near for point in points for near in point.neighbours(SIZE)} - points
