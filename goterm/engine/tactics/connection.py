"""Connecting and cutting two strings, as one search.

The strings are connected once they are one, or have two ways to become so. The connector has to
get there before its depth runs out. Moves come from the short ways between the strings, which
distance.py finds.
"""

from typing import Annotated

from goterm.engine.board.board import Board, liberties, string_size, touches
from goterm.engine.board.points import EMPTY, NEIGHBOURS, NO_POINT, PASS, opponent
from goterm.engine.board.strings import find_adjacent_enemies
from goterm.engine.tactics.alpha_beta import (
    ReadingFrame,
    ReadingStack,
    conclude,
    new_question,
    offer,
    open_node,
    open_root,
    play_next,
    result_for,
    succeed,
    take_back,
    zone_of,
)
from goterm.engine.tactics.capture import LADDER, CaptureReader, quick_result
from goterm.engine.tactics.distance import (
    FAR,
    DistanceMap,
    distance_to,
    measure_distances,
    moves_to_cross,
)
from goterm.engine.tactics.liberty_moves import involve, offer_liberty_moves, offer_round
from goterm.engine.tactics.move_ordering import liberties_after, rate_by_shape
from goterm.engine.tactics.node_log import NodeLog, enter, leave
from goterm.engine.tactics.outcome import LOSS, UNKNOWN, WIN
from goterm.engine.tactics.reasons import Why
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Int16s, Record

# A diagonal is read at depth 0, a tiger's mouth or a capture in a ladder at 1, and a jump at 2 to
# 5. The two tables are indexed by the length of the shortest way between the strings.
STEP_COST = (0, 0, 0, 1, 1, 2, 2)  # the depth that the connector spends on a move along it
LEAST_DEPTH = (0, 0, 0, 1, 2, 4, 6)  # a connector with less depth left cannot get across
LONGEST_WAY = len(STEP_COST) - 1
DETOUR = 2  # how much longer than the shortest a way may be, and still suggest moves
CAPTURE_DEPTH = 3  # the most for reading the capture of a cutting stone
REFUND = 1
QUICK_NODES = 300  # `is_connected` reads at most this many nodes, times its depth plus one

# The merits of a move on a short way.
ON_WAY_MERIT = 20
OFF_CENTRE_MERIT = 5  # taken off for each step from the middle of the way
JOINT_MERIT = 100  # for a point that touches both strings


class ConnectionReader(Record):
    """All that connection reading needs besides a board. One thread at a time may use it."""

    first: int
    second: int
    joint: int  # the one point where the cutter has to play at this node, or NO_POINT
    beside_first: Annotated[Int16s, 16]
    beside_second: Annotated[Int16s, 16]
    from_first: DistanceMap
    from_second: DistanceMap
    stack: ReadingStack
    tactics: CaptureReader  # free for other uses between questions
    log: NodeLog  # used by `is_connected`, which leaves its move in `log.move`


@kernel
def _common_liberties(board: Board, first: int, second: int) -> tuple[int, int]:
    """Two points that touch both strings, with NO_POINT for each that is lacking."""
    if string_size(board, first) > string_size(board, second):
        first, second = second, first
    found = NO_POINT
    for _ in range(string_size(board, first)):
        for step in NEIGHBOURS:
            point = first + step
            if board.colour[point] == EMPTY and touches(board, point, board.head[second]):
                if found != NO_POINT and found != point:
                    return found, point
                found = point
        first = board.next_stone[first]
    return found, NO_POINT


@kernel
def _judge(links: ConnectionReader, board: Board, log: NodeLog, ply: int) -> int:
    """Leave the node if a look at the strings settles it. Otherwise UNKNOWN."""
    first, second, cutter = links.first, links.second, links.stack.holder
    connector = opponent(cutter)
    links.joint = NO_POINT
    if board.colour[first] != connector or board.colour[second] != connector:
        return leave(log, result_for(board, cutter), Why.CAPTURED, NO_POINT)
    if board.head[first] == board.head[second]:
        if ply and liberties(board, first) <= 2:
            result = quick_result(links.tactics, board, first, board.to_play, LADDER, 1)
            if result == result_for(board, cutter):
                return leave(log, result, Why.JOINED_IN_VAIN, NO_POINT)
        return leave(log, result_for(board, connector), Why.JOINED, NO_POINT)
    joint, other = _common_liberties(board, first, second)
    if not ply or joint == NO_POINT or joint == board.ko:
        return UNKNOWN
    links.stack.frames[ply].zone = zone_of(joint)
    room = liberties_after(board, joint, connector)
    if board.to_play == connector and room > 2:
        return leave(log, WIN, Why.CAN_JOIN, joint)
    if room > 3 and min(liberties(board, first), liberties(board, second)) > 1:
        if other != NO_POINT:
            links.stack.frames[ply].zone |= zone_of(other)
            return leave(log, LOSS, Why.TWO_WAYS, NO_POINT)
        links.joint = joint
    return UNKNOWN


@kernel
def _takes_cutter(links: ConnectionReader, board: Board, frame: ReadingFrame) -> bool:
    """Whether the connector can capture a string that touches both, and keep both its own."""
    first, second = links.first, links.second
    depth, defence = min(frame.depth // 2, CAPTURE_DEPTH), frame.their_depth + 1
    if min(liberties(board, first), liberties(board, second)) < 2:
        return False
    count = find_adjacent_enemies(board, first, links.beside_first)
    for index in range(find_adjacent_enemies(board, second, links.beside_second)):
        cutter = links.beside_second[index]
        touches_both = False
        for other in range(count):
            touches_both |= links.beside_first[other] == cutter
        weak = liberties(board, cutter) <= 2 + (depth > 1)
        if touches_both and weak:
            result = quick_result(links.tactics, board, cutter, board.to_play, depth, defence)
            if result == WIN:
                return True
    return False


@kernel
def _offer_moves(links: ConnectionReader, frame: ReadingFrame, board: Board, length: int) -> None:
    cutting = board.to_play == links.stack.holder
    connector = board.colour[links.first]
    base = 0 if cutting else STEP_COST[length]
    for index in range(links.from_second.count):
        point = links.from_second.points[index]
        way = distance_to(links.from_first, point) + distance_to(links.from_second, point)
        detour = way - moves_to_cross(board, point, connector) - length
        if detour > DETOUR or not links.from_first.nearness[point]:
            continue
        cost = base + detour
        if board.colour[point] == EMPTY:
            offer(frame, board, point, cost, Why.ON_PATH)
            offer_round(frame, board, point, cost + 1)
        elif board.colour[point] != connector:
            involve(frame, board, point, cost + (liberties(board, point) > 2))
        elif liberties(board, point) <= 3:
            count = liberties(board, point)
            involve(frame, board, point, cost + count - 1 if count > 1 else detour)
    offer_liberty_moves(frame, board)
    if cutting or board.ko != NO_POINT:
        offer(frame, board, PASS, 0 if cutting else base + 2, Why.WAITS)


@kernel
def _rate(links: ConnectionReader, frame: ReadingFrame, board: Board, length: int) -> None:
    """Favour the middle of the gap, and points where ways meet."""
    rate_by_shape(frame, board)
    for index in range(frame.offers):
        point = frame.point[index]
        there, back = distance_to(links.from_first, point), distance_to(links.from_second, point)
        if there + back - 1 <= length + 1:
            frame.merit[index] += ON_WAY_MERIT - OFF_CENTRE_MERIT * abs(there - back)
            frame.merit[index] += JOINT_MERIT * (there + back == 2)


@kernel
def _offer_ways(links: ConnectionReader, frame: ReadingFrame, board: Board) -> bool:
    """Offer the moves of the short ways, or return False if the depth left is too little."""
    longest = LONGEST_WAY
    depth = frame.their_depth if board.to_play == links.stack.holder else frame.depth
    while LEAST_DEPTH[longest] > depth:
        longest -= 1
    spare = min(DETOUR, frame.depth)
    length = measure_distances(
        links.from_first, board, links.first, links.second, longest + spare, spare
    )
    if length > longest:
        return False
    measure_distances(links.from_second, board, links.second, links.first, length + spare, FAR)
    _offer_moves(links, frame, board, length)
    _rate(links, frame, board, length)
    return True


@kernel
def _read(links: ConnectionReader, board: Board, log: NodeLog, ply: int) -> int:
    enter(log, board)
    stack, frame = links.stack, links.stack.frames[ply]
    result = _judge(links, board, log, ply) or open_node(stack, board, log, ply)
    if result != UNKNOWN:
        return result
    if board.to_play != stack.holder and _takes_cutter(links, board, frame):
        frame.zone = links.tactics.stack.frames[0].zone
        return succeed(stack, log, ply, Why.TAKES_CUTTER, links.tactics.log.move)
    if links.joint != NO_POINT:
        offer(frame, board, links.joint, 0, Why.ON_PATH)
    elif not _offer_ways(links, frame, board):
        return leave(log, result_for(board, stack.holder), Why.FAR_APART, NO_POINT)
    while play_next(stack, board, log, ply):
        take_back(stack, board, log, ply, _read(links, board, log, ply + 1))
    return conclude(stack, board, log, ply)


@entry_point
def start_connection(links: ConnectionReader, board: Board, first: int, second: int) -> None:
    """Begin a question about two strings of one colour."""
    links.first, links.second = first, second
    new_question(links.stack, opponent(board.colour[first]), REFUND, NO_POINT)


@entry_point
def read_connection(
    links: ConnectionReader, board: Board, log: NodeLog, depth: int, cutting: int
) -> int:
    """One pass at what `start_connection` asked. The result is for the side to move."""
    open_root(links.stack, board, depth, cutting)
    return _read(links, board, log, 0)


@entry_point
def is_connected(
    links: ConnectionReader, board: Board, first: int, second: int, to_play: int, depth: int
) -> bool:
    """Whether two strings of one colour connect without a ko, if `to_play` moves first.

    The move is left in `links.log.move`, and the board as it was. When reading would take long,
    the last answer found stands, and at first they count as cut.
    """
    turn, ko, log = board.to_play, board.ko, links.log
    if to_play != turn:
        board.to_play, board.ko = to_play, NO_POINT
    start_connection(links, board, first, second)
    log.limit = log.nodes + QUICK_NODES * (depth + 1)
    connected = WIN if to_play == board.colour[first] else LOSS
    joining, cutting, answer = 0, 1, False
    while joining <= depth and cutting <= 1 + depth // 2:  # as in deepening.py
        result = read_connection(links, board, log, joining, cutting)
        if result == UNKNOWN:
            break
        answer = result == connected
        joining, cutting = joining + (not answer), cutting + answer
    board.to_play, board.ko = turn, ko
    return answer
