"""Which measure of cutting stones best predicts what the capture of a string is worth."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex
from goterm.dragons.cuts import cut_data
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
    stones: int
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
        samples.append(Sample(measures, len(liberties), len(string), float(change.sum())))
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
    return float(np.corrcoef(ranks)[0, 1])


def _ranks(values: Values) -> Values:
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(np.cumsum(counts) - (counts - 1) / 2)[place]


def report(games: list[list[Sample]]) -> Iterator[str]:
    """A Markdown table. Strings of one game are alike, so it is games that are resampled."""
    samples = [sample for game in games for sample in game]
    names, counts = list(samples[0].measures), range(1, MOST_LIBERTIES + 1)
    dice, wins = random.Random(0), dict.fromkeys(names, 0)
    for _ in range(RESAMPLES):
        drawn = [sample for game in dice.choices(games, k=len(games)) for sample in game]
        scores = {name: _score(drawn, name) for name in names}
        wins[max(names, key=scores.__getitem__)] += 1
    yield f"{len(samples):,} strings from {len(games):,} games.\n"
    by_liberties = [f"{count} libert{'y' if count == 1 else 'ies'}" for count in counts]
    heads = ["measure", "correlation", *by_liberties, "best in", "swing at 0", "above 0"]
    yield _row(heads)
    yield _row(["---"] * len(heads))
    for name in names:
        classes = [samples, *([s for s in samples if s.liberties == count] for count in counts)]
        idle = [sample.swing for sample in samples if not sample.measures[name]]
        cutting = [sample.swing for sample in samples if sample.measures[name]]
        yield _row(
            [name, *(f"{_score(each, name):.2f}" for each in classes)]
            + [f"{wins[name] / RESAMPLES:.0%}"]
            + [f"{np.mean(swings):.1f}" if swings else "-" for swings in (idle, cutting)]
        )
    size = rank_correlation((s.stones for s in samples), (s.swing for s in samples))
    yield f"\nThe number of stones in the string has a correlation of {size:.2f}."


def _score(samples: list[Sample], name: str) -> float:
    return rank_correlation((s.measures[name] for s in samples), (s.swing for s in samples))


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
