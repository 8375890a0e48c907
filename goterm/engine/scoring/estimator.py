"""The estimator: the network's ownership, blended with the playouts' and corrected by reading."""

from collections.abc import Hashable, Iterator
from typing import TypeVar

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.inspector import Inspector
from goterm.engine.network.network import Network
from goterm.engine.playout.sampling import Map
from goterm.engine.scoring.counting import compensation, count
from goterm.engine.scoring.dead import find_dead, find_unsealed
from goterm.engine.scoring.opinion import Opinion, Poll, first_opinion
from goterm.engine.scoring.result import Count, Estimate, sign
from goterm.engine.scoring.stage import AT_THE_END, DURING_PLAY
from goterm.engine.scoring.verdicts import Reader
from goterm.engine.solver.prover import Prover

CORRECTED_ROUNDS = 2
POSITIONS_KEPT = 512

Kept = TypeVar("Kept")


class Estimator:
    """Its answers depend on the seed and on kept proofs. A stop raises StoppedError."""

    def __init__(
        self, settings: Settings, prover: Prover, network: Network, inspector: Inspector
    ) -> None:
        self._settings, self._network = settings, network
        self._reader = Reader(settings, prover, inspector)
        self._opinions: dict[Hashable, Opinion] = {}
        self._final_maps: dict[Hashable, Map] = {}

    def refine(self, position: Position, terms: Terms, control: Control) -> Iterator[Estimate]:
        """A first estimate at once, then sharper ones. The last is `finished`."""
        key, proved = self._key(position), self._reader.already_proved(position)
        opinion = self._opinions.get(key)
        if opinion is None or not proved <= opinion.proved:
            opinion = first_opinion(position, self._network, proved)
            yield _estimate(opinion, position, terms, finished=False)
            for opinion in self._sharpen(position, proved, control):
                yield _estimate(opinion, position, terms, finished=False)
            _keep(self._opinions, key, opinion)
        yield _estimate(opinion, position, terms, finished=True)

    def estimate(self, position: Position, terms: Terms, control: Control) -> Estimate:
        *_, sharpest = self.refine(position, terms, control)
        return sharpest

    def final_status(self, position: Position, terms: Terms, control: Control) -> Count:
        """Find the dead stones, and count. Under Tromp-Taylor rules none is dead."""
        if terms.rules.capture_dead:
            return count(position, set(), terms)
        stones = Position(position.size, position.points)
        ownership = self._final_maps.get(key := self._key(stones))
        if ownership is None:
            _keep(self._final_maps, key, ownership := self._final_map(stones, control))
        # The map may be older than a proof.
        dead = find_dead(position, ownership) - self._reader.already_proved(position)
        return count(position, dead, terms, find_unsealed(position, dead, ownership))

    def _sharpen(
        self, position: Position, proved: set[Vertex], control: Control
    ) -> Iterator[Opinion]:
        """The first round shows which dragons are in doubt. The others follow their verdicts."""
        poll = Poll(position, proved, DURING_PLAY, self._network, self._settings)
        yield poll.run_round(control)
        poll.accept(self._reader.read(position, poll.maps, DURING_PLAY, control))
        for _ in range(CORRECTED_ROUNDS):
            yield poll.run_round(control)

    def _final_map(self, position: Position, control: Control) -> Map:
        """The game is over, so neither side has the advantage of the move."""
        proved, turns = self._reader.already_proved(position), map(position.with_turn, Colour)
        polls = [Poll(turn, proved, AT_THE_END, self._network, self._settings) for turn in turns]
        for poll in polls:
            poll.run_round(control)
        maps = [each for poll in polls for each in poll.maps]
        verdicts = self._reader.read(position, maps, AT_THE_END, control)
        for poll in polls:
            poll.accept(verdicts)
        for _ in range(CORRECTED_ROUNDS):
            black, white = (poll.run_round(control).ownership for poll in polls)
        ownership = (black + white) / 2
        # Players who stop without attacking a shape of two eyes have agreed that it lives.
        for stone in verdicts.vulnerable:
            ownership[stone] = sign(position.owner(stone))
        return ownership

    def _key(self, position: Position) -> Hashable:
        given = self._settings
        return position, given.seed, given.disabled, given.patterns_file, given.network_file


def _keep(kept: dict[Hashable, Kept], key: Hashable, value: Kept) -> None:
    if len(kept) >= POSITIONS_KEPT:
        kept.clear()
    kept[key] = value


def _estimate(opinion: Opinion, position: Position, terms: Terms, *, finished: bool) -> Estimate:
    rows = tuple(map(tuple, opinion.ownership.tolist()))
    lead = opinion.lead - _owed_to_white(position, terms)
    return Estimate(rows, lead, opinion.playouts, finished)


def _owed_to_white(position: Position, terms: Terms) -> float:
    """What turns Black's lead by area into the lead under the rules."""
    if terms.rules.by_area or not terms.rules_stated:
        return terms.komi + compensation(terms)
    # Territory is area less the stones played. Whoever is to move plays half a stone more.
    black, white = (position.points.count(c) + position.captures(c.opponent) for c in Colour)
    is_over = [move.vertex for move in position.recent[-2:]] == [None, None]
    to_come = 0.0 if is_over else sign(position.to_play) / 2
    return terms.komi + black - white + to_come
