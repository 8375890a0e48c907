"""The few lines of a proof that a teacher would show."""

from goterm.basics.position import Position
from goterm.basics.search import Line, ShortProof, Variation, is_legal, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.result import Answer
from goterm.engine.solver.state import LIFE, THREATS
from goterm.engine.solver.strategy import Strategy

MOST_VARIATIONS = 4
LONGEST_LINE, LONGEST_WAY_TO_A_KO = 8, 14  # moves, after which the loser's next try is left out


def short_proof(proof: Strategy, position: Position) -> ShortProof:
    """The winner's move if it has the turn, and a line for each of the most stubborn replies."""
    is_ko = proof.need is not None and -THREATS < proof.need < LIFE
    start, opening = position, list[Move]()
    if proof.mover is proof.winner and proof.branches():
        opening = [Move(proof.mover, proof.move)]
        position, proof = position_after(position, tuple(opening)), proof.branches()[proof.move]
    tries = [] if is_ko and _rests_on_ko(proof, position) else _tries(proof, position, is_ko)
    variations = [
        _follow(proof, position, tuple(opening), move, is_ko) for move in tries[:MOST_VARIATIONS]
    ]
    alone = Variation(tuple(opening), _ending(proof, is_ko))
    return ShortProof(start, tuple(variations or [alone]), _the_rest(proof, tries))


def short_proof_of(answer: Answer) -> ShortProof | None:
    """None if it is only read, or if its one proof starts with a move that is not needed."""
    position = answer.problem.position
    for proof in answer.proofs:
        if (proof.winner is position.to_play) == bool(answer.move):
            return short_proof(proof, position)
    return None


def _follow(
    proof: Strategy, position: Position, line: Line, move: Vertex, is_ko: bool
) -> Variation:
    """Go on while the loser has a try that changes the winner's plan."""
    longest = LONGEST_WAY_TO_A_KO if is_ko else LONGEST_LINE
    point: Vertex | None = move
    while True:
        line += (Move(proof.mover, point),)
        position, proof = position_after(position, line[-1:]), proof.branches()[point]
        if point is None or not proof.branches() or (is_ko and _rests_on_ko(proof, position)):
            break
        if proof.mover is proof.winner:
            point = proof.move
            continue
        tries = _tries(proof, position, is_ko)
        if not tries or len(line) >= longest or not (is_ko or _resists(proof, tries[0])):
            break
        point = tries[0]
    return Variation(line, _ending(proof, is_ko))


def _tries(proof: Strategy, position: Position, is_ko: bool) -> list[Vertex]:
    """The loser's moves, the most stubborn first. In a ko, those that keep it a ko come first."""
    branches = proof.branches()

    def stubbornness(move: Vertex) -> tuple[int, bool, float]:
        need = branches[move].need
        threats = need if is_ko and need is not None else -LIFE
        return threats, _resists(proof, move), branches[move].extent

    moves = [move for move in branches if move and is_legal(position, Move(proof.mover, move))]
    return sorted(moves, key=stubbornness, reverse=True)


def _resists(proof: Strategy, move: Vertex) -> bool:
    """Whether it calls for an answer, and for another one than a pass does."""
    return proof.answer(move)[0] not in (None, proof.answer(None)[0])


def _rests_on_ko(proof: Strategy, position: Position) -> bool:
    return bool(position.ko) and position.ko in (proof.ko, proof.move)


def _ending(proof: Strategy, is_ko: bool) -> str:
    problem, is_leaf = proof.parts.problem, not (proof.branches() or proof.waits)
    if is_ko and proof.need is not None and proof.need > -THREATS:
        return "ko"
    if proof.winner is problem.defender:
        if is_leaf:
            ways_out = problem.frame.exits or problem.frame.defenders_outside
            return "it lives" if ways_out else "two eyes"
        return "seki" if proof.waits else "it lives" if proof.need is None else "seki or better"
    if proof.need == LIFE:
        return "no two eyes"
    if is_leaf:
        return "no room for two eyes" if proof.targets else "it is captured"
    return "it dies"


def _the_rest(proof: Strategy, tries: list[Vertex]) -> str:
    if not (proof.branches() or proof.waits):
        return ""
    others = " ".join(map(str, tries[MOST_VARIATIONS:]))
    reply = proof.answer(None)[0]
    answered = f"is answered by {reply}" if reply else "needs no answer"
    elsewhere = f"A move by {proof.mover} {'anywhere else' if tries else 'anywhere'} {answered}."
    return f"The proof also answers {others}. {elsewhere}" if others else elsewhere
