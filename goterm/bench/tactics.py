"""The speed of the tactical readers, on the strings of a 19x19 middle game."""

import time
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import Any

from goterm.basics.search import Control
from goterm.bench.figure import Figure
from goterm.bench.games import self_play
from goterm.engine.dragons.cuts import cutting_value
from goterm.engine.tactics.reader import attack, disconnect
from goterm.engine.tactics.semeai.race import race
from goterm.engine.tactics.stepping import ReaderSearch

MOVES = 140
QUESTIONS = 4


def figures() -> Iterator[Figure]:
    position = self_play(MOVES)[-1]
    liberties = {min(string): position.liberties(string) for string in position.strings()}
    weak = [stone for stone in liberties if len(liberties[stone]) <= 3]
    pairs = list(combinations(liberties, 2))
    friends = [
        (a, b)
        for a, b in pairs
        if position[a] is position[b]
        and position.liberties(liberties[a]) & (liberties[b] - liberties[a])
        and not liberties[a] & liberties[b]
    ]
    rivals = [
        (a, b) for a, b in pairs if position[a] != position[b] and liberties[a] & liberties[b]
    ]
    yield from _reading("attack", (attack(position, stone) for stone in weak))
    yield from _reading("disconnect", (disconnect(position, *pair) for pair in friends))
    yield from _reading("analyze_semeai", (race(position, *pair) for pair in rivals))
    cutting_value(position, weak[0])
    start = time.perf_counter()
    for stone in liberties:
        cutting_value(position, stone)
    seconds = time.perf_counter() - start
    yield Figure("the cutting value of a string", 1000 * seconds / len(liberties), "ms")


def _reading(name: str, searches: Iterable[ReaderSearch[Any]]) -> Iterator[Figure]:
    first, *others = islice(searches, QUESTIONS + 1)
    first.answer(Control())  # loads the kernels
    start = time.perf_counter()
    for search in others:
        search.answer(Control())
    seconds = time.perf_counter() - start
    yield Figure(f"{name}, the mean of {len(others)}", 1000 * seconds / len(others), "ms")
    yield Figure(f"{name}, nodes", sum(search.nodes for search in others) / seconds, "/s")
