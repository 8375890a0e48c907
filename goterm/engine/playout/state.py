"""A playout's board, with the diamonds and odds that follow it move by move."""

from typing import Annotated

from goterm.engine.board.board import Board, copy_board, liberties, new_stamp, play, string_size
from goterm.engine.board.points import (
    EMPTY,
    MAX_AREA,
    NEIGHBOURS,
    NO_POINT,
    PASS,
    POINTS,
    point_at,
)
from goterm.engine.board.strings import find_liberties
from goterm.engine.playout.diamond import (
    SPOTS,
    STEP_TO,
    STEPS,
    empty_spots,
    read_diamonds,
    toggle_stone,
)
from goterm.engine.playout.features import CAPTURES, CLOSED, SAVES, Policy, diamond_index
from goterm.engine.playout.local_replies import LocalReplies
from goterm.engine.playout.odds import AVERAGE, BARRED, Odds, clear_odds, set_strength, within_range
from goterm.engine.playout.self_atari import contacts
from goterm.jit.dice import Dice
from goterm.jit.intrinsics import lowest_bit, prefetch
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8s, Int16s, Int32s, Int64s, Record

# A protected string gets this many liberties that are not on the board, so none can take them all.
PHANTOM_LIBERTIES = 2 * MAX_AREA


class Playout(Record):
    """One thread's state. The caller seeds the dice, and may set the next two fields."""

    dice: Dice
    protected: Annotated[Int8s, POINTS]  # the colour of each stone that may not be captured
    damping: Annotated[Int16s, POINTS]  # strength taken from moves that answer nothing
    board: Board  # its history holds the moves of the last playout
    owner: Annotated[Int8s, POINTS]  # at the end of it: 1 for Black, -1 for White, else 0
    diamonds: Annotated[Int32s, POINTS]
    odds: Annotated[Array[Odds], 2]  # Black's, then White's
    local_replies: LocalReplies
    last: int
    before_last: int
    short: Annotated[Int16s, 2]  # scratch
    # The points that the last two moves make likelier, and by how much.
    local_count: int
    local: Annotated[Int16s, MAX_AREA + 1]
    local_weight: Annotated[Int64s, MAX_AREA]
    bonus: Annotated[Int16s, POINTS]


@kernel(inline=True)
def _strength(policy: Policy, shape: int, bits: int, damping: int) -> int:
    is_open = shape != CLOSED
    strength = AVERAGE + shape * is_open + policy.contact[bits] - damping
    return within_range(strength) * (is_open | (bits & (SAVES | CAPTURES) != 0))


@kernel
def weigh(state: Playout, policy: Policy, point: int) -> None:
    """Work out both players' odds of the empty `point`."""
    index, damping = diamond_index(policy, state.diamonds[point]), state.damping[point]
    black_bits, white_bits = contacts(state.board, point)
    black = _strength(policy, policy.diamond[index], black_bits, damping)
    white = _strength(policy, policy.diamond[index + 1], white_bits, damping)
    set_strength(state.odds[0], point, black, False)
    set_strength(state.odds[1], point, white, False)


@kernel(inline=True)
def _protect(board: Board, stone: int) -> None:
    if liberties(board, stone) < MAX_AREA:
        board.liberty_count[board.head[stone]] += PHANTOM_LIBERTIES


@kernel
def begin(state: Playout, policy: Policy, start: Board, last: int, before_last: int) -> None:
    """Take over the position on `start`, which the moves `before_last` and `last` led to."""
    board = state.board
    copy_board(start, board)
    read_diamonds(board, state.diamonds)
    clear_odds(state.odds[0])
    clear_odds(state.odds[1])
    state.last, state.before_last = max(last, PASS), max(before_last, PASS)
    first, end = point_at(0, 0), point_at(board.width - 1, board.width)
    for point in range(first, end):
        if state.protected[point] and state.protected[point] == board.colour[point]:
            _protect(board, point)
    for point in range(first, end):
        if board.colour[point] == EMPTY:
            weigh(state, policy, point)


@kernel
def _weigh_spots(state: Playout, policy: Policy, point: int, spots: int) -> None:
    while spots:
        weigh(state, policy, point + STEP_TO[lowest_bit(spots) >> 1])
        spots &= spots - 1


@kernel
def _weigh_round_captures(state: Playout, policy: Policy) -> None:
    board = state.board
    stamp = new_stamp(board)
    for index in range(board.captured_count):
        point, spots = board.captured[index], 0
        for spot in range(SPOTS):
            spots |= (board.mark[point + STEPS[spot]] != stamp) << 2 * spot
            board.mark[point + STEPS[spot]] = stamp
        _weigh_spots(state, policy, point, spots & empty_spots(state.diamonds[point]))
    weigh(state, policy, board.captured[0])  # any other is in a neighbour's diamond


@kernel
def _weigh_last_liberties(state: Playout, policy: Policy, stone: int) -> None:
    for index in range(find_liberties(state.board, stone, state.short)):
        weigh(state, policy, state.short[index])


@kernel(inline=True)
def _is_short(board: Board, stone: int) -> bool:
    """Whether a string's liberties have contact bits, and may lie outside the move's diamond."""
    return (liberties(board, stone) <= 2) & (string_size(board, stone) > 1)


@kernel
def advance(state: Playout, policy: Policy, point: int) -> None:
    """Play PASS or a legal move for the side to move."""
    board, colour, ko = state.board, state.board.to_play, state.board.ko
    state.before_last, state.last = state.last, point
    protected = False
    if point != PASS:
        toggle_stone(state.diamonds, point, colour)
        for spot in range(SPOTS):  # their strengths arrive from memory while the stone is played
            prefetch(policy.diamond, diamond_index(policy, state.diamonds[point + STEPS[spot]]))
        for step in NEIGHBOURS:
            is_friend = board.colour[point + step] == colour
            protected |= is_friend & (liberties(board, point + step) >= MAX_AREA)
    play(board, point, colour)
    if point != PASS:
        if protected:
            _protect(board, point)
        for index in range(board.captured_count):
            toggle_stone(state.diamonds, board.captured[index], board.to_play)
        set_strength(state.odds[0], point, BARRED, False)
        set_strength(state.odds[1], point, BARRED, False)
        _weigh_spots(state, policy, point, empty_spots(state.diamonds[point]))
        if board.captured_count:
            _weigh_round_captures(state, policy)
        if _is_short(board, point):
            _weigh_last_liberties(state, policy, point)
        for step in NEIGHBOURS:
            if (board.colour[point + step] == board.to_play) & _is_short(board, point + step):
                _weigh_last_liberties(state, policy, point + step)
    if ko != NO_POINT and board.colour[ko] == EMPTY:
        weigh(state, policy, ko)
