"""Gradient descent on the playout policy's likelihood, one recorded move at a time."""

import math
from typing import Annotated

from goterm.engine.board.board import MAX_DEPTH, Board, is_legal
from goterm.engine.board.points import EMPTY, MAX_AREA, PASS, POINTS, point_at
from goterm.engine.playout.diamond import DIAMONDS, FAR_BITS, SPOTS, STEPS, seen_by
from goterm.engine.playout.features import (
    CLOSED,
    CONTACTS,
    FORBIDDEN,
    INNER_PATTERNS,
    LOCAL_REPLIES,
    SELF_ATARI_KINDS,
    SOUND,
    Policy,
    diamond_index,
    reply_index,
)
from goterm.engine.playout.ladders import LADDER_PLIES
from goterm.engine.playout.local_replies import find_local_replies
from goterm.engine.playout.odds import BARRED
from goterm.engine.playout.self_atari import contact, self_atari_kind
from goterm.engine.playout.state import Playout, advance, begin
from goterm.jit.dice import roll_fraction
from goterm.jit.intrinsics import lowest_bit
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Float32s, Float64s, Int16s, Int32s, Record

MOST_MOVES = MAX_DEPTH - LADDER_PLIES - 4  # the board's history has to hold a ladder as well
MOST_FEATURES = 32  # of one move

# Adagrad: a feature's steps shrink as evidence about it adds up.
LEARNING_RATE = 0.35
FIRST_EVIDENCE = 0.5

# Where each family starts among the features. A rare diamond leans on its 3x3 pattern, and a rare
# reply on its distance from the last move. The classes of all three are numbered after these.
CONTACT = 0
LOCAL_REPLY = CONTACT + CONTACTS
SELF_ATARI = LOCAL_REPLY + LOCAL_REPLIES
SPOTS_AT_ONE_DISTANCE = 4
DISTANCE = SELF_ATARI + SELF_ATARI_KINDS
FOLLOW_UP = DISTANCE + SPOTS // SPOTS_AT_ONE_DISTANCE
FIRST_CLASS = FOLLOW_UP + SPOTS // SPOTS_AT_ONE_DISTANCE
FEATURES = 1 << 18


class PatternModel(Record):
    diamond_feature: Annotated[Int32s, DIAMONDS]
    inner_feature: Annotated[Int32s, INNER_PATTERNS]
    reply_feature: Annotated[Int32s, INNER_PATTERNS * SPOTS]
    strength: Annotated[Float32s, FEATURES]  # natural logarithms
    evidence: Annotated[Float32s, FEATURES]
    moves: int  # learned from so far
    predicted: int  # of those, the ones that were the likeliest before they were learned
    # The rest describes the moves of one position.
    gradient: Annotated[Float32s, FEATURES]
    candidates: int
    points: Annotated[Int16s, MAX_AREA]
    odds: Annotated[Float64s, MAX_AREA]
    feature_count: Annotated[Int16s, POINTS]
    features: Annotated[Int32s, POINTS * MOST_FEATURES]


@kernel(inline=True)
def _note(model: PatternModel, point: int, feature: int) -> None:
    model.features[point * MOST_FEATURES + model.feature_count[point]] = feature
    model.feature_count[point] += model.feature_count[point] < MOST_FEATURES - 1


@kernel
def _describe(model: PatternModel, state: Playout, blank: Policy, point: int) -> bool:
    """Note what a move is like wherever the last moves were. False if no playout would try it."""
    board, colour = state.board, state.board.to_play
    model.feature_count[point] = 0
    if board.colour[point] != EMPTY or state.odds[colour - 1].strength[point] == BARRED:
        return False
    found = self_atari_kind(board, point, state.local_replies.space)
    if found == FORBIDDEN:
        return False
    if found != SOUND:
        _note(model, point, SELF_ATARI + found)
    bits = contact(board, point, colour)
    if bits:
        _note(model, point, CONTACT + bits)
    diamond = seen_by(state.diamonds[point], colour)
    if blank.diamond[diamond_index(blank, diamond)] != CLOSED:
        _note(model, point, model.diamond_feature[diamond])
        _note(model, point, model.inner_feature[blank.inner_number[diamond >> FAR_BITS]])
    kinds = state.local_replies.kinds[point]
    while kinds:
        _note(model, point, LOCAL_REPLY + lowest_bit(kinds))
        kinds &= kinds - 1
    return True


@kernel
def _list_candidates(model: PatternModel, state: Playout, blank: Policy) -> None:
    find_local_replies(state.board, state.local_replies, state.last)
    model.candidates = 0
    for row in range(state.board.width):
        for point in range(point_at(row, 0), point_at(row, state.board.width)):
            if _describe(model, state, blank, point):
                model.points[model.candidates] = point
                model.candidates += 1
    for spot in range(SPOTS):
        point = state.last - STEPS[spot]
        if state.last != PASS and state.board.colour[point] == EMPTY:
            _note(model, point, DISTANCE + spot // SPOTS_AT_ONE_DISTANCE)
            diamond = seen_by(state.diamonds[point], state.board.to_play)
            _note(model, point, model.reply_feature[reply_index(blank, diamond, spot)])
        point = state.before_last - STEPS[spot]
        if state.before_last != PASS and state.board.colour[point] == EMPTY:
            _note(model, point, FOLLOW_UP + spot // SPOTS_AT_ONE_DISTANCE)


@kernel(inline=True)
def _slots(model: PatternModel, candidate: int) -> tuple[int, int]:
    """Where a candidate's features begin and end in `model.features`."""
    point = model.points[candidate]
    return point * MOST_FEATURES, point * MOST_FEATURES + model.feature_count[point]


@kernel(fastmath=True)
def _adagrad_step(model: PatternModel, played: int) -> None:
    total, best, chosen = 0.0, 0, -1
    for candidate in range(model.candidates):
        strength = 0.0
        for slot in range(*_slots(model, candidate)):
            strength += model.strength[model.features[slot]]
        model.odds[candidate] = math.exp(strength)
        total += model.odds[candidate]
        best = candidate if model.odds[candidate] > model.odds[best] else best
        chosen = candidate if model.points[candidate] == played else chosen
    if chosen < 0:
        return
    model.moves += 1
    model.predicted += best == chosen
    for candidate in range(model.candidates):
        surprise = (candidate == chosen) - model.odds[candidate] / total
        for slot in range(*_slots(model, candidate)):
            model.gradient[model.features[slot]] += surprise
    for candidate in range(model.candidates):
        for slot in range(*_slots(model, candidate)):
            feature = model.features[slot]
            slope, model.gradient[feature] = model.gradient[feature], 0
            model.evidence[feature] += slope * slope
            step = LEARNING_RATE / math.sqrt(FIRST_EVIDENCE + model.evidence[feature])
            model.strength[feature] += step * slope


@entry_point
def replays(state: Playout, blank: Policy, start: Board, moves: Int16s) -> bool:
    """Whether all the moves, which alternate from the side to move, are legal."""
    begin(state, blank, start, PASS, PASS)
    for index in range(min(len(moves), MOST_MOVES)):
        if moves[index] != PASS and not is_legal(state.board, moves[index], state.board.to_play):
            return False
        advance(state, blank, moves[index])
    return True


@entry_point
def learn_game(
    model: PatternModel, state: Playout, blank: Policy, start: Board, moves: Int16s
) -> None:
    """Learn from a game that `replays`. Playouts are mostly endgame, so late moves count most."""
    begin(state, blank, start, PASS, PASS)
    for index in range(min(len(moves), MOST_MOVES)):
        if moves[index] != PASS and roll_fraction(state.dice) * start.width**2 < 2 * index + 1:
            _list_candidates(model, state, blank)
            _adagrad_step(model, moves[index])
        advance(state, blank, moves[index])
