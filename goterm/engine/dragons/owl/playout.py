"""Playouts that stay in the arena, and end as soon as the dragon's fate is plain.

They draw from the learned policy, but first repeat any reply that won an earlier playout (Baier and
Drake's last good reply with forgetting, 2010), which is how they pick up the local tactics.
"""

from goterm.engine.board.board import Board, copy_board, earlier_move, liberties, touches
from goterm.engine.board.points import BLACK, EMPTY, NEIGHBOURS, PASS, POINTS, opponent
from goterm.engine.board.strings import first_liberty, is_eye
from goterm.engine.dragons.owl.arena import Arena
from goterm.engine.dragons.owl.state import REPLY_SLOTS, Fate, Owl
from goterm.engine.playout.diamond import read_diamonds
from goterm.engine.playout.features import FORBIDDEN, Policy
from goterm.engine.playout.odds import BARRED, clear_odds, set_strength
from goterm.engine.playout.playout import next_move
from goterm.engine.playout.self_atari import self_atari_kind
from goterm.engine.playout.state import advance, weigh
from goterm.jit.kernel import kernel

MOVES_PER_POINT = 3


@kernel(inline=True)
def _is_open(arena: Arena, point: int, colour: int) -> bool:
    return arena.open_to[point] & colour != 0


@kernel(inline=True)
def _note_anchor(owl: Owl, board: Board, stone: int) -> None:
    """A defender's stone with a liberty that the attacker may not fill has got out."""
    for step in NEIGHBOURS:
        beyond = stone + step
        if board.colour[beyond] == EMPTY and not _is_open(
            owl.arena, beyond, opponent(owl.arena.defender)
        ):
            owl.anchors[owl.anchor_count] = stone
            owl.anchor_count = min(owl.anchor_count + 1, len(owl.anchors) - 1)
            return


@kernel
def begin_playout(owl: Owl, policy: Policy) -> None:
    state, arena = owl.playout, owl.arena
    copy_board(owl.board, state.board)
    read_diamonds(state.board, state.diamonds)
    clear_odds(state.odds[0])
    clear_odds(state.odds[1])
    state.last, state.before_last = earlier_move(owl.board, 0), earlier_move(owl.board, 1)
    for index in range(arena.point_count):
        if state.board.colour[arena.points[index]] == EMPTY:
            weigh(state, policy, arena.points[index])
    owl.anchor_count = 0
    for point in range(POINTS):
        if state.board.colour[point] == arena.defender:
            _note_anchor(owl, state.board, point)


@kernel(inline=True)
def _is_walled_in(board: Board, point: int, colour: int) -> bool:
    closed = board.colour[point] == EMPTY
    for step in NEIGHBOURS:
        closed &= board.colour[point + step] & colour != 0  # the edge has both colours' bits
    return closed


@kernel
def _has_two_eyes(arena: Arena, board: Board) -> bool:
    """Whether the target has two one-point eyes, and every string round one touches the other."""
    first, head = PASS, board.head[arena.target]
    for index in range(arena.point_count):
        eye = arena.points[index]
        if _is_walled_in(board, eye, arena.defender) and touches(board, eye, head):
            shared = first != PASS
            for step in NEIGHBOURS:
                for here, there in ((eye + 0, first), (first, eye + 0)):
                    if shared and board.colour[here + step] == arena.defender:
                        shared = touches(board, there, board.head[here + step])
            if shared:
                return True
            if first == PASS or is_eye(board, eye, arena.defender):
                first = eye
    return False


@kernel(inline=True)
def _closes_an_eye(board: Board, stone: int) -> bool:
    closes = False
    for step in NEIGHBOURS:
        closes |= _is_walled_in(board, stone + step, board.colour[stone])
    return closes


@kernel
def settled_fate(arena: Arena, board: Board, count_eyes: bool) -> int:
    """CAPTURED, CONNECTED, EYES, or 0."""
    if board.colour[arena.target] != arena.defender:
        return Fate.CAPTURED.value
    for index in range(arena.haven_count):
        haven = arena.havens[index]
        if board.colour[haven] == arena.defender and board.head[haven] == board.head[arena.target]:
            return Fate.CONNECTED.value
    return Fate.EYES.value if count_eyes and _has_two_eyes(arena, board) else 0


@kernel
def _fate_now(owl: Owl, board: Board, count_eyes: bool) -> int:
    fate, head = settled_fate(owl.arena, board, count_eyes), board.head[owl.arena.target]
    for index in range(0 if fate else owl.anchor_count):
        anchor = owl.anchors[index]
        if board.head[anchor] == head and board.colour[anchor] == owl.arena.defender:
            return Fate.ESCAPED.value
    return fate


@kernel
def _fate_of_survivor(arena: Arena, board: Board) -> int:
    for index in range(arena.point_count):
        point = arena.points[index]
        if board.colour[point] == EMPTY and touches(board, point, board.head[arena.target]):
            for step in NEIGHBOURS:
                if board.colour[point + step] == opponent(arena.defender):
                    return Fate.SEKI.value
    return Fate.EYES.value


@kernel(inline=True)
def _reply_slot(colour: int, last: int, before_last: int) -> int:
    return ((before_last * 797 + last) * 2 + colour - BLACK) % REPLY_SLOTS


@kernel
def _choose(owl: Owl, policy: Policy) -> int:
    state, arena = owl.playout, owl.arena
    board, colour = state.board, state.board.to_play
    odds = state.odds[colour - 1]
    if colour != arena.defender and liberties(board, arena.target) == 1:
        capture = first_liberty(board, arena.target)
        if capture != board.ko:
            return capture
    for before_last in (state.before_last, POINTS):
        reply = owl.replies[_reply_slot(colour, state.last, before_last)]
        playable = odds.strength[reply] != BARRED and _is_open(arena, reply, colour)
        if playable and self_atari_kind(board, reply, state.local_replies.space) != FORBIDDEN:
            return reply
    while True:
        point = next_move(state, policy)
        if point == PASS or _is_open(arena, point, colour):
            return point
        set_strength(odds, point, BARRED, False)


@kernel
def _learn_replies(owl: Owl, winner: int) -> None:
    board = owl.playout.board
    last, before_last = earlier_move(owl.board, 0), earlier_move(owl.board, 1)
    for ply in range(board.depth):
        move, colour = board.history[ply].point, board.history[ply].colour
        for context in (before_last, POINTS):
            slot = _reply_slot(colour, last, context)
            if colour == winner:
                owl.replies[slot] = move
            elif owl.replies[slot] == move:
                owl.replies[slot] = PASS
        last, before_last = move, last


@kernel
def finish_playout(owl: Owl, policy: Policy) -> int:
    """Play on from `begin_playout`, and return the dragon's fate."""
    board, arena = owl.playout.board, owl.arena
    fate, passes = _fate_now(owl, board, False), 0
    while not fate and passes < 2 and board.depth < MOVES_PER_POINT * arena.point_count:
        point, colour, banned = _choose(owl, policy), board.to_play, board.ko > PASS
        advance(owl.playout, policy, point)
        passes = passes + 1 if point == PASS and not banned else 0
        if point != PASS and colour == arena.defender:
            _note_anchor(owl, board, point)
            fate = _fate_now(owl, board, _closes_an_eye(board, point))
        elif board.colour[arena.target] != arena.defender:
            fate = Fate.CAPTURED.value
    fate = fate or _fate_of_survivor(arena, board)
    _learn_replies(owl, opponent(arena.defender) if fate == Fate.CAPTURED else arena.defender)
    return fate
