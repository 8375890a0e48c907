"""A walk from a fight through its neighbours, which seeks close calls and surprises.

Most strings in a game are plainly safe or lost. So a side that has no chance is given moves until
it has one, and a position of which the network is sure is seldom read.
"""

from goterm.engine.board.board import Board, is_legal, play, undo
from goterm.engine.board.points import NO_POINT, PASS
from goterm.engine.tactics.alpha_beta import find_choices
from goterm.engine.tactics.choices import Choices
from goterm.engine.tactics.deepening import STEP, Reader, read_on, start_fight, start_rounds
from goterm.engine.tactics.outcome import LOSS, UNKNOWN, WIN
from goterm.engine.tactics.rules import judge
from goterm.jit.dice import Dice, roll_below, roll_fraction
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Record
from goterm.training.tactics.samples import Samples, gather

STEPS, MOST_STEPS = 4.0, 60
UNREAD_STEP = 0.25  # what a position counts for if it is not read
SURPRISE_STEPS = 2.0  # that a walk gains from each surprise
SURPRISING_COST = 4  # the winner's doubt, with the cost of its move
SURE_DOUBT = 4  # beyond it, each half bit makes a reading less likely
RANDOM_SHARE = 0.3
DEPTH = 22


class Walk(Record):
    reader: Reader
    board: Board
    choices: Choices
    readings: int


@kernel
def _is_open(walk: Walk) -> bool:
    """Whether the fight goes on. If so, the choices are those of this position."""
    search, board, log = walk.reader.search, walk.board, walk.reader.log
    first, second = search.fight.first, search.fight.second
    if board.colour[first] != search.fight.first_colour:
        return False
    if board.colour[second] != search.fight.second_colour:
        return False
    if judge(search.fight, board, log, 0, True) != UNKNOWN:
        return False
    return find_choices(search, board, log, 0, walk.choices) == UNKNOWN and walk.choices.count > 0


@kernel
def _likely_move(choices: Choices, dice: Dice) -> int:
    """Drawn by the square root of the network's odds, or now and then evenly."""
    point, whole, flattening = PASS, 0.0, 0.0 if roll_fraction(dice) < RANDOM_SHARE else 0.25
    for index in range(choices.count):
        weight = 0.5 ** (flattening * choices.cost[index])
        whole += weight
        point = choices.point[index] if roll_fraction(dice) * whole < weight else point
    return point


@kernel
def _is_surprise(choices: Choices, result: int, move: int) -> bool:
    if result == LOSS:
        return choices.their_doubt >= SURPRISING_COST - 1
    cost = int(choices.doubt)
    for index in range(choices.count):
        cost += choices.cost[index] * (choices.point[index] == move)
    return result != UNKNOWN and cost >= SURPRISING_COST


@kernel
def _step(walk: Walk, dice: Dice, result: int, best: int) -> None:
    """A loser moves, perhaps twice. A winner passes, plays its best move, or errs."""
    board, throw = walk.board, roll_below(dice, 10)
    move, depth = _likely_move(walk.choices, dice), board.depth
    if result > LOSS and throw < 7:
        move = PASS if throw < 4 or best == NO_POINT else best
    play(board, move if is_legal(board, move, board.to_play) else PASS, board.to_play)
    if result == LOSS and throw < 6:
        play(board, PASS, board.to_play)
    if not _is_open(walk):
        while board.depth > depth:
            undo(board)
        play(board, PASS, board.to_play)


@entry_point
def wander(walk: Walk, samples: Samples, goal: int, first: int, second: int, nodes: int) -> None:
    """From the position on the walk's board, with so many nodes for each reading."""
    reader, board, choices, steps = walk.reader, walk.board, walk.choices, STEPS
    for _ in range(MOST_STEPS):
        start_fight(reader, board, goal, first, second)
        if steps <= 0 or not _is_open(walk):
            return
        sureness = max(choices.doubt, choices.their_doubt) - SURE_DOUBT
        if choices.count > 1 and roll_fraction(samples.dice) > 0.6**sureness + 0.06:
            steps -= UNREAD_STEP
            result = LOSS if choices.doubt > choices.their_doubt else WIN
            _step(walk, samples.dice, result, choices.point[0])
            continue
        start_rounds(reader, NO_POINT, nodes, nodes, DEPTH)
        while read_on(reader, board):
            pass
        walk.readings += 1
        gather(samples, reader, board, 0, reader.depth - STEP, reader.their_depth - STEP, 0)
        steps += SURPRISE_STEPS * _is_surprise(choices, reader.result, reader.move) - 1
        _step(walk, samples.dice, reader.result, reader.move)
