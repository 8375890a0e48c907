"""Solving a problem and its neighbours, so that the tree is full of close calls."""

import random
from collections.abc import Iterator

from goterm.engine.solver.convert import to_vertex
from goterm.engine.solver.question import Question, does_it_hold, what_becomes_of_it
from goterm.engine.solver.result import Result
from goterm.engine.solver.search import Claim, Moves, ProofSearch
from goterm.engine.solver.state import ATTACKER, DEFENDER, LIFE

STEPS = 4
FLATTENING = 0.7  # a move is drawn by its weight to the power of minus this


def wander(search: ProofSearch, nodes: int, dice: random.Random) -> Iterator[tuple[Moves, int]]:
    """Solve, give the side that lost a free move, and solve again. Yields each line that was
    solved, with the nodes that it took."""
    moves: Moves = ()
    for _ in range(STEPS):
        began = search.nodes
        loser, claim, solved = _solve(search, moves, nodes, dice)
        if solved:
            yield moves, search.nodes - began
        if search.state(moves).mover != loser:
            moves = (*moves, None)
            claim = claim._replace(moves=moves)
        options = _options(search, claim)
        if not options:
            return
        moves = (*moves, to_vertex(dice.choices(list(options), list(options.values()))[0]))
        if not search.state(moves).standing:
            return


def _solve(
    search: ProofSearch, moves: Moves, nodes: int, dice: random.Random
) -> tuple[int, Claim, bool]:
    """The side to help next, a claim whose root has its moves, and whether it was solved."""
    if not search.problem.frame.assumes:
        claim = Claim(moves, LIFE, DEFENDER)
        safety: Question[bool] = does_it_hold(search, claim)
        safety.advance(nodes)
        return ATTACKER if safety.answer else DEFENDER, claim, safety.answer is not None
    question = what_becomes_of_it(search, moves)
    question.advance(nodes)
    losers = {Result.ALIVE: ATTACKER, Result.DEAD: DEFENDER, None: dice.randrange(2)}
    loser = losers.get(question.answer, dice.randrange(2))
    return loser, dice.choice(question.claims[Result.KO]), question.answer is not None


def _options(search: ProofSearch, claim: Claim) -> dict[int, float]:
    """The mover's likely moves, each with its odds."""
    state, root = search.state(claim.moves), search.root(claim)
    return {
        move: float(edge["weight"]) ** -FLATTENING
        for edge in search.table.edges_of(root)
        if edge["weight"] and (move := int(edge["move"])) >= 0 and search.can_play(state, move)
    }
