"""Labelled positions, gathered from the transposition table that a reading leaves behind."""

import math
from typing import Annotated

from goterm.engine.board.board import Board, play, undo
from goterm.engine.board.points import PASS, point_at
from goterm.engine.tactics.alpha_beta import KNOWN, find_choices
from goterm.engine.tactics.choices import Choices
from goterm.engine.tactics.deepening import Reader
from goterm.engine.tactics.fight import Fight
from goterm.engine.tactics.ko import REFUSED, rights_after
from goterm.engine.tactics.outcome import LOSS, UNKNOWN, WIN
from goterm.engine.tactics.rules import judge, list_forced
from goterm.engine.tactics.transposition import ENTRIES, TranspositionEntry, node_key
from goterm.jit.dice import Dice, roll_below, roll_fraction
from goterm.jit.kernel import kernel
from goterm.jit.records import Buffer, Float32, Int8, Int8s, Int16, Int64s, Record

LARGEST_BOARD = 19
SURE_DEPTH = 4  # a position that was read less deeply is taken less often, in proportion
LONGEST_LINE = 60
LEAST_SHARE = 0.25


class Sample(Record):
    contents: Annotated[Int8s, LARGEST_BOARD**2]
    width: Int8
    to_play: Int8
    rights: Int8
    goal: Int8
    depth: Int8  # that the side to move had, so no dearer move could have been the label
    ko: Int16
    first: Int16
    second: Int16
    move: Int16  # that works
    move_weight: Float32
    chance: Float32  # of the side to move, with a ko as a third or two
    chance_weight: Float32


class Samples(Record):
    """The newest take the place of the oldest."""

    rows: Buffer[Sample]
    added: int
    dice: Dice
    scratch: Choices
    seen: Annotated[Int64s, KNOWN]  # the key last met in each slot


@kernel
def record(sample: Sample, fight: Fight, board: Board, rights: int) -> None:
    """All but the labels."""
    for row in range(board.width):
        for column in range(board.width):
            sample.contents[row * board.width + column] = board.colour[point_at(row, column)]
    sample.width, sample.to_play, sample.ko = board.width, board.to_play, board.ko
    sample.goal, sample.first, sample.second = fight.goal, fight.first, fight.second
    sample.rights = rights


@kernel
def _urgency(samples: Samples, reader: Reader, board: Board, rights: int) -> float:
    """The chance that the side to move loses if it passes."""
    search, choices = reader.search, samples.scratch
    play(board, PASS, board.to_play)
    result = judge(search.fight, board, reader.log, rights, False)
    result = result or find_choices(search, board, reader.log, rights, choices)
    undo(board)
    if result != UNKNOWN:
        return 0.0 if result == LOSS else 1.0
    if not choices.doubt + choices.their_doubt:
        return 0.5
    return 1.0 / (1.0 + math.exp(-search.work.odds))


@kernel
def _take(
    samples: Samples,
    reader: Reader,
    board: Board,
    entry: TranspositionEntry,
    rights: int,
    depth: int,
) -> None:
    """A move that works says little where any would do. A position that teaches little is mostly
    left out, and weighs the more when it is taken."""
    chance = (entry.lower - LOSS) / (WIN - LOSS) if entry.lower == entry.upper else -1.0
    known = reader.search.known[entry.key & KNOWN - 1]
    choices, weight = known.choices, 0.0
    if entry.lower > LOSS:
        weight = 1.0 if known.is_second_try else _urgency(samples, reader, board, rights) ** 2
    doubt = choices.doubt if entry.lower > LOSS else choices.their_doubt
    lesson = (
        weight * (1.0 if entry.move != choices.point[0] or choices.cost[0] else 0.3) + doubt / 2
    )
    share = min(LEAST_SHARE + lesson, 1.0)
    if roll_fraction(samples.dice) < share:
        sample = samples.rows[samples.added % len(samples.rows)]
        samples.added += 1
        record(sample, reader.search.fight, board, rights)
        sample.depth, sample.move, sample.move_weight = depth, entry.move, weight / share
        sample.chance, sample.chance_weight = chance, (chance >= 0) / share


@kernel
def gather(
    samples: Samples, reader: Reader, board: Board, rights: int, depth: int, theirs: int, ply: int
) -> None:
    """Take positions from here on. The choice rests on both sides' depths and never on who won,
    which would skew the chances that are learned."""
    search = reader.search
    key = node_key(search.table, board, rights)
    entry, slot = search.table.entries[key & ENTRIES - 1], key & KNOWN - 1
    choices = search.known[slot].choices
    if entry.key != key or search.known[slot].key != key or samples.seen[slot] == key:
        return
    if (entry.lower == LOSS and entry.upper == WIN) or ply == LONGEST_LINE:
        return
    samples.seen[slot] = key
    is_taken = ply == 0 or roll_below(samples.dice, SURE_DEPTH + ply // 2) < min(depth, theirs)
    if is_taken and not list_forced(search.fight, board, samples.scratch):
        _take(samples, reader, board, entry, rights, depth)
    for index in range(choices.count):
        point, left = choices.point[index], depth - choices.cost[index] * (index > 0)
        after = rights_after(board, rights, point)
        if point == entry.move:
            left = max(left, depth // 2)
        if after != REFUSED and left > 0:
            play(board, point, board.to_play)
            gather(samples, reader, board, after, theirs, left, ply + 1)
            undo(board)
