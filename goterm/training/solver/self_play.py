"""A walk from a problem through its neighbours, which seeks close calls and surprises.

Most groups in a game are plainly alive or dead. A book's problem is one stone away from both.
"""

import contextlib
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.frames.framing import targets_of
from goterm.engine.solver.question import (
    SAFETY_READING,
    SOLVING_READING,
    Question,
    Reading,
    claims_of,
    what_becomes_of_it,
)
from goterm.engine.solver.result import Points, Problem, Result
from goterm.engine.solver.search.convert import to_vertex
from goterm.engine.solver.search.proof_search import Claim, Moves, ProofSearch
from goterm.engine.solver.state import ATTACKER, DEFENDER, LIFE

STEPS, MOST_STEPS = 4, 30
SURPRISE_STEPS = 2.5  # that a walk gains from each surprise
SURPRISING_WEIGHT = 2.0  # of a key move, where the likeliest has 1
FLATTENING = 0.9  # a move is drawn by its weight to the power of minus this
HOPELESS_FACTOR = 20  # a search is cut short if it is expected to need so many budgets
RANDOM_SHARE = 0.4
FRAMED_READING, UNFRAMED_READING = Reading(0.55), Reading(0.275)
LEAST_STONES = 2


@dataclass(frozen=True, slots=True)
class Visit:
    search: ProofSearch
    attacked: Result | None  # the result if the attacker moves first; None if it is not solved
    defended: Result | None
    surprising: bool


def wander(
    problem: Problem,
    start: Callable[[Problem], ProofSearch],
    nodes: int,
    dice: random.Random,
    guesses: bool = False,
) -> Iterator[Visit]:
    """Solve with each side first, change a stone for a side that has no chance, and so on.

    A problem that is not solved is made smaller. If it `guesses`, its reading is believed instead.
    """
    problem = replace(problem, position=problem.position.with_turn(problem.defender.opponent))
    search, steps = start(problem), float(STEPS)
    seen = {problem.position.points}
    for _ in range(MOST_STEPS):
        visit = _visit(search, nodes, guesses)
        yield visit
        steps += SURPRISE_STEPS * visit.surprising - 1
        if steps <= 0:
            return
        for _ in range(STEPS):
            with contextlib.suppress(GotermError):
                problem = _neighbour(visit, dice)
                if problem.position.points not in seen:
                    seen.add(problem.position.points)
                    search = start(problem)
                    break
        else:
            return


def _visit(search: ProofSearch, nodes: int, guesses: bool) -> Visit:
    attacked = defended = _result(search, (), nodes, guesses)
    if attacked not in (Result.ALIVE, None):
        defended = _result(search, (None,), nodes, guesses)
    surprising = False
    if attacked and defended and search.problem.frame.attackers_outside:
        surprising = bool({attacked, defended} & {Result.KO, Result.SEKI})
        if attacked is not defended:
            claims = claims_of(attacked)[-1], claims_of(defended, (None,))[0]
            surprising |= any(_is_hard_to_see(search, claim) for claim in claims)
    return Visit(search, attacked, defended, surprising)


def question_about(
    search: ProofSearch, moves: Moves = (), teaching: bool = False
) -> Question[Result]:
    """With no frame, the only question is safety, and a group that is not safe counts as dead."""
    if search.problem.frame.attackers_outside:
        return what_becomes_of_it(search, moves, FRAMED_READING if teaching else SOLVING_READING)
    safe, unsafe = (Claim(moves, LIFE, winner) for winner in (DEFENDER, ATTACKER))
    claims = {Result.ALIVE: (safe,), Result.DEAD: (unsafe,)}
    return Question(search, claims, reading=UNFRAMED_READING if teaching else SAFETY_READING)


def _result(search: ProofSearch, moves: Moves, nodes: int, guesses: bool) -> Result | None:
    question = question_about(search, moves, teaching=True)
    if min(question.costs().values(), default=math.inf) > HOPELESS_FACTOR * nodes:
        nodes //= 3
    question.advance(nodes)
    if question.answer is None and guesses and search.problem.frame.attackers_outside:
        chances = question.chances()
        return max(chances, key=chances.__getitem__)
    return question.answer


def _is_hard_to_see(search: ProofSearch, claim: Claim) -> bool:
    proof = search.proof(claim)
    key = [search.table.proofs["move"][proof]] if proof else search.likeliest_line(claim)[:1]
    edges = search.table.edges_of(search.root(search.proved_as(claim)))
    return any(edge["move"] in key and edge["weight"] > SURPRISING_WEIGHT for edge in edges)


def _neighbour(visit: Visit, dice: random.Random) -> Problem:
    """Raises GotermError if the change leaves no problem."""
    search, problem = visit.search, visit.search.problem
    position, defender = problem.position, problem.defender
    if visit.attacked is None or visit.defended is None:
        helped = [dice.choice((defender, defender, defender.opponent))]
        helped += [helped[0].opponent] * dice.randrange(2)
        removal = 0.0  # more stones make a smaller problem
    elif visit.attacked is Result.ALIVE:
        helped, removal = [defender.opponent], 0.55
    elif visit.defended is Result.DEAD:
        helped, removal = [defender], 0.45
    else:
        helped, removal = dice.sample(list(Colour), dice.choice((1, 2, 2))), 0.55
    near = _near_group(problem)
    for colour in helped:
        opposing = sorted(point for point in near if position[point] is colour.opponent)
        if opposing and dice.random() < removal:
            position = position.with_stones({dice.choice(opposing): None})
        else:
            move = _likely_move(search, ATTACKER if colour is not defender else DEFENDER, dice)
            position = position.play(Move(colour, move)).with_stones({})
    return _with_position(problem, position.with_turn(defender.opponent))


def _near_group(problem: Problem) -> Points:
    size, near = problem.position.size, problem.group
    for _ in range(2):
        near = near.union(*(point.neighbours(size) for point in near))
    return near & problem.frame.points


def _likely_move(search: ProofSearch, side: int, dice: random.Random) -> Vertex | None:
    """One of those that the network lists, or now and then any point near the group."""
    root = search.root(Claim((None,) * (side == DEFENDER), LIFE, side))
    edges = [edge for edge in search.table.edges_of(root) if edge["weight"] and edge["move"] >= 0]
    if not edges or dice.random() < RANDOM_SHARE:
        position = search.problem.position
        empty = sorted(point for point in _near_group(search.problem) if not position[point])
        return dice.choice(empty) if empty else None
    odds = [float(edge["weight"]) ** -FLATTENING for edge in edges]
    return to_vertex(dice.choices(edges, odds)[0]["move"])


def _with_position(problem: Problem, position: Position) -> Problem:
    group = frozenset(stone for stone in problem.group if position[stone] is problem.defender)
    if len(group) < min(LEAST_STONES, len(problem.group)):
        raise GotermError("too little of the group is left")
    targets = targets_of(position, group)
    is_one_string = len(problem.targets) == 1 and not problem.frame.attackers_outside
    return Problem(position, targets[:1] if is_one_string else targets, problem.frame)
