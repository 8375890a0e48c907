"""The estimator: the network's ownership, blended with the playouts' and corrected by reading."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, TypeVar

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.network.network import Network
from goterm.playout.sampling import Map
from goterm.scoring.counting import compensation, count
from goterm.scoring.dead import find_dead, find_unsealed
from goterm.scoring.opinion import (
    AT_THE_END,
    DURING_PLAY,
    Effort,
    Opinion,
    first_opinion,
    sharper_opinions,
)
from goterm.scoring.result import Count, Estimate, sign

if TYPE_CHECKING:
    from goterm.dragons.inspector import Inspector
    from goterm.safety.prover import Prover

PROOF_NODES = 200  # for each string
POSITIONS_KEPT = 512

Kept = TypeVar("Kept")


class Estimator:
    """Its answers depend on the seed alone. Methods raise StoppedError when stopped."""

    def __init__(
        self, settings: Settings, prover: Prover, network: Network, inspector: Inspector
    ) -> None:
        self._settings, self._prover = settings, prover
        self._network, self._inspector = network, inspector
        self._opinions: dict[Hashable, Opinion] = {}
        self._final_maps: dict[Hashable, Map] = {}

    def refine(self, position: Position, terms: Terms, control: Control) -> Iterator[Estimate]:
        """A first estimate at once, then sharper ones. The last is `finished`."""
        key = self._key(position)
        opinion = self._opinions.get(key)
        if opinion is None:
            opinion = first_opinion(position, self._network)
            yield _estimate(opinion, position, terms, finished=False)
            for opinion in self._sharpen(position, DURING_PLAY, control):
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
            # The game is over, so neither side has the advantage of the move.
            turns = (list(self._sharpen(stones.with_turn(c), AT_THE_END, control)) for c in Colour)
            black, white = (opinions[-1].ownership for opinions in turns)
            _keep(self._final_maps, key, ownership := (black + white) / 2)
        dead = find_dead(position, ownership)
        return count(position, dead, terms, find_unsealed(position, dead, ownership))

    def _sharpen(self, position: Position, effort: Effort, control: Control) -> Iterator[Opinion]:
        proved: frozenset[Vertex] = frozenset()
        if "proofs" not in self._settings.disabled:
            proved = self._prover.proved(position, control, PROOF_NODES)
        return sharper_opinions(position, proved, effort, self._network, self._settings, control)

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
