"""When a fight is over, and when a move is forced. All else is left to the network.

A function that may end the fight leaves the node and returns its result, or returns UNKNOWN.
"""

from goterm.engine.board.board import Board, earlier_move, liberties, string_size, touches
from goterm.engine.board.points import EMPTY, NEIGHBOURS, NO_POINT, PASS, opponent
from goterm.engine.board.strings import first_liberty
from goterm.engine.playout.ladders import LADDER_PLIES, atari_captures
from goterm.engine.playout.liberties import liberties_after, two_liberties
from goterm.engine.tactics.choices import Choices, add_choice, add_forced
from goterm.engine.tactics.eye_regions import has_two_eyes
from goterm.engine.tactics.fight import CONNECTION, LADDER, LONGEST_WAY, Fight
from goterm.engine.tactics.ko import REFUSED, rights_after
from goterm.engine.tactics.node_log import NodeLog, leave
from goterm.engine.tactics.outcome import BAD_KO, LOSS, UNKNOWN, WIN
from goterm.engine.tactics.reasons import Why
from goterm.jit.kernel import kernel

SAFE_LIBERTIES = 5


@kernel(inline=True)
def result_for(board: Board, winner: int) -> int:
    """The result for the side to move, given who has won."""
    return WIN if board.to_play == winner else LOSS


@kernel
def _capturing_move(board: Board, stone: int) -> int:
    """The move that takes the string or starts a ladder that does, with no ko. Else NO_POINT."""
    if liberties(board, stone) > 2:
        return NO_POINT
    attacker, is_single = opponent(board.colour[stone]), string_size(board, stone) == 1
    if liberties(board, stone) == 1:
        point = first_liberty(board, stone)
        comes_back = is_single and liberties_after(board, point, attacker, 2) < 2
        return NO_POINT if comes_back else point
    atari, escape = two_liberties(board, stone)
    for _ in range(2):
        comes_back = is_single and liberties_after(board, escape, attacker, 1) == 0
        is_clean = atari != board.ko and not comes_back
        if is_clean and atari_captures(board, stone, atari, escape, LADDER_PLIES):
            return atari
        atari, escape = escape, atari
    return NO_POINT


@kernel
def _plain_capture(board: Board, stone: int) -> int:
    """As `_capturing_move`. The ladder reader misses a counter-atari, so where a neighbour is
    short of liberties the ladder is left to the search."""
    enemy = opponent(board.colour[stone])
    for _ in range(string_size(board, stone) if liberties(board, stone) == 2 else 0):
        for step in NEIGHBOURS:
            if board.colour[stone + step] == enemy and liberties(board, stone + step) <= 2:
                return NO_POINT
        stone = board.next_stone[stone]
    return _capturing_move(board, stone)


@kernel
def _judge_taken(board: Board, log: NodeLog, stone: int, rights: int) -> int:
    """One stone may come back, in a ko or a snapback."""
    if board.ko == stone and rights_after(board, rights, stone) != REFUSED:
        return leave(log, BAD_KO, Why.TAKEN_IN_KO, NO_POINT)
    taker = earlier_move(board, 0)
    if board.ko == NO_POINT and board.captured_count == 1 and liberties(board, taker) == 1:
        return UNKNOWN
    return leave(log, LOSS, Why.CAPTURED, NO_POINT)


@kernel
def _way_out(board: Board, stone: int) -> int:
    """A liberty where the string would extend to safety, or NO_POINT."""
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            point = stone + step
            if board.colour[point] == EMPTY and point != board.ko:
                room = liberties_after(board, point, board.to_play, SAFE_LIBERTIES)
                if room >= SAFE_LIBERTIES:
                    return point
        stone = board.next_stone[stone]
    return NO_POINT


@kernel
def _judge_capture(fight: Fight, board: Board, log: NodeLog, is_root: bool) -> int:
    count, defending = liberties(board, fight.first), board.to_play == fight.holder
    if count >= SAFE_LIBERTIES:
        return leave(log, result_for(board, fight.holder), Why.MANY_LIBERTIES, NO_POINT)
    if fight.goal == LADDER:
        if count + defending > 2:
            return leave(log, result_for(board, fight.holder), Why.OUT_OF_LADDER, NO_POINT)
    elif defending and not is_root:
        way_out = _way_out(board, fight.first)
        if way_out != NO_POINT:
            return leave(log, WIN, Why.RUNS, way_out)
    elif count == 2 and not is_root:
        atari = _plain_capture(board, fight.first)
        if atari != NO_POINT:
            return leave(log, WIN, Why.LADDER, atari)
    return UNKNOWN


@kernel
def _joints(board: Board, first: int, second: int) -> tuple[int, int, int]:
    """Two points that touch both strings, with NO_POINT for each that is lacking, and the
    liberties, up to four, of the string that a stone on the first of them would make."""
    if string_size(board, first) > string_size(board, second):
        first, second = second, first
    joint = other = NO_POINT
    for _ in range(string_size(board, first)):
        for step in NEIGHBOURS:
            point = first + step
            is_new = board.colour[point] == EMPTY and point != joint and point != board.ko
            if is_new and touches(board, point, board.head[second]):
                joint, other = point, joint
        first = board.next_stone[first]
    room = 0 if joint == NO_POINT else liberties_after(board, joint, board.colour[first], 4)
    return joint, other, room


@kernel(inline=True)
def _is_out_of_atari(fight: Fight, board: Board) -> bool:
    return min(liberties(board, fight.first), liberties(board, fight.second)) > 1


@kernel
def _take_cutter(board: Board, first: int, second: int) -> int:
    """A move that captures a string that touches both, at once or in a ladder. Else NO_POINT."""
    cutter = opponent(board.colour[first])
    for _ in range(string_size(board, first)):
        for step in NEIGHBOURS:
            stone = first + step
            if board.colour[stone] != cutter or liberties(board, stone) > 2:
                continue
            cuts = False
            for _ in range(string_size(board, stone)):
                cuts |= touches(board, stone, board.head[second])
                stone = board.next_stone[stone]
            move = _plain_capture(board, stone) if cuts else NO_POINT
            if move != NO_POINT:
                return move
        first = board.next_stone[first]
    return NO_POINT


@kernel
def _judge_connection(fight: Fight, board: Board, log: NodeLog, is_root: bool) -> int:
    first, second, cutting = fight.first, fight.second, board.to_play == fight.holder
    if board.head[first] == board.head[second]:
        if cutting and not is_root and _capturing_move(board, first) != NO_POINT:
            return leave(log, WIN, Why.JOINED_IN_VAIN, NO_POINT)
        return leave(log, -result_for(board, fight.holder), Why.JOINED, NO_POINT)
    if is_root:
        return UNKNOWN
    joint, other, room = _joints(board, first, second)
    if not cutting and room > 2:
        return leave(log, WIN, Why.CAN_JOIN, joint)
    if _is_out_of_atari(fight, board):
        if other != NO_POINT and room > 3:
            return leave(log, LOSS, Why.TWO_WAYS, NO_POINT)
        move = NO_POINT if cutting else _take_cutter(board, first, second)
        if move != NO_POINT:
            return leave(log, WIN, Why.TAKES_CUTTER, move)
    return UNKNOWN


@kernel
def judge(fight: Fight, board: Board, log: NodeLog, rights: int, is_root: bool) -> int:
    """What a look at the two strings settles. At the root, a move that wins is left to be read."""
    if board.colour[fight.first] != fight.first_colour:
        return _judge_taken(board, log, fight.first, rights)
    if board.colour[fight.second] != fight.second_colour:
        return _judge_taken(board, log, fight.second, rights)
    if fight.goal == CONNECTION:
        return _judge_connection(fight, board, log, is_root)
    return _judge_capture(fight, board, log, is_root)


@kernel
def judge_survey(fight: Fight, board: Board, log: NodeLog) -> int:
    """What is settled by the ways or the eyes that `survey` has just found."""
    if fight.goal == CONNECTION:
        if fight.length > LONGEST_WAY:
            return leave(log, result_for(board, fight.holder), Why.FAR_APART, NO_POINT)
    elif has_two_eyes(fight.eyes, board):
        return leave(log, result_for(board, fight.holder), Why.TWO_EYES, NO_POINT)
    return UNKNOWN


@kernel
def _add_rescues(choices: Choices, board: Board, stone: int) -> None:
    """The moves that get a string out of atari, or else a pass."""
    enemy = opponent(board.to_play)
    for _ in range(string_size(board, stone)):
        for step in NEIGHBOURS:
            if board.colour[stone + step] == enemy and liberties(board, stone + step) == 1:
                add_forced(choices, board, first_liberty(board, stone + step), Why.CAPTURES)
        stone = board.next_stone[stone]
    add_forced(choices, board, first_liberty(board, stone), Why.EXTENDS)
    if not choices.count:
        add_choice(choices, PASS, 0, Why.WAITS)


@kernel
def list_forced(fight: Fight, board: Board, choices: Choices) -> bool:
    """List the moves and return True, if no others can matter. The list may be empty."""
    is_ladder = fight.goal == LADDER
    choices.count = choices.doubt = choices.their_doubt = 0
    for stone in (fight.first, fight.second):
        if board.colour[stone] == EMPTY:
            add_forced(choices, board, stone, Why.RETAKES)
            return True
    for stone in (fight.first, fight.second):
        in_atari = board.colour[stone] != board.to_play and liberties(board, stone) == 1
        if in_atari and (is_ladder or _capturing_move(board, stone) != NO_POINT):
            add_forced(choices, board, first_liberty(board, stone), Why.CAPTURES)
            return True
    for stone in (fight.first, fight.second):
        # A single stone may let itself be taken, and prepare a snapback or a ko.
        in_atari = board.colour[stone] == board.to_play and liberties(board, stone) == 1
        if in_atari and (is_ladder or string_size(board, stone) > 1):
            _add_rescues(choices, board, stone)
            return True
    if is_ladder:
        for point in two_liberties(board, fight.first):
            add_forced(choices, board, point, Why.TAKES_LIBERTY)
        return True
    if fight.goal == CONNECTION and board.to_play == fight.holder:
        joint, _, room = _joints(board, fight.first, fight.second)
        if room > 3 and _is_out_of_atari(fight, board):
            add_forced(choices, board, joint, Why.ON_PATH)
            return True
    return False
