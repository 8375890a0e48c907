"""From a question's search to an answer: the move, the others that work, and the kind of ko."""

from dataclasses import replace
from itertools import count

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.search import Line
from goterm.basics.vertex import Move, Vertex, reading_order
from goterm.engine.board.sets import rows_from
from goterm.engine.solver.budget import Budget
from goterm.engine.solver.convert import to_vertex
from goterm.engine.solver.question import Question, does_it_hold
from goterm.engine.solver.result import Answer, Basis, Ko, Result
from goterm.engine.solver.search import Claim, ProofSearch
from goterm.engine.solver.state import ATTACKER, DEFENDER, THREATS
from goterm.engine.solver.strategy import Strategy
from goterm.engine.solver.view import TreeView

FIRST_NODES, NODE_GROWTH = 100, 4  # for each of the other moves, in rounds
INITIATIVE = 30.0  # a good first move is often found late, so its cost is taken to be so much less


def answer_of(question: Question[Result], budget: Budget) -> Answer:
    """The answer as it stands, without any more searching."""
    search, result = question.search, question.answer
    problem, spent = search.problem, (budget.nodes, budget.seconds)
    if result is None:
        return _best_reading(question, budget)
    proofs = tuple(map(search.strategy, question.claims[result]))
    own = next((proof for proof in proofs if proof.winner is problem.position.to_play), None)
    line = (own or proofs[0]).main_line()
    basis = Basis.SOLVED if problem.frame.assumes else Basis.PROVED
    exits = rows_from(problem.frame.exits)
    escapes = any(
        proof.winner is problem.defender and proof.puts_stones_on(exits) for proof in proofs
    )
    move = line[0].vertex if own and line else None
    return Answer(problem, result, move, basis, line, *spent, escapes=escapes, proofs=proofs)


def _best_reading(question: Question[Result], budget: Budget) -> Answer:
    search, costs = question.search, question.costs()
    mover = search.state(()).mover
    failure = Result.DEAD if mover == DEFENDER else Result.ALIVE
    result = min(costs, key=lambda each: costs[each] * (INITIATIVE if each is failure else 1.0))
    claim, move = _movers_claim(question, result), None
    shown = claim or question.claims[result][0]
    line: Line = TreeView(search, shown, ("", "")).most_searched_line()
    if claim and search.proof(claim):
        line = search.strategy(claim).main_line()
        move = line[0].vertex if line else None
    elif claim:
        move = to_vertex(search.likeliest_move(claim))
        line = line if line and line[0].vertex == move else ()
    return Answer(search.problem, result, move, Basis.READ, line, budget.nodes, budget.seconds)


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
        claim, ko = _best_ko(search, claim, budget, nodes)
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
    line = search.strategy(claim._replace(moves=(None,))).main_line()
    return (Move(search.problem.position.to_play, None), *line)


def _best_ko(
    search: ProofSearch, claim: Claim, budget: Budget, nodes: int
) -> tuple[Claim, Ko | None]:
    """The first player's claim with as few threats as it can do with, and what ko that is."""
    sign = 1 if claim.winner == ATTACKER else -1
    fewest = False
    for threats in range(1, THREATS):
        question = does_it_hold(search, claim._replace(threats=sign * threats))
        budget.ask(question, nodes)
        if question.answer:
            claim, fewest = claim._replace(threats=sign * threats), True
        if question.answer is not False:
            break
    if fewest and abs(claim.threats) == 1:
        question = does_it_hold(search, claim._replace(threats=0))
        budget.ask(question, nodes)
        claim = claim._replace(threats=0) if question.answer else claim
    return claim, _kind_of_ko(search.strategy(claim), fewest)


def _kind_of_ko(proof: Strategy, fewest: bool) -> Ko | None:
    """Follow the line on which the winner needs most threats, as far as the first ko. Each threat
    beyond those of a direct ko pays for an approach move."""
    position, winner, threats = proof.parts.problem.position, proof.winner, proof.need or 0
    while branches := proof.branches():
        mover = proof.mover
        move = max(
            branches, key=lambda m: (_need_after(branches[m], position, m), branches[m].extent)
        )
        position, proof = _played(position, mover, move), branches[move]
        if position.ko and (proof.ko or proof.move == position.ko):
            approach = max(0, threats - (mover is not winner)) if fewest else 0
            return Ko(mover, approach, winner if approach else None)
    return None


def _need_after(proof: Strategy, position: Position, move: Vertex | None) -> int:
    need = -THREATS - 1 if proof.need is None else proof.need
    retakes = proof.move and proof.move == _played(position, proof.mover.opponent, move).ko
    return max(1, need + 1) if retakes else need


def _played(position: Position, colour: Colour, move: Vertex | None) -> Position:
    """Stones that the frame keeps alive may have no liberty on the real board."""
    try:
        return position.play(Move(colour, move), retake_ko=True, suicide=True)
    except IllegalMoveError:
        return position.with_turn(colour.opponent)


def _moves_that_work(
    search: ProofSearch, claim: Claim, found: Vertex, budget: Budget, nodes: int
) -> list[Vertex | None]:
    """The other first moves, the pass among them, for which the claim can be shown to hold. If the
    pass fails, only a move in the zone of its refutation can do better."""
    goal = budget.nodes + nodes
    after_pass = does_it_hold(search, claim._replace(moves=(None,)))
    budget.ask(after_pass, nodes / 2)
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
