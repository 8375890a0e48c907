"""Reading a capturing race: can the hunter take the prey before it is taken itself?

Anything else is the prey's win, so a seki is a race that neither side wins as the hunter.
"""

from goterm.engine.board.board import Board, liberties
from goterm.engine.board.points import NO_POINT, PASS, opponent
from goterm.engine.tactics.eye_regions import EyeRegions, find_eye_regions, has_two_eyes
from goterm.engine.tactics.node_log import NodeLog, enter, leave
from goterm.engine.tactics.outcome import UNKNOWN
from goterm.engine.tactics.reasons import Why
from goterm.engine.tactics.rules import result_for
from goterm.engine.tactics.semeai.liberty_moves import offer_liberty_moves
from goterm.engine.tactics.semeai.moves import offer_race_moves
from goterm.engine.tactics.semeai.search import (
    ReadingStack,
    conclude,
    new_question,
    offer,
    open_node,
    open_root,
    play_next,
    take_back,
)
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Record

BREAKOUT_LIBERTIES = 6  # prey that has gained this many, and has more than the hunter, is out
EARLY_PASS_COST = 2  # while the prey still has outside liberties to fill


class RaceReader(Record):
    hunter: EyeRegions
    prey: EyeRegions
    breakout: int
    stack: ReadingStack


@kernel
def _judge(racing: RaceReader, board: Board, log: NodeLog) -> int:
    """Leave the node if a look at the strings settles it. Otherwise UNKNOWN."""
    hunter, prey, holder = racing.hunter.stone, racing.prey.stone, racing.stack.holder
    if board.colour[prey] != holder:
        return leave(log, -result_for(board, holder), Why.CAPTURED, NO_POINT)
    if board.colour[hunter] != opponent(holder):
        return leave(log, result_for(board, holder), Why.CAPTURED, NO_POINT)
    if liberties(board, prey) >= max(racing.breakout, liberties(board, hunter)):
        return leave(log, result_for(board, holder), Why.BROKE_OUT, NO_POINT)
    return UNKNOWN


@kernel
def _read(racing: RaceReader, board: Board, log: NodeLog, ply: int) -> int:
    enter(log, board)
    stack, frame = racing.stack, racing.stack.frames[ply]
    result = _judge(racing, board, log) or open_node(stack, board, log, ply)
    if result != UNKNOWN:
        return result
    find_eye_regions(racing.prey, board, racing.prey.stone, racing.hunter.stone)
    if has_two_eyes(racing.prey, board):
        return leave(log, result_for(board, stack.holder), Why.TWO_EYES, NO_POINT)
    find_eye_regions(racing.hunter, board, racing.hunter.stone, racing.prey.stone)
    if board.to_play == stack.holder:
        late = offer_race_moves(frame, board, racing.prey, racing.hunter)
    else:
        late = offer_race_moves(frame, board, racing.hunter, racing.prey)
    offer_liberty_moves(frame, board)
    if board.to_play == stack.holder or board.ko != NO_POINT:
        offer(frame, board, PASS, 0 if late else EARLY_PASS_COST, Why.WAITS)
    while play_next(stack, board, log, ply):
        take_back(stack, board, log, ply, _read(racing, board, log, ply + 1))
    return conclude(stack, board, log, ply)


@entry_point
def start_race(racing: RaceReader, board: Board, hunter: int, prey: int, first_move: int) -> None:
    """Begin a question about two strings of opposite colours."""
    racing.hunter.stone, racing.prey.stone = hunter, prey
    racing.breakout = liberties(board, prey) + BREAKOUT_LIBERTIES
    new_question(racing.stack, board.colour[prey], first_move)


@entry_point
def read_race(racing: RaceReader, board: Board, log: NodeLog, depth: int, defence: int) -> int:
    """One pass at the question that `start_race` began. The result is for the side to move."""
    open_root(racing.stack, board, depth, defence)
    return _read(racing, board, log, 0)
