"""Positions for the network to learn from: those of game records, and wanderings from them.

Records show good play only. A search, and a user, also ask about blunders, abandoned fights and
finished games, so the teacher's own policy plays on from the records, more or less sloppily.
Labels are dear, so many go to the positions that puzzle the shipped network most.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goterm.basics.errors import GotermError, IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, Vertex
from goterm.engine.network.network import Network
from goterm.training.games import Recorded, read_games
from goterm.training.network.teacher import Teacher, TeacherEvaluation

SHORTLIST = 3  # positions that the pupil looks at, for each one that is labelled
RANDOM_PICKS = 0.35  # the share taken by chance, so that quiet positions are learnt as well
# How the wanderings go.
SLOPPINESS = (0.0, 0.1, 0.25, 0.5)  # the chance of one more move without looking again
RANDOM_SHARE = 0.25  # of such moves, those played anywhere at all
PASS_SHARE = 0.05
FROM_THE_END = 0.3  # the share of wanderings that start where the record stops
TO_THE_END = 0.015  # the share that go on to the end of the game, whatever their usual length
LONGEST_GAME = 1.4  # in moves for each point of the board
# Komi follows the lead, since the teacher is careless about points once the game is decided.
EVEN_KOMI = 7.0
STONE_VALUE = 13.0
MOST_KOMI = 80.0
KOMI_SPREAD = 0.25  # for each line of the board: komi that is always fair teaches no win rates


@dataclass(frozen=True, slots=True)
class Example:
    position: Position
    evaluation: TeacherEvaluation
    played: Vertex | None = None  # the record's next move


class Labeller:
    def __init__(
        self, teacher: Teacher, pupil: Network, recorded: int, wander: int, seed: int
    ) -> None:
        """Each game gives `recorded` of its own positions, and about `wander` new ones."""
        self._teacher, self._pupil, self._recorded, self._wander = teacher, pupil, recorded, wander
        self._dice = np.random.default_rng(seed)

    def endless(self, games: Sequence[Path], size: int, skip: int) -> Iterator[Example]:
        """From the games of one size, round and round. Raises GotermError if there is none."""
        while not games:
            yield from self._examples(Position.empty(size), [])
        while True:
            used = 0
            for game in islice(read_games(games), skip, None):
                if game and game.start.size == size:
                    with suppress(IllegalMoveError):
                        yield from self._examples(game.start, game.moves)
                        used += 1
            if not used:
                raise GotermError(f"there is no legal {size}x{size} game to label")

    def of_weak(self, games: Iterable[Recorded]) -> Iterator[Example]:
        """From games whose moves are not worth learning."""
        for game in games:
            for example in self._examples(game.start, game.moves):
                yield Example(example.position, example.evaluation)

    def _examples(self, start: Position, moves: Sequence[Move]) -> Iterator[Example]:
        positions = [start]
        for move in moves:
            positions.append(positions[-1].play(move))
        first_lead = EVEN_KOMI + STONE_VALUE * max(0, sum(map(bool, start.points)) - 1)
        leads = {0: first_lead}
        picks = self._pick(positions[:-1])
        for number in sorted(picks):
            if positions[number].to_play is moves[number].colour:
                evaluation = self._ask(start, moves[:number], leads[max(leads)])
                leads[number] = evaluation.lead
                yield Example(positions[number], evaluation, moves[number].vertex)
        from_the_end = self._dice.random() < FROM_THE_END
        fork = len(moves) if from_the_end else int(self._dice.choice(picks or len(moves) + 1))
        lead = leads[min(leads, key=lambda number: abs(number - fork))]
        yield from self._wandering(start, list(moves[:fork]), positions[fork], lead)

    def _pick(self, positions: Sequence[Position]) -> list[int]:
        shortlist = self._dice.permutation(len(positions))[: SHORTLIST * self._recorded].tolist()
        random = round(RANDOM_PICKS * self._recorded)
        puzzling = sorted(shortlist[random:], key=lambda number: -self._doubt(positions[number]))
        return [*shortlist[:random], *puzzling][: self._recorded]

    def _doubt(self, position: Position) -> float:
        """Where the pupil cannot read a fight, its map changes when the board is turned."""
        one, other = (self._pupil.evaluate(position, first=turn).ownership for turn in (0, 1))
        return float(((one - other) ** 2).sum())

    def _ask(self, start: Position, moves: Sequence[Move], lead: float) -> TeacherEvaluation:
        komi = self._dice.normal(lead, KOMI_SPREAD * start.size)
        return self._teacher.ask(start, moves, round(2 * min(max(komi, -MOST_KOMI), MOST_KOMI)) / 2)

    def _wandering(
        self, start: Position, moves: list[Move], position: Position, lead: float
    ) -> Iterator[Example]:
        dice, longest = self._dice, int(LONGEST_GAME * start.size**2)
        sloppiness = dice.choice(SLOPPINESS)
        steps = longest if dice.random() < TO_THE_END else dice.geometric(1 / self._wander)
        for _ in range(steps):
            evaluation = self._ask(start, moves, lead)
            yield Example(position, evaluation)
            lead = evaluation.lead
            for vertex in self._next_moves(evaluation.policy, start.size, sloppiness):
                move = Move(position.to_play, vertex)
                try:
                    position = position.play(move)
                except IllegalMoveError:
                    continue
                moves.append(move)
                if len(moves) > longest or [m.vertex for m in moves[-2:]] == [None, None]:
                    return

    def _next_moves(
        self, policy: NDArray[np.float64], size: int, sloppiness: float
    ) -> Iterator[Vertex | None]:
        dice = self._dice
        if dice.random() >= policy.sum():
            yield None
            return
        yield self._draw(policy, size)
        while dice.random() < sloppiness:
            kind = dice.random()
            if kind < PASS_SHARE:
                yield None
            else:
                yield self._draw(policy ** (0.05 if kind < RANDOM_SHARE else 0.7), size)

    def _draw(self, weights: NDArray[np.float64], size: int) -> Vertex:
        index = int(self._dice.choice(len(weights), p=weights / weights.sum()))
        return Vertex(*divmod(index, size))
