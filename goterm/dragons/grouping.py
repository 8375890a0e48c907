"""Dragons: strings that cannot be cut apart, with the eyes and the neighbours that they have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, reading_order
from goterm.board.convert import board_from
from goterm.board.points import to_point
from goterm.dragons.eye_spaces import eye_spaces
from goterm.dragons.report import Dragon, Eye
from goterm.tactics.capture import can_capture, can_save
from goterm.tactics.connection import Links, is_connected

String = frozenset[Vertex]

CAPTURE_FUEL = 3
CONNECTION_FUEL = 4
WIDEST_LINK = 2  # empty points between two strings that may still be one dragon
NEIGHBOURHOOD = 3  # and between two dragons that face each other


@dataclass(frozen=True, slots=True)
class Survey:
    """What can be seen in a position without reading life and death."""

    dragons: tuple[Dragon, ...]  # the largest first
    eyes: dict[Colour, list[Eye]]  # every eye space, even those that are worth nothing
    lost: frozenset[Vertex]  # stones that can be captured even if their owner moves first
    loose: frozenset[Vertex]  # stones that can be captured if the opponent does


def survey(position: Position) -> Survey:
    board, links = board_from(position), Links.new()
    tactics, strings = links.tactics, position.strings()
    point = {string: to_point(min(string)) for string in strings}
    loose = [s for s in strings if can_capture(tactics, board, point[s], CAPTURE_FUEL)]
    lost = {s for s in loose if not can_save(tactics, board, point[s], CAPTURE_FUEL)}
    near = _strings_near(position, strings)
    groups = {string: [string] for string in strings}
    for first, second in _links_to_read(position, near):
        cutter = int(position.owner(min(first)).opponent)
        if groups[first] is groups[second] or (first in lost) != (second in lost):
            continue
        if is_connected(links, board, point[first], point[second], cutter, CONNECTION_FUEL):
            joined = groups[first] + groups[second]
            groups.update(dict.fromkeys(joined, joined))
    dead = _union(lost)
    eyes = {colour: eye_spaces(position, colour, dead) for colour in Colour}
    distinct = {id(group): group for group in groups.values()}.values()
    return Survey(_dragons(position, list(distinct), near, eyes), eyes, dead, _union(loose))


def _union(sets: Iterable[frozenset[Vertex]]) -> frozenset[Vertex]:
    return frozenset[Vertex]().union(*sets)


def _strings_near(position: Position, strings: list[String]) -> dict[String, dict[String, int]]:
    """For each string, those in its neighbourhood, with the empty points between the two."""
    string_at = {stone: string for string in strings for stone in string}
    near: dict[String, dict[String, int]] = {}
    for string in strings:
        seen, frontier, near[string] = set(string), set(string), {}
        for gap in range(NEIGHBOURHOOD + 1):
            ring = {n for vertex in frontier for n in vertex.neighbours(position.size)} - seen
            seen |= ring
            frontier = ring.difference(string_at)
            for stone in sorted(ring - frontier):
                near[string].setdefault(string_at[stone], gap)
    return near


def _links_to_read(
    position: Position, near: dict[String, dict[String, int]]
) -> Iterator[tuple[String, String]]:
    """Friends that are close, the closest first, and then those that share an enemy neighbour."""
    for width in range(1, WIDEST_LINK + 1):
        for first, others in near.items():
            for second, gap in others.items():
                same = position[min(first)] is position[min(second)]
                if gap == width and same and min(first) < min(second):
                    yield first, second
    for enemy, others in near.items():
        if len(position.liberties(enemy)) <= 3:
            touching = [string for string, gap in others.items() if gap == 0]
            for index, first in enumerate(touching):
                for second in touching[:index]:
                    if near[first].get(second, NEIGHBOURHOOD) > WIDEST_LINK:
                        yield first, second


def _dragons(
    position: Position,
    groups: list[list[String]],
    near: dict[String, dict[String, int]],
    eyes: dict[Colour, list[Eye]],
) -> tuple[Dragon, ...]:
    origin_of = {}
    for group in groups:
        origin_of.update(dict.fromkeys(stones := _union(group), reading_order(stones)[0]))
    owned = defaultdict(list)
    for colour, spaces in eyes.items():
        for eye in spaces:
            walls = {n for vertex in eye.points for n in vertex.neighbours(position.size)}
            for origin in {origin_of[stone] for stone in walls if position[stone] is colour}:
                if eye.most or eye.false:
                    owned[origin].append(eye)
    dragons = []
    for group in groups:
        stones = _union(group)
        origin = origin_of[min(stones)]
        colour = position.owner(origin)
        facing = {origin_of[min(other)] for string in group for other in near[string]}
        dragons.append(
            Dragon(
                colour,
                origin,
                stones,
                tuple(sorted(group, key=lambda string: (-len(string), min(string)))),
                position.liberties(stones),
                tuple(owned[origin]),
                tuple(reading_order(other for other in facing if position[other] is not colour)),
            )
        )
    return tuple(sorted(dragons, key=lambda d: (-len(d.stones), -d.origin.row, d.origin.column)))
