"""Which measure of cutting stones best predicts what the capture of a string is worth."""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex
from goterm.engine.dragons.cuts import cut_data
from goterm.training.games import Recorded

Values = NDArray[np.float64]
Referee = Callable[[Position], Values]
"""The ownership of each point, +1 for Black, in the order of `Position.points`."""

FIRST_MOVE = 30
MOST_LIBERTIES = 3
STRINGS_PER_GAME = 4
RESAMPLES = 200


@dataclass(frozen=True, slots=True)
class Sample:
    measures: dict[str, int]
    liberties: int
    swing: float  # in points, beyond the string's own and its liberties


def samples_of(game: Recorded, referee: Referee, dice: random.Random) -> list[Sample]:
    """A few strings that are short of liberties, from one position of the game."""
    if len(game.moves) <= FIRST_MOVE:
        return []
    position = game.start
    try:
        for move in game.moves[: dice.randrange(FIRST_MOVE, len(game.moves))]:
            position = position.play(move, retake_ko=True)
    except IllegalMoveError:
        return []
    colour, samples = position.to_play, []
    weak = [
        (string, after)
        for string in position.strings()
        if position[min(string)] is colour and (after := _captured(position, string))
    ]
    before = referee(position) if weak else np.zeros(0)
    for string, after in dice.sample(weak, min(len(weak), STRINGS_PER_GAME)):
        liberties = position.liberties(string)
        change = (referee(after) - before) * (-1 if colour is Colour.BLACK else 1)
        change[[row * position.size + column for row, column in string | liberties]] = 0
        measures = {name: m.value for name, m in cut_data(position, min(string)).measures.items()}
        samples.append(Sample(measures, len(liberties), float(change.sum())))
    return samples


def _captured(position: Position, string: frozenset[Vertex]) -> Position | None:
    """The position once the opponent has filled its few liberties, if no other stone falls."""
    colour, liberties = position.owner(min(string)), position.liberties(string)
    if len(liberties) > MOST_LIBERTIES:
        return None
    after = position
    try:
        for point in sorted(liberties):
            after = after.play(Move(colour.opponent, point), retake_ko=True)
    except IllegalMoveError:
        return None
    if after.captures(colour.opponent) - position.captures(colour.opponent) != len(string):
        return None
    return Position(after.size, after.points, colour)


def rank_correlation(first: Iterable[float], second: Iterable[float]) -> float:
    """Spearman's, with ties sharing their ranks; 0 if either side is constant."""
    ranks = [_ranks(np.fromiter(values, float)) for values in (first, second)]
    if not all(len(each) and each.std() for each in ranks):
        return 0.0
    return statistics.correlation(ranks[0].tolist(), ranks[1].tolist())


def _ranks(values: Values) -> Values:
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(np.cumsum(counts) - (counts - 1) / 2)[place]


def report(games: list[list[Sample]]) -> Iterator[str]:
    """A Markdown table. Strings of one game are alike, so it is games that are resampled."""
    samples = [sample for game in games for sample in game]
    names, classes = list(samples[0].measures), _by_liberties(samples)
    dice, wins = random.Random(0), Counter[str]()
    for _ in range(RESAMPLES):
        drawn = [sample for game in dice.choices(games, k=len(games)) for sample in game]
        wins[max(names, key=partial(_fair_score, drawn))] += 1
    yield f"{len(samples):,} strings from {len(games):,} games.\n"
    by_liberties = [f"{count} libert{'y' if count == 1 else 'ies'}" for count in classes]
    heads = ["measure", *by_liberties, "mean", "best in", "pooled"]
    yield _row(heads)
    yield _row(["---"] * len(heads))
    for name in names:
        scores = [*(_score(each, name) for each in classes.values()), _fair_score(samples, name)]
        share, pooled = wins[name] / RESAMPLES, _score(samples, name)
        yield _row([name, *(f"{score:.2f}" for score in scores), f"{share:.0%}", f"{pooled:.2f}"])
    yield _row(["strings", *(f"{len(each):,}" for each in classes.values()), "", "", ""])
    swings = (np.mean([sample.swing for sample in each]) for each in classes.values())
    yield _row(["mean swing", *(f"{swing:.1f}" for swing in swings), "", "", ""])


def _by_liberties(samples: list[Sample]) -> dict[int, list[Sample]]:
    counts = sorted({sample.liberties for sample in samples})
    return {count: [each for each in samples if each.liberties == count] for count in counts}


def _fair_score(samples: list[Sample], name: str) -> float:
    """Each liberty filled is a free move, so only strings with equally many are compared."""
    classes = _by_liberties(samples).values()
    return sum(len(each) * _score(each, name) for each in classes) / len(samples)


def _score(samples: list[Sample], name: str) -> float:
    return rank_correlation((s.measures[name] for s in samples), (s.swing for s in samples))


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
