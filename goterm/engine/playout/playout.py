"""A playout: moves drawn from the policy until neither player has one left.

Every point has standing odds, from its diamond and its contact. Each turn, the last two moves add a
bonus to a few points. The move that is drawn is then examined, and a self-atari may be
rejected.
"""

from goterm.engine.board.board import Board
from goterm.engine.board.light_playout import MOVES_PER_POINT, area_owner
from goterm.engine.board.points import PASS, point_at
from goterm.engine.playout.diamond import OPPOSITE, STEP_TO, empty_spots, seen_by
from goterm.engine.playout.features import FORBIDDEN, SOUND, Policy, reply_index
from goterm.engine.playout.local_replies import find_local_replies
from goterm.engine.playout.odds import (
    BARRED,
    WEIGHT,
    Odds,
    point_holding,
    set_strength,
    within_range,
)
from goterm.engine.playout.self_atari import self_atari_kind
from goterm.engine.playout.state import Playout, advance, begin, weigh
from goterm.jit.dice import roll_fraction
from goterm.jit.intrinsics import lowest_bit
from goterm.jit.kernel import entry_point, kernel


@kernel(inline=True)
def _add_bonus(state: Playout, point: int, bonus: int) -> None:
    state.local[state.local_count] = point
    state.local_count += (state.bonus[point] == 0) & (bonus > 0)
    state.bonus[point] += max(bonus, 0)


@kernel
def _award_bonuses(state: Playout, policy: Policy, odds: Odds) -> None:
    for index in range(state.local_count):
        state.bonus[state.local[index]] = 0
    state.local_count = 0
    replies = state.local_replies
    find_local_replies(state.board, replies, state.last)
    for index in range(replies.count):
        point, bonus = replies.points[index], 0
        kinds = replies.kinds[point]
        while kinds:
            bonus += policy.local_reply[lowest_bit(kinds)]
            kinds &= kinds - 1
        if odds.examined[point]:
            weigh(state, policy, point)
        _add_bonus(state, point, bonus)
    spots = empty_spots(state.diamonds[state.last]) * (state.last != PASS)
    while spots:
        spot = lowest_bit(spots) >> 1
        point = state.last + STEP_TO[spot]
        diamond = seen_by(state.diamonds[point], state.board.to_play)
        _add_bonus(state, point, policy.reply[reply_index(policy, diamond, spot ^ OPPOSITE)])
        spots &= spots - 1
    spots = empty_spots(state.diamonds[state.before_last]) * (state.before_last != PASS)
    while spots:
        spot = lowest_bit(spots) >> 1
        _add_bonus(state, state.before_last + STEP_TO[spot], policy.follow_up[spot])
        spots &= spots - 1


@kernel(inline=True)
def _draw(state: Playout, odds: Odds) -> int:
    """A point by its odds and its bonus. Some point has to have odds."""
    total = odds.total
    for index in range(state.local_count):
        point = state.local[index]
        raised = WEIGHT[within_range(odds.strength[point] + state.bonus[point])]
        extra = (raised - odds.weight[point]) * (odds.strength[point] != BARRED)
        state.local_weight[index] = extra
        total += extra
    ticket = int(roll_fraction(state.dice) * total)
    if ticket < odds.total:
        return point_holding(odds, ticket)
    index, ticket = 0, ticket - odds.total
    while ticket >= state.local_weight[index]:
        ticket -= state.local_weight[index]
        index += 1
    return state.local[index]


@kernel
def _choose(state: Playout, policy: Policy, odds: Odds) -> int:
    """A self-atari is kept only as often as its lowered odds say, so the draw stays fair."""
    board = state.board
    while odds.total:
        point = _draw(state, odds)
        found = self_atari_kind(board, point, state.local_replies.space)
        if found == FORBIDDEN:
            set_strength(odds, point, BARRED, True)
        elif found == SOUND or odds.examined[point]:
            return point
        else:
            weight, lowered = odds.weight[point], odds.strength[point] + policy.self_atari[found]
            set_strength(odds, point, within_range(lowered), True)
            if roll_fraction(state.dice) * weight < odds.weight[point]:
                return point
    return PASS


@kernel
def next_move(state: Playout, policy: Policy) -> int:
    """Draw a move for the side to move, or PASS if it has none."""
    board = state.board
    odds = state.odds[board.to_play - 1]
    _award_bonuses(state, policy, odds)
    point = _choose(state, policy, odds)
    if point != PASS:
        return point
    # Liberties gained far away may have made a barred move sound.
    for point in range(point_at(0, 0), point_at(board.width - 1, board.width)):
        if odds.examined[point]:
            weigh(state, policy, point)
    return _choose(state, policy, odds)


@entry_point
def play_out(state: Playout, policy: Policy, start: Board, last: int, before_last: int) -> int:
    """Play on from `start`, which is left alone. Returns Black's lead by area, without komi.

    `last` and `before_last` are the points of the moves that led to it, or PASS. Afterwards
    `state.owner` says who got each point, and `state.board.history` holds the `state.board.depth`
    moves, passes included.
    """
    begin(state, policy, start, last, before_last)
    board, passes, lead = state.board, 0, 0
    while passes < 2 and board.depth < MOVES_PER_POINT * board.width * board.width:
        point = next_move(state, policy)
        advance(state, policy, point)
        passes = passes + 1 if point == PASS else 0
    for row in range(board.width):
        for point in range(point_at(row, 0), point_at(row, board.width)):
            state.owner[point] = area_owner(board, point)
            lead += state.owner[point]
    return lead
