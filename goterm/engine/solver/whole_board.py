"""The widest frame of all is the whole board. There, only life is within reach of a proof."""

from dataclasses import replace

from goterm.engine.solver.answers import answer_of
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.question import Question, Reading, claims_of, does_it_hold
from goterm.engine.solver.result import Answer, Result
from goterm.engine.solver.search.proof_search import Claim, ProofSearch

# A proof is sought so many nodes at a time, while reading gives it this chance.
NODES, LEAST_CHANCE, READING = 60_000, 0.4, Reading(0.15)
CONVINCING = 0.8  # such a chance of life counts for more than a result in a frame

(LIVES,) = claims_of(Result.ALIVE)


def prove_alive(framed: Answer, search: ProofSearch, budget: Budget, effort: int) -> Answer:
    """An answer of `alive`, proved by the same move if that can be done. `effort` is the nodes that
    it took in its frame."""
    problem = search.problem
    after = LIVES._replace(moves=(framed.move,)) if problem.defends_first else LIVES
    _pursue(after, search, budget, NODES + effort)
    try:
        if not search.proof(after) or not search.prove_by(LIVES, after):
            return framed
    except MemoryError:
        return framed
    proved = _life(search, budget)
    if problem.defends_first and not framed.move:
        proved = replace(proved, main_line=framed.main_line)
    return replace(proved, move=framed.move, other_moves=framed.other_moves)


def look_for_life(framed: Answer, search: ProofSearch, budget: Budget) -> Answer:
    """In a game, the stones that every frame took to live may be caught after all."""
    _pursue(LIVES, search, budget, NODES)
    is_read = search.proof(LIVES) or search.visits(LIVES)
    return _life(search, budget) if is_read and search.chance(LIVES) > CONVINCING else framed


def _pursue(claim: Claim, search: ProofSearch, budget: Budget, nodes: int) -> None:
    question = does_it_hold(search, claim, READING)
    while not question.finished and budget.spent < 1:
        budget.ask(question, nodes)
        if search.chance(claim) < LEAST_CHANCE:
            break


def _life(search: ProofSearch, budget: Budget) -> Answer:
    return answer_of(Question(search, {Result.ALIVE: (LIVES,)}), budget)
