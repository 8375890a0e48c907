"""From a question's search to an answer: the move, the others that work, and the kind of ko."""

from dataclasses import replace
from itertools import count, cycle

from goterm.basics.search import Line
from goterm.basics.vertex import Move, Vertex, reading_order
from goterm.engine.board.sets import rows_from
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.kos import KoReader
from goterm.engine.solver.question import Question, Reading, does_it_hold
from goterm.engine.solver.result import Answer, Basis, Result
from goterm.engine.solver.search.convert import to_vertex
from goterm.engine.solver.search.proof_search import Claim, ProofSearch
from goterm.engine.solver.state import DEFENDER

FIRST_NODES, NODE_GROWTH = 100, 4  # for each of the other moves, in rounds
KO_FACTOR = 3  # the kind of a ko may take so many times the nodes that the other moves may
PASS_READING, PASS_FACTOR = Reading(0.3), 8  # and so may a pass that reading says will do
LIKELY = 0.5
LAST_HOPE = 0.15  # a good first move is often found late, so its chance is read too low


def answer_of(question: Question[Result], budget: Budget) -> Answer:
    """The answer as it stands, without any more searching."""
    search, result = question.search, question.answer
    problem, spent = search.problem, (budget.nodes, budget.seconds)
    if result is None:
        return _best_reading(question, budget)
    proofs = tuple(map(search.strategy, question.claims[result]))
    own = next((proof for proof in proofs if proof.winner is problem.position.to_play), None)
    line = (own or proofs[0]).main_line(problem.position)
    basis = Basis.SOLVED if problem.frame.assumes else Basis.PROVED
    exits = rows_from(problem.frame.exits)
    escapes = any(
        proof.winner is problem.defender and proof.puts_stones_on(exits) for proof in proofs
    )
    move = line[0].vertex if own and line else None
    return Answer(problem, result, move, basis, line, *spent, escapes=escapes, proofs=proofs)


def _best_reading(question: Question[Result], budget: Budget) -> Answer:
    """The best result for the first player that it is likely to get."""
    search, problem = question.search, question.search.problem
    ranked = sorted(question.possible(), key=lambda each: each.rank)
    *hopes, result = ranked[::-1] if search.state(()).mover == DEFENDER else ranked
    for hope in hopes:
        claim = _movers_claim(question, hope)
        if claim and search.chance(claim) >= (LAST_HOPE if hope is hopes[-1] else LIKELY):
            result = hope
            break
    claim = _movers_claim(question, result)
    if claim and search.proof(claim):
        line = search.strategy(claim).main_line(problem.position)
    else:
        colours = cycle((problem.position.to_play, problem.position.to_play.opponent))
        points = search.likeliest_line(claim or question.claims[result][0])
        line = tuple(map(Move, colours, map(to_vertex, points)))
    move = line[0].vertex if claim and line else None
    return Answer(problem, result, move, Basis.READ, line, budget.nodes, budget.seconds)


def _movers_claim(question: Question[Result], result: Result) -> Claim | None:
    """None if the first player gets nothing that it has to move for."""
    mover = question.search.state(()).mover
    return next((claim for claim in question.claims[result] if claim.winner == mover), None)


def in_full(question: Question[Result], budget: Budget, nodes: int) -> Answer:
    """An answered question's answer, with what about so many more nodes can add to it."""
    search, result = question.search, question.answer
    assert result is not None
    claim, ko = _movers_claim(question, result), None
    if claim and result is Result.KO:
        reader = KoReader(search, budget, budget.nodes + KO_FACTOR * nodes)
        claim, opposing = reader.closest_claims()
        ko = reader.kind(claim, opposing)
    answer = replace(answer_of(question, budget), ko=ko)
    if claim and answer.move:
        working = _moves_that_work(search, claim, answer.move, budget, nodes)
        if None in working:
            answer = replace(answer, move=None, main_line=_after_pass(search, claim))
        else:
            others = reading_order(move for move in working if move)
            answer = replace(answer, other_moves=tuple(others))
    return replace(answer, nodes=budget.nodes, seconds=budget.seconds)


def _after_pass(search: ProofSearch, claim: Claim) -> Line:
    position, proof = search.problem.position, search.strategy(claim._replace(moves=(None,)))
    passing = Move(position.to_play, None)
    return (passing, *proof.main_line(position.play(passing)))


def _moves_that_work(
    search: ProofSearch, claim: Claim, found: Vertex, budget: Budget, nodes: int
) -> list[Vertex | None]:
    """The other first moves, the pass among them, for which the claim can be shown to hold. If the
    pass fails, only a move in the zone of its refutation can do better."""
    goal = budget.nodes + nodes
    passing = claim._replace(moves=(None,))
    after_pass = does_it_hold(search, passing, PASS_READING)
    budget.ask(after_pass, nodes / 2)
    if search.chance(passing) > LIKELY:
        budget.ask(after_pass, PASS_FACTOR * nodes)
    if after_pass.answer:
        return [None]
    points = set(search.first_moves()) - {found}
    if after_pass.answer is False:
        zone = search.strategy(after_pass.claims[False][0]).zone
        size = search.problem.position.size
        points &= zone.union(*(point.neighbours(size) for point in zone))
    else:
        points &= search.strategy(claim).zone
    questions = {
        move: does_it_hold(search, claim._replace(moves=(move,))) for move in sorted(points)
    }
    for share in (FIRST_NODES * NODE_GROWTH**round_ for round_ in count()):
        still_open = [question for question in questions.values() if not question.finished]
        if not still_open or budget.nodes >= goal or budget.spent >= 1:
            break
        for question in sorted(still_open, key=lambda each: each.costs().get(True, 0.0)):
            budget.ask(question, min(share, goal - budget.nodes))
    return [move for move, question in questions.items() if question.answer]
