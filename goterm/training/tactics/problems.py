"""Fights to learn from: weak strings of games, and pairs of strings that lie close."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from goterm.basics.errors import GotermError
from goterm.engine.board.board import Board, is_legal, is_stone, liberties, play, string_size
from goterm.engine.board.convert import load
from goterm.engine.board.points import (
    BLACK,
    EDGE,
    NEIGHBOURS,
    NO_POINT,
    PASS,
    WHITE,
    column_of,
    opponent,
    point_at,
    row_of,
    to_point,
)
from goterm.engine.playout.liberties import SIDES, liberties_after
from goterm.engine.tactics.fight import CAPTURE, CONNECTION
from goterm.engine.tactics.rules import SAFE_LIBERTIES
from goterm.jit.dice import Dice, roll_below, seed_dice
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Int16s, as_array
from goterm.training.games import Recorded
from goterm.training.tactics.samples import LARGEST_BOARD

CROWDED_SHARE = 0.35
LONGEST_GAME = 500
MOST_LIBERTIES = 8
TRIES = 300


class Problem(NamedTuple):
    goal: int
    first: int
    second: int


def problems_from(games: Sequence[Recorded], board: Board, seed: int) -> Iterator[Problem]:
    """Each is set up on `board` as it is yielded. Raises GotermError if the games hold none."""
    games = [game for game in games if game.start.size <= LARGEST_BOARD]
    chance, dice, misses = random.Random(seed), Dice.new(), 0
    seed_dice(dice, seed)
    while games and misses < TRIES:
        goal, game = chance.choice((CAPTURE, CONNECTION)), chance.choice(games)
        moves = game.moves[: round(min(len(game.moves), LONGEST_GAME) * chance.random() ** 0.6)]
        load(board, game.start)
        points = [(move.colour, to_point(move.vertex)) for move in moves]
        _replay(board, as_array(np.array(points, np.int16)))
        if chance.random() < CROWDED_SHARE:
            _crowd(board, dice)
        first, second = _pick(board, dice, goal)
        misses = misses + 1 if first == NO_POINT else 0
        if not misses:
            board.to_play, board.ko = chance.choice((BLACK, WHITE)), NO_POINT
            yield Problem(goal, first, second)
    raise GotermError("there is nothing to learn from: no game up to 19x19 holds a fight")


@entry_point
def _replay(board: Board, moves: Int16s) -> None:
    """`moves` holds a colour and a point for each. Passes and illegal moves are left out."""
    for index in range(0, len(moves), 2):
        if is_legal(board, moves[index + 1], moves[index]):
            play(board, moves[index + 1], moves[index])


@entry_point
def _crowd(board: Board, dice: Dice) -> None:
    """Play at random, though never into atari. Strong players leave few tangles of weak strings."""
    for _ in range(roll_below(dice, 3 * board.width**2 // 2)):
        point = point_at(roll_below(dice, board.width), roll_below(dice, board.width))
        colour = board.to_play
        if is_legal(board, point, colour) and liberties_after(board, point, colour, 2) > 1:
            play(board, point, colour)


@kernel
def _is_near_edge(board: Board, stone: int) -> bool:
    for step in NEIGHBOURS:
        if board.colour[stone + step] == EDGE or board.colour[stone + 2 * step] == EDGE:
            return True
    return False


@kernel
def _stone_near(board: Board, dice: Dice, stone: int, reach: int) -> int:
    """A point of another string, or PASS if the one that is drawn is none."""
    row = row_of(stone) + roll_below(dice, 2 * reach + 1) - reach
    column = column_of(stone) + roll_below(dice, 2 * reach + 1) - reach
    if min(row, column) < 0 or max(row, column) >= board.width:
        return PASS
    other = point_at(row, column)
    return other if is_stone(board, other) and board.head[other] != board.head[stone] else PASS


@entry_point
def _pick(board: Board, dice: Dice, goal: int) -> tuple[int, int]:
    """Two stones for a fight, more often near the edge, or NO_POINT twice."""
    most = MOST_LIBERTIES if roll_below(dice, 4) == 0 else SAFE_LIBERTIES - 1
    reach = 2 + roll_below(dice, 3)
    for _ in range(TRIES):
        stone = point_at(roll_below(dice, board.width), roll_below(dice, board.width))
        if not is_stone(board, stone) or not (_is_near_edge(board, stone) or roll_below(dice, 2)):
            continue
        count, size = liberties(board, stone), string_size(board, stone)
        if goal == CAPTURE:
            if 1 < count <= min(most, 2 + size):
                _tighten(board, dice, stone)
                return stone, stone
            continue
        other = _stone_near(board, dice, stone, reach)
        if other != PASS and board.colour[other] == board.colour[stone]:
            return stone, other
    return NO_POINT, NO_POINT


@kernel
def _tighten(board: Board, dice: Dice, stone: int) -> None:
    """Fill liberties of the string until it can be attacked."""
    attacker = opponent(board.colour[stone])
    for _ in range(TRIES):
        stone = board.next_stone[stone]
        point = stone + SIDES[roll_below(dice, 4)]
        if liberties(board, stone) < SAFE_LIBERTIES:
            return
        if is_legal(board, point, attacker) and liberties_after(board, point, attacker, 3) > 2:
            play(board, point, attacker)
