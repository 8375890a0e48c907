"""Fitting the numbers of `solver/tuning.py` by SPSA, on problems from games."""

import math
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from goterm.engine.solver.policy.weights import Policy
from goterm.engine.solver.result import Problem, Result
from goterm.engine.solver.search.proof_search import ProofSearch
from goterm.training.games import Recorded
from goterm.training.solver.problems import problems_from
from goterm.training.solver.self_play import question_about, wander

LEAST_NODES, MOST_NODES = 2_500, 25_000  # of a problem that is worth tuning on
UNSOLVED_FACTOR = 2.0
NETWORK_COST = 0.012  # what one point in one layer takes, as a share of a node's other work
PERTURBATION, RATE = 0.25, 0.008  # both of the numbers' logarithms
AVERAGING = 0.005
MEGABYTES = 1024


def hard_problems(games: Sequence[Recorded], policy: Policy, seed: int) -> Iterator[Problem]:
    """Without end: close calls that take a real search, at most two from each walk."""
    dice, start = random.Random(seed), partial(ProofSearch, policy=policy, megabytes=MEGABYTES)
    for problem in problems_from(games, dice):
        found = []
        for visit in wander(problem, start, MOST_NODES // 3, dice):
            attacked = visit.search.problem
            defended = replace(attacked, position=attacked.position.with_turn(attacked.defender))
            if visit.attacked and visit.search.nodes >= LEAST_NODES:
                is_close = visit.defended not in (None, Result.DEAD, visit.attacked)
                found += [attacked, defended] if is_close else [attacked]
        yield from dice.sample(found, min(len(found), 2))


def cost_of(problem: Problem, policy: Policy) -> float:
    """The logarithm of the work to solve it, which stands for time but never varies."""
    search = ProofSearch(problem, policy, MEGABYTES)
    question = question_about(search)
    question.advance(MOST_NODES)
    work = search.nodes + NETWORK_COST * search.walker.network_work
    return math.log(LEAST_NODES + work * (1.0 if question.answer else UNSOLVED_FACTOR))


def tune(
    problems: Sequence[Problem], policy: Policy, seconds: float, seed: int
) -> Iterator[dict[str, float]]:
    """The best numbers so far, after each step. A step moves all of them at random, both ways, and
    goes towards the way that solved one problem sooner."""
    rng, names, ends = np.random.default_rng(seed), list(policy.tuning), time.monotonic() + seconds
    logs = average = np.log(list(policy.tuning.values()))

    def named(logs: np.ndarray) -> dict[str, float]:
        return dict(zip(names, np.exp(logs).tolist(), strict=True))

    while time.monotonic() < ends:
        problem, signs = problems[int(rng.integers(len(problems)))], rng.choice((-1, 1), len(names))
        up, down = (
            cost_of(problem, replace(policy, tuning=named(logs + way * PERTURBATION * signs)))
            for way in (1, -1)
        )
        logs = logs - RATE * signs * np.clip(up - down, -1, 1) / PERTURBATION
        average = average + AVERAGING * (logs - average)
        yield named(average)
