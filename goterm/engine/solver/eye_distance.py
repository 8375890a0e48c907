"""How far the target is from being pass-alive: the stones that would give it two eyes.

This is a guide only. It orders the defender's moves and sets first proof numbers; no verdict rests
on it.
"""

import math
from typing import Annotated

from goterm.engine.solver import tuning
from goterm.engine.solver.sets import (
    around,
    beside_two,
    diagonals,
    first_part,
    flood,
    grow,
    preferring,
)
from goterm.engine.solver.state import ATTACKER, DEFENDER, State, whole_board
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, count, first, only
from goterm.jit.records import Array, Record

REACH = 5  # the most stones spent on connecting to an eye
MAX_SITES = 96
MAX_EYES = 16
MAX_WALL = 5
WIDENINGS = 4
WEAK_LIBERTIES = 3  # an attacking string with no more may be captured to make a connection
SPREAD = 1.8  # eyes, and pairs of eyes, that cost this much more than the best are ignored


class Eye(Record):
    points: PointSet
    wall: PointSet  # the stones that would enclose it
    stones: PointSet  # those, and the ones that would connect its walls to the target
    sure: PointSet  # connections that can be made in a second way
    cost: float
    surcharge: float  # the part of the cost that is not in `stones`
    share: float  # how much of the hope for life rests on it


class Plans(Record):
    reached: Annotated[Array[PointSet], REACH + 1]  # what so many stones can connect to the target
    steps: Annotated[Array[PointSet], REACH + 1]  # where the last of those stones would go
    short: Annotated[Array[PointSet], MAX_WALL + 1]  # attacking strings, by their liberties
    weak: PointSet
    in_atari: PointSet  # the defender's other strings that have one liberty
    exposed: PointSet  # the neighbours of strong attacking strings
    site_count: int
    sites: Annotated[Array[Eye], MAX_SITES]
    eye_count: int
    eyes: Annotated[Array[Eye], MAX_EYES]


@kernel
def _survey(plans: Plans, state: State, target: int) -> None:
    """Spread out from the target, and sort the attacking strings met by their liberties."""
    own, enemy = state.stones[DEFENDER], state.stones[ATTACKER]
    plans.weak = seen = only(-1)
    for liberties in range(MAX_WALL + 1):
        plans.short[liberties] = seen
    plans.reached[0] = flood(only(target), own)
    for layer in range(1, REACH + 1):
        reached = plans.reached[layer - 1]
        met = (around(reached) & enemy) - seen
        while met:
            string = first_part(met, enemy)
            met, seen = met - string, seen | string
            liberties = count(around(string) & state.empty)
            if liberties <= MAX_WALL:
                plans.short[liberties] |= string
            if liberties <= WEAK_LIBERTIES:
                plans.weak |= string
        step = (around(reached) & (state.empty | plans.weak)) - reached
        plans.steps[layer] = step
        plans.reached[layer] = reached | step | flood(around(step) - reached, own)
    plans.exposed = around(enemy - plans.weak)
    others = (plans.reached[REACH] & own) - plans.reached[0]
    others = flood(others & around(enemy), others - flood(beside_two(state.empty), others))
    plans.in_atari = only(-1)
    while others:
        string = first_part(others, own)
        others -= string
        if count(around(string) & state.empty) == 1:
            plans.in_atari |= string


@kernel
def _add_site(plans: Plans, points: PointSet, wall: PointSet, surcharge: float) -> None:
    for index in range(plans.site_count):
        if plans.sites[index].points == points:
            return
    layer = 0
    while layer < REACH and not plans.reached[layer] & grow(points):
        layer += 1
    if plans.site_count < MAX_SITES:
        site = plans.sites[plans.site_count]
        plans.site_count += 1
        site.points, site.wall, site.surcharge = points, wall, surcharge
        site.cost = count(wall) + surcharge + max(0, layer - 1)


@kernel
def _add_sites_from(plans: Plans, state: State, points: PointSet) -> None:
    """Widen an eye for as long as that does not lengthen its wall; keep each that shortens it."""
    own, enemy = state.stones[DEFENDER], state.stones[ATTACKER]
    open_points, shortest = whole_board(state) - own, MAX_WALL + 1
    for _ in range(WIDENINGS):
        if (around(points) & enemy) - points:
            points |= flood(around(points), enemy)
        wall = (around(points) & open_points) - points
        if count(wall) > MAX_WALL:
            return
        beyond, inside = open_points - points - wall, wall & around(own)
        if count(wall) < shortest:
            shortest = count(wall)
            extra_points = count(points & state.empty) - (0 if points & enemy else 1)
            _add_site(plans, points, wall, tuning.EYE_POINT * extra_points)
        if inside - around(beyond):
            points |= inside - around(beyond)
            continue
        inside -= beside_two(beyond)
        while inside and count(around(only(first(inside))) & beyond) > 1:
            inside -= only(first(inside))
        if not inside:
            return
        points |= only(first(inside))


@kernel
def _find_sites(plans: Plans, state: State) -> None:
    plans.site_count = 0
    own, enemy = state.stones[DEFENDER], state.stones[ATTACKER]
    captives = plans.short[0]
    for liberties in range(1, MAX_WALL + 1):
        captives |= plans.short[liberties]
    starts = (state.empty & around(own)) - around(enemy)
    for layer in range(1, REACH + 1):
        seeds = (starts | captives) & grow(plans.reached[layer - 1])
        while seeds:
            seed = first_part(seeds, captives | only(first(seeds)))
            seeds, starts, captives = seeds - seed, starts - seed, captives - seed
            _add_sites_from(plans, state, seed)


@kernel(inline=True)
def _build(plans: Plans, state: State, eye: Eye, choices: PointSet) -> PointSet:
    """Take one of `choices` into the plan: a point to play on, or a string to capture."""
    point = only(first(preferring(preferring(choices, eye.stones), state.empty)))
    if point & state.empty:
        eye.stones |= point
        return point
    string = flood(point, plans.weak)
    eye.stones |= around(string) & state.empty
    return string


@kernel
def _join_walls(plans: Plans, state: State, eye: Eye) -> PointSet:
    """Connect the strings round an eye to each other, and return them."""
    stones = state.stones[DEFENDER] | eye.wall
    ring = (around(eye.points) & stones) - eye.points
    free = (state.empty | plans.weak) - eye.points
    joined = first_part(ring, stones)
    while ring - joined:
        rest = flood(ring - joined, stones)
        beside_joined, beside_rest = (
            (around(joined) & free) - stones,
            (around(rest) & free) - stones,
        )
        links = beside_joined & beside_rest
        if links:
            link = _build(plans, state, eye, preferring(links, diagonals(eye.points)))
            if count(links & state.empty) > 1:
                eye.sure |= link
        elif beside_joined & around(beside_rest):
            link = _build(plans, state, eye, beside_joined & around(beside_rest))
        else:
            eye.surcharge += tuning.FALSE_EYE
            link = rest
        stones |= link
        joined = flood(joined | link, stones)
    return joined


@kernel
def _link_to_target(plans: Plans, state: State, eye: Eye, walls: PointSet) -> None:
    layer = 0
    while layer < REACH and not plans.reached[layer] & walls:
        layer += 1
    while layer:
        steps = plans.steps[layer]
        if not walls & steps:
            walls = around(flood(walls & plans.reached[layer], state.stones[DEFENDER]))
        if not walls & steps:
            return
        link = _build(plans, state, eye, preferring(walls & steps, steps - eye.points))
        if count((walls & steps & state.empty) - eye.points) > 1:
            eye.sure |= link - eye.wall
        layer -= 1
        walls = around(link) & plans.reached[layer]


@kernel(inline=True)
def _price(plans: Plans, stones: PointSet, sure: PointSet) -> float:
    risk = tuning.EXPOSED * count((stones - sure) & plans.exposed)
    return count(stones) + risk - tuning.SURE * count(stones & sure)


@kernel
def _find_eyes(plans: Plans, state: State) -> None:
    """Work out the most promising sites in full."""
    plans.eye_count, best, second = 0, math.inf, math.inf
    best_points = only(-1)
    while plans.eye_count < min(MAX_EYES, plans.site_count):
        site = plans.sites[0]
        for index in range(1, plans.site_count):
            if plans.sites[index].cost < site.cost:
                site = plans.sites[index]
        if site.cost > second + SPREAD:
            return
        site.cost = math.inf
        eye = plans.eyes[plans.eye_count]
        plans.eye_count += 1
        eye.points, eye.wall, eye.stones, eye.sure = site.points, site.wall, site.wall, only(-1)
        eye.surcharge, eye.share = site.surcharge, 0.0
        walls = _join_walls(plans, state, eye)
        _link_to_target(plans, state, eye, walls)
        eye.surcharge += tuning.CAPTURING * count((eye.stones & around(plans.weak)) - eye.wall)
        if walls & plans.in_atari:
            eye.surcharge += tuning.WALL_IN_ATARI
        eye.cost = _price(plans, eye.stones, eye.sure) + eye.surcharge
        if not grow(eye.points) & best_points:
            second = min(second, max(best, eye.cost))
        if eye.cost < best:
            best, best_points = eye.cost, eye.points


@kernel
def distance_to_life(plans: Plans, state: State, target: int) -> float:
    """About how many moves the defender needs; fewer where there are several ways.

    Leaves the eyes that could be made in `plans.eyes`, with their shares.
    """
    _survey(plans, state, target)
    _find_sites(plans, state)
    _find_eyes(plans, state)
    hope, least = math.exp(-tuning.SOFTNESS * tuning.HOPELESS), tuning.HOPELESS
    for first_index in range(plans.eye_count):
        one = plans.eyes[first_index]
        for second_index in range(first_index):
            other = plans.eyes[second_index]
            if (one.points | one.wall) & other.points:
                continue
            stones = (one.stones | other.stones) - one.points - other.points
            sure = (one.sure | other.sure) - one.wall - other.wall
            cost = max(_price(plans, stones, sure), 0.7) + one.surcharge + other.surcharge
            if cost < least + SPREAD:
                chance, least = math.exp(-tuning.SOFTNESS * cost), min(least, cost)
                one.share += chance
                other.share += chance
                hope += chance
    for index in range(plans.eye_count):
        plans.eyes[index].share /= hope
    return -math.log(hope) / tuning.SOFTNESS
