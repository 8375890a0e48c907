"""Small seeded problems, each with what brute force says of it and of every first move."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from goterm.basics.colour import Colour
from goterm.basics.liberties import stone_without_liberty
from goterm.engine.solver.result import Frame, Problem
from goterm.training.solver.enclosed import enclosed
from tests.engine.solver.brute_force import THE_THREATS, Game, TooLargeError

WANTED = {"alive": 3, "seki": 6, "ko": 12, "dead": 2}  # from each shape, for each outcome
SHAPES = 44
MOST_STATES = 8000


class Outcome(NamedTuple):
    result: str
    threats: int | None  # in a ko, the fewest with which the attacker captures


class Case(NamedTuple):
    problem: Problem
    outcome: Outcome
    after: dict  # each legal first move's outcome; the pass is None


@cache
def cases():
    """Kos and sekis are rare as first positions, so these are drawn from all that play reaches."""
    found = []
    for seed in range(SHAPES):
        rng, shape = random.Random(seed), enclosed(seed, 3 + seed % 3, strings=2, loose=5)
        problem = shape.problem(Colour.BLACK)
        if seed % 4 == 3:
            problem = with_ways_out(problem, rng)
        frame = problem.frame
        parts = problem.targets, frame.points, frame.defenders_outside, frame.exits
        try:
            game = Game(problem.position, *parts, limit=MOST_STATES)
        except TooLargeError:
            continue
        by_outcome = defaultdict(list)
        for state in game.states:
            is_open = state.targets and not state.targets & game.alive(*state[:2])
            if is_open and not state.after_pass:
                by_outcome[outcome(game, state)].append(state)
        for (result, _), states in by_outcome.items():
            chosen = rng.sample(states, min(len(states), WANTED[result]))
            found += (case(problem, game, state) for state in chosen)
    return [each for each in found if not stone_without_liberty(each.problem.position)]


def with_ways_out(problem, rng):
    """An exit, or a point of the wall that is taken to be the defender's."""
    frame = problem.frame
    empty = sorted(point for point in frame.points if not problem.position[point])
    if rng.random() < 0.5:
        frame = replace(frame, exits=frozenset([empty[-1]]), assumes=True)
    else:
        haven = frozenset([rng.choice(sorted(frame.attackers_outside))])
        frame = Frame(frame.points, frame.attackers_outside - haven, haven)
    return replace(problem, frame=frame)


def outcome(game, state):
    result = game.result_at(state)
    if result != "ko":
        return Outcome(result, None)
    threats = range(-THE_THREATS, THE_THREATS + 1)
    return Outcome(
        result, min(t for t in threats if game.index[state] in game.attacker_captures(t))
    )


def case(problem, game, state):
    inside = game.position(state)
    position = problem.position.with_stones({p: inside[p] for p in problem.frame.points})
    position = replace(position, to_play=inside.to_play, ko=point(game, state.ko))
    after = {
        point(game, move): outcome(game, following)
        for move, following in game.moves(state)
        if not move & state.ko
    }
    problem = Problem(position, tuple(game.vertices(state.targets)), problem.frame)
    return Case(problem, outcome(game, state), after)


def point(game, bit):
    return min(game.vertices(bit), default=None)
