"""One position's map of ownership: the network's and the playouts', corrected by reading."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.board.benson import pass_alive_with_eyes
from goterm.engine.network.network import Network
from goterm.engine.playout.sampling import OwnershipMap, OwnershipSampler
from goterm.engine.scoring.lookahead import Lookahead
from goterm.engine.scoring.stage import Stage
from goterm.engine.scoring.verdicts import Verdicts

TRUST = 0.9  # the weight of playouts that assume a verdict; under 1, since reading may be wrong
FIRST_SYMMETRIES = 4
MOST_EXTRA_EFFORT = 3.0


@dataclass(frozen=True, slots=True)
class AreaEstimate:
    ownership: OwnershipMap
    lead: float  # Black's, by area, without komi
    playouts: int
    proved: frozenset[Vertex]  # the stones whose proofs it takes into account


def first_estimate(position: Position, network: Network, proved: Set[Vertex]) -> AreaEstimate:
    seen, certain = network.evaluate(position, FIRST_SYMMETRIES), _certain(position, proved)
    return _corrected(
        AreaEstimate(seen.ownership, seen.lead, 0, frozenset(proved)), certain, certain
    )


class OwnershipBlender:
    """Gathers playouts and the network's lines in rounds, and blends them."""

    def __init__(
        self,
        position: Position,
        proved: set[Vertex],
        stage: Stage,
        network: Network,
        settings: Settings,
    ) -> None:
        self._position, self._stage, self._settings = position, stage, settings
        self._lookahead = Lookahead(position, network.weights, settings.seed or 0)
        self._playouts = 0
        self._start_playouts(Verdicts(proved))

    @property
    def maps(self) -> tuple[OwnershipMap, OwnershipMap]:
        """The network's and the playouts', after a round."""
        return self._lookahead.ownership, self._sampler.ownership

    def accept(self, verdicts: Verdicts) -> None:
        """From now on, playouts start without the dead stones, and never lose the living ones."""
        if verdicts.owners or verdicts.proved != self._verdicts.proved:
            self._playouts += self._sampler.playouts
            self._start_playouts(verdicts)

    def run_round(self, control: Control) -> AreaEstimate:
        """The estimate from all rounds so far. Raises StoppedError."""
        stage, disabled = self._stage, self._settings.disabled
        scale = min((19 / self._position.size) ** 2, MOST_EXTRA_EFFORT)
        sampled = self._sampler.run(round(stage.playouts * scale), control)
        for _ in range(max(round(stage.lines * scale), 1)):
            control.check()
            self._lookahead.follow(0 if "lookahead" in disabled else stage.moves)
        share = 0.0 if "playouts" in disabled else stage.playout_share
        share = 1.0 if "network" in disabled else share
        blend = AreaEstimate(
            share * sampled + (1 - share) * self._lookahead.ownership,
            share * float(sampled.sum()) + (1 - share) * self._lookahead.lead,
            self._playouts + self._sampler.playouts,
            frozenset(self._verdicts.proved),
        )
        blend = _corrected(blend, self._favoured, TRUST * sampled)
        return _corrected(blend, self._certain, self._certain)

    def _start_playouts(self, verdicts: Verdicts) -> None:
        position = self._position
        self._verdicts, self._favoured = verdicts, _favoured(position, verdicts)
        self._certain = _certain(position, verdicts.proved)
        safe = {s for c in Colour for s in position.stones(c) if self._certain[s] == c.sign}
        safe |= verdicts.alive
        if verdicts.dead:
            position = position.with_stones(dict.fromkeys(verdicts.dead - safe))
        self._sampler = OwnershipSampler(position, self._settings, safe)


def _corrected(area: AreaEstimate, favoured: OwnershipMap, least: OwnershipMap) -> AreaEstimate:
    """Give the side that is `favoured` at a point at least what it has on the map `least`."""
    ownership = np.where(favoured * (least - area.ownership) > 0, least, area.ownership)
    lead = area.lead + float((ownership - area.ownership).sum())
    return AreaEstimate(ownership, lead, area.playouts, area.proved)


def _certain(position: Position, proved: Set[Vertex]) -> OwnershipMap:
    """The sign of each proved stone, and of pass-alive stones and their eyes; elsewhere 0."""
    certain = np.zeros((position.size, position.size))
    for stone in proved:
        certain[stone] = position.owner(stone).sign
    for colour in Colour:
        stones, eyes = pass_alive_with_eyes(position, colour)
        for vertex in stones | eyes:
            certain[vertex] = colour.sign
    return certain


def _favoured(position: Position, verdicts: Verdicts) -> OwnershipMap:
    """The sign of the side that reading gives each point to; elsewhere 0."""
    favoured = np.zeros((position.size, position.size))
    for vertex, colour in verdicts.owners.items():
        favoured[vertex] = colour.sign
    return favoured
