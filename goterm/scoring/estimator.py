"""The estimator: the network's ownership, blended with the playouts' and corrected by reading."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.board.convert import pass_alive_with_eyes
from goterm.network.network import Network
from goterm.playout.sampling import Map, Sampler
from goterm.scoring.counting import compensation, count
from goterm.scoring.lookahead import Lookahead
from goterm.scoring.result import Count, Estimate

if TYPE_CHECKING:
    from goterm.dragons.inspector import Inspector
    from goterm.safety.prover import Prover

ROUNDS = 3
PLAYOUTS_A_ROUND = 64
LINES_A_ROUND, MOVES_A_LINE = 4, 6
PLAYOUT_SHARE = 0.2
PROOF_NODES = 200
POSITIONS_KEPT = 512


@dataclass(frozen=True, slots=True)
class Opinion:
    ownership: Map
    lead: float  # Black's, by area, without komi
    playouts: int = 0
    finished: bool = False


class Estimator:
    """Its answers depend on the seed alone. Methods raise StoppedError when stopped."""

    def __init__(
        self, settings: Settings, prover: Prover, network: Network, inspector: Inspector
    ) -> None:
        self._settings, self._prover = settings, prover
        self._network, self._inspector = network, inspector
        self._kept: dict[Hashable, Opinion] = {}

    def refine(self, position: Position, terms: Terms, control: Control) -> Iterator[Estimate]:
        """A first estimate at once, then sharper ones. The last is `finished`."""
        for opinion in self._opinions(position, control):
            rows = tuple(map(tuple, opinion.ownership.tolist()))
            lead = opinion.lead - _owed_to_white(position, terms)
            yield Estimate(rows, lead, opinion.playouts, opinion.finished)

    def estimate(self, position: Position, terms: Terms, control: Control) -> Estimate:
        *_, sharpest = self.refine(position, terms, control)
        return sharpest

    def final_status(self, position: Position, terms: Terms, control: Control) -> Count:
        """Find the dead stones, and count. Under Tromp-Taylor rules none is dead."""
        if terms.rules.capture_dead:
            return count(position, set(), terms)
        turns = (Position(position.size, position.points, colour) for colour in Colour)
        black, white = (list(self._opinions(turn, control))[-1].ownership for turn in turns)
        dead: set[Vertex] = set()
        for string in position.strings():
            sign = 1 if position[min(string)] is Colour.BLACK else -1
            if sign * sum(black[stone] + white[stone] for stone in string) < -0.4 * len(string):
                dead |= string
        return count(position, dead, terms)

    def _opinions(self, position: Position, control: Control) -> Iterator[Opinion]:
        settings = self._settings
        key = (
            position,
            settings.seed,
            settings.disabled,
            settings.patterns_file,
            settings.network_file,
        )
        opinion = self._kept.get(key)
        if opinion is None:
            for opinion in self._form_opinions(position, control):
                yield opinion
            assert opinion is not None
            if len(self._kept) >= POSITIONS_KEPT:
                self._kept.clear()
            self._kept[key] = opinion = replace(opinion, finished=True)
        yield opinion

    def _form_opinions(self, position: Position, control: Control) -> Iterator[Opinion]:
        certain = _pass_alive_areas(position)
        first = self._network.evaluate(position, symmetries=4)
        yield Opinion(np.where(certain, certain, first.ownership), first.lead)
        protected = self._prover.proved(position, Control(control.stop), PROOF_NODES)
        for stone in protected:
            certain[stone] = 1 if position[stone] is Colour.BLACK else -1
        sampler = Sampler(position, self._settings, protected)
        lookahead = Lookahead(position, self._network.weights, self._settings.seed or 0)
        for _ in range(ROUNDS):
            sampler.run(PLAYOUTS_A_ROUND, control)
            for _ in range(LINES_A_ROUND):
                control.check()
                lookahead.follow(MOVES_A_LINE)
            blend = PLAYOUT_SHARE * sampler.ownership + (1 - PLAYOUT_SHARE) * lookahead.ownership
            lead = PLAYOUT_SHARE * sampler.ownership.sum() + (1 - PLAYOUT_SHARE) * lookahead.lead
            yield Opinion(np.where(certain, certain, blend), float(lead), sampler.playouts)


def _pass_alive_areas(position: Position) -> Map:
    certain = np.zeros((position.size, position.size))
    for colour, sign in zip(Colour, (1, -1), strict=True):
        stones, eyes = pass_alive_with_eyes(position, colour)
        for vertex in stones | eyes:
            certain[vertex] = sign
    return certain


def _owed_to_white(position: Position, terms: Terms) -> float:
    """What turns Black's lead by area into the lead under the rules."""
    if terms.rules.by_area or not terms.rules_stated:
        return terms.komi + compensation(terms)
    # Territory is area less the stones played. Whoever is to move plays half a stone more.
    black, white = (position.points.count(c) + position.captures(c.opponent) for c in Colour)
    is_over = [move.vertex for move in position.recent[-2:]] == [None, None]
    to_come = 0.0 if is_over else 0.5 if position.to_play is Colour.BLACK else -0.5
    return terms.komi + black - white + to_come
