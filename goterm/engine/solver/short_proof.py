"""The few lines of a proof that a teacher would show."""

from collections import deque
from collections.abc import Iterator

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Line, ShortProof, Variation, is_legal, position_after
from goterm.basics.vertex import Move, Vertex, reading_order
from goterm.engine.solver.result import Answer
from goterm.engine.solver.state import LIFE, THREATS
from goterm.engine.solver.strategy import Strategy

MOST_VARIATIONS = 4
LONGEST_LINE = 8  # moves, after which the loser's next try is left out
MOST_KO_NODES = 1500  # of a proof, that are looked through for the start of its ko


def short_proof(
    proof: Strategy, position: Position, takes_first: Colour | None = None
) -> ShortProof:
    """The winner's move if it has the turn, and a line for each of the most stubborn replies."""
    start, is_ko = position, _may_need_ko(proof) and proof.need != LIFE
    way = _way_to_ko(proof, position, takes_first) if is_ko else ()
    opening: Line = ()
    if proof.mover is proof.winner and proof.branches():
        opening = (Move(proof.mover, proof.move),)
        position, proof = position_after(position, opening), proof.branches()[proof.move]
    variations = [Variation(way, "ko")] if way else []
    shown = [move.vertex for move in way[len(opening) :][:1]]
    tries = [move for move in _tries(proof, position) if move not in shown]
    while tries and len(variations) < MOST_VARIATIONS:
        line, end = _follow(proof, position, opening, tries.pop(0))
        variations.append(Variation(line, _ending(end, is_ko)))
    variations = variations or [Variation(opening, _ending(proof, is_ko))]
    return ShortProof(start, tuple(variations), _the_rest(proof, tries))


def short_proof_of(answer: Answer) -> ShortProof | None:
    """None if it is only read, or if its one proof starts with a move that is not needed."""
    position = answer.problem.position
    for proof in answer.proofs:
        if (proof.winner is position.to_play) == bool(answer.move):
            return short_proof(proof, position, answer.ko.takes_first if answer.ko else None)
    return None


def _way_to_ko(proof: Strategy, position: Position, takes_first: Colour | None) -> Line:
    """The shortest line that starts the ko: with the right side taking and no pass, if possible."""
    lines = [*_ko_lines(proof, position, False), *_ko_lines(proof, position, True)]
    return min(lines, key=lambda line: line[-1].colour is not takes_first, default=())


def _ko_lines(proof: Strategy, position: Position, with_passes: bool) -> Iterator[Line]:
    """Those that end in taking a ko which the proof rests on, the shortest first."""
    pending: deque[tuple[Strategy, Position, Line]] = deque([(proof, position, ())])
    seen = {proof}
    while pending and len(seen) < MOST_KO_NODES:
        proof, position, line = pending.popleft()
        if line and position.ko and position.ko in (proof.ko, proof.move):
            yield line
        elif _may_need_ko(proof):
            for point, below in proof.branches().items():
                if (point or with_passes) and below not in seen:
                    seen.add(below)
                    move = Move(proof.mover, point)
                    pending.append((below, position_after(position, (move,)), (*line, move)))


def _follow(proof: Strategy, position: Position, line: Line, move: Vertex) -> tuple[Line, Strategy]:
    """Go on while the loser has a try that changes the winner's plan."""
    point: Vertex | None = move
    while True:
        line += (Move(proof.mover, point),)
        position, proof = position_after(position, line[-1:]), proof.branches()[point]
        if point is None or not proof.branches():
            return line, proof
        if proof.mover is proof.winner:
            point = proof.move
            continue
        tries = _tries(proof, position)
        if not tries or len(line) >= LONGEST_LINE or not _resists(proof, position, tries[0]):
            return line, proof
        point = tries[0]


def _tries(proof: Strategy, position: Position) -> list[Vertex]:
    """The loser's moves, the most stubborn first."""
    branches = proof.branches()
    moves = [move for move in branches if move and is_legal(position, Move(proof.mover, move))]
    moves.sort(key=lambda move: (_resists(proof, position, move), branches[move].extent))
    return moves[::-1]


def _resists(proof: Strategy, position: Position, move: Vertex) -> bool:
    """Whether it calls for another answer than a pass does, and is not just captured by it."""
    reply = proof.answer(move)[0]
    exchange = Move(proof.mover, move), Move(proof.winner, reply)
    is_new = reply not in (None, proof.answer(None)[0])
    return is_new and position_after(position, exchange)[move] is not None


def _may_need_ko(proof: Strategy) -> bool:
    return proof.need is not None and proof.need > -THREATS


def _ending(proof: Strategy, is_ko: bool) -> str:
    problem, is_leaf = proof.parts.problem, not (proof.branches() or proof.waits)
    if is_ko and _may_need_ko(proof):
        return "ko or better" if proof.winner is problem.defender else "ko or dead"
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


def _the_rest(proof: Strategy, left_out: list[Vertex]) -> str:
    if not (proof.branches() or proof.waits):
        return ""
    others = " ".join(map(str, reading_order(left_out)))
    reply = proof.answer(None)[0]
    answered = f"is answered by {reply}" if reply else "needs no answer"
    elsewhere = f"A move by {proof.mover} elsewhere {answered}."
    return f"The proof also answers {others}. {elsewhere}" if others else elsewhere
