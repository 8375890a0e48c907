"""Shallow readings for other kernels, which ask about many strings.

Each takes a `Reader` from `deepening.py`, leaves its move in `reader.move`, and leaves the board as
it was. When reading would take long, the network's first guess stands.

A `depth` is in whole bits: at 3, moves with a chance of one in eight are tried.
"""

from goterm.engine.board.board import Board
from goterm.engine.board.points import NO_POINT, opponent
from goterm.engine.tactics.alpha_beta import read_root
from goterm.engine.tactics.deepening import Reader, start_fight
from goterm.engine.tactics.fight import CAPTURE, CONNECTION
from goterm.engine.tactics.outcome import LOSS, UNKNOWN, WIN
from goterm.jit.kernel import entry_point, kernel

NODES = 60  # for each unit of depth, and one more


@kernel
def _result(
    reader: Reader, board: Board, goal: int, first: int, second: int, mover: int, depth: int
) -> int:
    """The result for `mover`, who moves first."""
    to_play, ko, log = board.to_play, board.ko, reader.log
    if mover != to_play:
        board.to_play, board.ko = mover, NO_POINT
    start_fight(reader, board, goal, first, second)
    reader.search.first_move, log.limit = NO_POINT, log.nodes + NODES * (depth + 1)
    result = read_root(reader.search, board, log, 2 * depth, 2 * depth)
    board.to_play, board.ko, reader.move = to_play, ko, log.move
    if result == UNKNOWN:
        guess = reader.search.frames[0].choices
        result, reader.move = WIN if guess.doubt < guess.their_doubt else LOSS, guess.point[0]
    return result


@entry_point
def can_capture(reader: Reader, board: Board, stone: int, depth: int) -> bool:
    """Whether the opponent, moving first, takes the string at `stone` without a ko."""
    attacker = opponent(board.colour[stone])
    return _result(reader, board, CAPTURE, stone, stone, attacker, depth) == WIN


@entry_point
def can_save(reader: Reader, board: Board, stone: int, depth: int) -> bool:
    """Whether its owner, moving first, keeps the string at `stone`, if only by ko."""
    return _result(reader, board, CAPTURE, stone, stone, board.colour[stone], depth) != LOSS


@entry_point
def is_connected(
    reader: Reader, board: Board, first: int, second: int, to_play: int, depth: int
) -> bool:
    """Whether two strings of one colour connect without a ko, if `to_play` moves first."""
    result = _result(reader, board, CONNECTION, first, second, to_play, depth)
    return result == (WIN if to_play == board.colour[first] else LOSS)
