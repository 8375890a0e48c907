"""A playout's board, with the diamonds and odds that follow it move by move."""

from typing import Annotated

from goterm.board.board import Board, copy_board, is_stone, liberties, play
from goterm.board.points import (
    BLACK,
    EMPTY,
    MAX_AREA,
    NEIGHBOURS,
    NO_POINT,
    PASS,
    POINTS,
    point_at,
)
from goterm.board.strings import find_liberties
from goterm.jit.dice import Dice
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int8s, Int16s, Int32s, Int64s, Record
from goterm.playout.diamond import SPOTS, STEPS, read_diamonds, swap_colours, toggle_stone
from goterm.playout.features import ATARIS, CAPTURES, CLOSED, EXTENDS, SAVES, Policy
from goterm.playout.flaws import contact
from goterm.playout.odds import AVERAGE, BARRED, Odds, clear_odds, set_strength, within_range
from goterm.playout.urges import Urges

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
    urges: Urges
    last: int
    before_last: int
    short: Annotated[Int16s, 2]  # scratch
    # The points that the last two moves make likelier, and by how much.
    local_count: int
    local: Annotated[Int16s, MAX_AREA + 1]
    local_weight: Annotated[Int64s, MAX_AREA]
    bonus: Annotated[Int16s, POINTS]


@kernel(inline=True)
def _strength(state: Playout, policy: Policy, point: int, diamond: int, bits: int) -> int:
    shape = policy.diamond[diamond]
    if shape == CLOSED:
        if not bits & (SAVES | CAPTURES):
            return BARRED
        shape = 0
    return within_range(AVERAGE + shape + policy.contact[bits] - state.damping[point])


@kernel
def weigh(state: Playout, policy: Policy, point: int) -> None:
    """Work out both players' odds of the empty `point`."""
    diamond, bits = state.diamonds[point], contact(state.board, point, BLACK)
    set_strength(state.odds[0], point, _strength(state, policy, point, diamond, bits), False)
    diamond = swap_colours(diamond)
    bits = (bits & (SAVES | EXTENDS)) * CAPTURES | (bits & (CAPTURES | ATARIS)) // CAPTURES
    set_strength(state.odds[1], point, _strength(state, policy, point, diamond, bits), False)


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


@kernel(inline=True)
def _weigh_round(state: Playout, policy: Policy, point: int) -> None:
    for spot in range(SPOTS):
        if state.board.colour[point + STEPS[spot]] == EMPTY:
            weigh(state, policy, point + STEPS[spot])


@kernel(inline=True)
def _weigh_liberties(state: Playout, policy: Policy, stone: int) -> None:
    """A string's last liberties change their contact bits, however far away they are."""
    if is_stone(state.board, stone) and liberties(state.board, stone) <= 2:
        for index in range(find_liberties(state.board, stone, state.short)):
            weigh(state, policy, state.short[index])


@kernel
def advance(state: Playout, policy: Policy, point: int) -> None:
    """Play PASS or a legal move for the side to move."""
    board, colour, ko = state.board, state.board.to_play, state.board.ko
    state.before_last, state.last = state.last, point
    protected = False
    for step in NEIGHBOURS:
        if point != PASS and board.colour[point + step] == colour:
            protected |= liberties(board, point + step) >= MAX_AREA
    play(board, point, colour)
    if point != PASS:
        if protected:
            _protect(board, point)
        toggle_stone(state.diamonds, point, colour)
        for index in range(board.captured_count):
            toggle_stone(state.diamonds, board.captured[index], board.to_play)
        set_strength(state.odds[0], point, BARRED, False)
        set_strength(state.odds[1], point, BARRED, False)
        _weigh_round(state, policy, point)
        for index in range(board.captured_count):
            weigh(state, policy, board.captured[index])
            _weigh_round(state, policy, board.captured[index])
        _weigh_liberties(state, policy, point)
        for step in NEIGHBOURS:
            if board.colour[point + step] != colour:
                _weigh_liberties(state, policy, point + step)
    if ko != NO_POINT and board.colour[ko] == EMPTY:
        weigh(state, policy, ko)
