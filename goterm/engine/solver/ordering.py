"""Which moves the side that is trying to win should try first. No verdict rests on this."""

import math

from goterm.engine.solver import tuning
from goterm.engine.solver.eye_distance import Plans
from goterm.engine.solver.move_list import Ranking, favour, start_ranking
from goterm.engine.solver.sets import around, beside_two, diagonals, first_part, flood, grow
from goterm.engine.solver.state import ATTACKER, DEFENDER, State, captured_by, liberties_at
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, count, first, only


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
def _self_ataris(state: State, moves: PointSet) -> PointSet:
    found = moves = moves - beside_two(state.empty)
    while moves:
        move = first(moves)
        moves -= only(move)
        if _liberties_after(state, move) > 1:
            found -= only(move)
    return found


@kernel
def _score_by_plans(ranking: Ranking, plans: Plans) -> None:
    for index in range(plans.eye_count):
        eye = plans.eyes[index]
        if eye.share > tuning.UNPLANNED_SHARE / 10:
            favour(ranking, eye.stones - eye.sure, eye.share)
            favour(ranking, eye.stones & eye.sure, eye.share * tuning.SURE_SHARE)
    for index in range(ranking.length):
        share = tuning.UNPLANNED_SHARE + ranking.scores[index]
        ranking.scores[index] = tuning.PLANNED * math.log(share)


@kernel
def rank_defences(
    ranking: Ranking,
    plans: Plans,
    state: State,
    target: int,
    attack: int,
    allowed: PointSet,
    also: PointSet,
) -> None:
    """Score the likely moves and those in `also`, if `allowed`. Follows `distance_to_life`."""
    planned = eyes = only(-1)
    for index in range(plans.eye_count):
        planned |= plans.eyes[index].stones
        eyes |= plans.eyes[index].points
    last = only(attack)
    near, touched = around(last) | diagonals(last), around(last) | only(target)
    rescues = _rescues(state, touched | around(eyes), 1)
    fight = around(flood(last, plans.weak)) | _rescues(state, touched, 2)
    moves = (planned | rescues | fight | near | also) & allowed
    start_ranking(ranking, moves)
    _score_by_plans(ranking, plans)
    favour(ranking, near, tuning.NEAR_ATTACK)
    favour(ranking, around(plans.short[1]), tuning.CAPTURE)
    favour(ranking, around(plans.short[2]), tuning.ATARI)
    favour(ranking, rescues, tuning.RESCUE)
    favour(ranking, fight, tuning.FIGHT)
    favour(ranking, moves - around(state.empty | state.stones[ATTACKER]), tuning.FILLS_EYE)
    liberties = liberties_at(state, target, DEFENDER)
    risky = moves - liberties if count(liberties) > 2 else moves
    favour(ranking, _self_ataris(state, risky), tuning.SELF_ATARI)
    if count(liberties) == 1:
        favour(ranking, _rescues(state, only(target), 1), tuning.TARGET_RESCUE)


@kernel
def rank_attacks(ranking: Ranking, state: State, target: int, allowed: PointSet) -> None:
    """Score the attacker's ways to capture the target: liberties, nets, and its own weak stones."""
    string = flood(only(target), state.stones[DEFENDER])
    liberties = around(string) & state.empty
    rescues = _rescues(state, grow(grow(string)), min(2, count(liberties) - 1))
    moves = (grow(liberties) | rescues) & allowed
    start_ranking(ranking, moves)
    favour(ranking, rescues, 2.0)
    favour(ranking, _self_ataris(state, moves), -1.5)
    for index in range(ranking.length):
        stone = only(ranking.moves[index])
        if liberties & stone:
            extended = flood(string, state.stones[DEFENDER] | stone)
            gained = count((around(extended) & state.empty) - liberties)
            inner = count(around(stone) & liberties)
            ranking.scores[index] += 2.0 + 0.7 * min(gained, 4) + 0.4 * inner
