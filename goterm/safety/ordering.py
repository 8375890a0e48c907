"""Which moves the side that is trying to win should try first. No verdict rests on this."""

import math
from typing import Annotated

from goterm.jit.kernel import kernel
from goterm.jit.point_set import SIDE, PointSet, count, first, only
from goterm.jit.records import Float32s, Record
from goterm.safety.plans import Plans
from goterm.safety.sets import around, diagonals, first_part, flood, grow
from goterm.safety.state import ATTACKER, DEFENDER, State, captured_by, liberties_at


class Ranking(Record):
    moves: PointSet
    scores: Annotated[Float32s, SIDE * SIDE]  # in nats, for the points in `moves`


@kernel
def _favour(ranking: Ranking, moves: PointSet, bonus: float) -> None:
    moves &= ranking.moves
    while moves:
        ranking.scores[first(moves)] += bonus
        moves -= only(first(moves))


@kernel
def _start(ranking: Ranking, moves: PointSet, score: float) -> None:
    ranking.moves = moves
    while moves:
        ranking.scores[first(moves)] = score
        moves -= only(first(moves))


@kernel
def _liberties_after(state: State, move: int) -> int:
    stone = only(move)
    empty = (state.empty - stone) | captured_by(state, move)
    return count(around(flood(stone, state.stones[state.mover] | stone)) & empty)


@kernel
def _rescues(state: State, near: PointSet, liberties: int) -> PointSet:
    """The moves that extend, or capture beside, the mover's strings with so few liberties."""
    own, enemy = state.stones[state.mover], state.stones[1 - state.mover]
    moves, near = only(-1), near & own
    while near:
        string = first_part(near, own)
        near -= string
        if count(around(string) & state.empty) <= liberties:
            moves |= around(string) & state.empty
            neighbours = around(string) & enemy
            while neighbours:
                neighbour = first_part(neighbours, enemy)
                neighbours -= neighbour
                if count(around(neighbour) & state.empty) <= liberties:
                    moves |= around(neighbour) & state.empty
    return moves


@kernel
def rank_defences(
    ranking: Ranking,
    plans: Plans,
    state: State,
    target: int,
    attack: int,
    expected: int,
    threatened: PointSet,
    also: PointSet,
) -> None:
    """Score the defender's likely moves, and those in `also`. Follows `distance_to_life`.

    `expected` and `threatened` are the move and zone of the proof that `attack` disturbed.
    """
    tuning, planned, eyes = plans.tuning, only(-1), only(-1)
    for index in range(plans.eye_count):
        planned |= plans.eyes[index].stones
        eyes |= plans.eyes[index].points
    last = only(attack)
    rescues = _rescues(state, around(last) | only(target) | around(eyes), 1)
    fight = around(flood(last, plans.weak)) | _rescues(state, around(last) | only(target), 2)
    near = around(last) | diagonals(last)
    _start(ranking, (planned | rescues | fight | near | threatened | also) & state.empty, 0.0)
    for index in range(plans.eye_count):
        eye = plans.eyes[index]
        _favour(ranking, eye.stones - eye.sure, eye.share)
        _favour(ranking, eye.stones & eye.sure, eye.share * tuning.sure_mass)
    moves = ranking.moves | only(-1)
    while moves:
        move = first(moves)
        moves -= only(move)
        score = tuning.mass * math.log(tuning.mass_floor + ranking.scores[move])
        if count(around(only(move)) & state.empty) < 2 and _liberties_after(state, move) < 2:
            score += tuning.self_atari
        ranking.scores[move] = score
    _favour(ranking, around(last), tuning.adjacent)
    _favour(ranking, diagonals(last), tuning.corner)
    _favour(ranking, only(expected), tuning.expected)
    _favour(ranking, threatened, tuning.in_zone)
    _favour(ranking, around(plans.short[1]), tuning.capture)
    _favour(ranking, around(plans.short[2]), tuning.atari)
    _favour(ranking, around(plans.short[3]), tuning.press)
    _favour(ranking, rescues, tuning.rescue)
    _favour(ranking, fight, tuning.local_fight)
    _favour(ranking, ranking.moves - around(state.empty | state.stones[ATTACKER]), tuning.in_eye)
    if count(liberties_at(state, target, DEFENDER)) == 1:
        _favour(ranking, _rescues(state, only(target), 1), tuning.target_atari)


@kernel
def rank_attacks(ranking: Ranking, state: State, target: int) -> None:
    """Score the attacker's ways to capture the target: liberties, nets, and its own weak stones."""
    string = flood(only(target), state.stones[DEFENDER])
    liberties = around(string) & state.empty
    rescues = _rescues(state, grow(grow(string)), min(2, count(liberties) - 1))
    _start(ranking, (grow(liberties) & state.empty) | rescues, 0.0)
    _favour(ranking, rescues, 2.0)
    moves = ranking.moves | only(-1)
    while moves:
        move = first(moves)
        moves -= only(move)
        if liberties & only(move):
            extended = flood(string, state.stones[DEFENDER] | only(move))
            gained = count((around(extended) & state.empty) - liberties)
            inner = count(around(only(move)) & liberties)
            ranking.scores[move] += 2.0 + 0.7 * min(gained, 4) + 0.4 * inner
        if _liberties_after(state, move) < 2:
            ranking.scores[move] -= 1.5


@kernel
def take_best(ranking: Ranking) -> tuple[int, float]:
    """Remove the best of the moves left, and return it with its score."""
    moves, best = ranking.moves | only(-1), first(ranking.moves)
    while moves:
        if ranking.scores[first(moves)] > ranking.scores[best]:
            best = first(moves)
        moves -= only(first(moves))
    ranking.moves -= only(best)
    return best, ranking.scores[best]
