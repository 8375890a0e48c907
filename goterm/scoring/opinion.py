"""One position's map of ownership: the network's, blended with the playouts', within the proofs."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.board.convert import pass_alive_with_eyes
from goterm.network.network import Network
from goterm.playout.sampling import Map, Sampler
from goterm.scoring.lookahead import Lookahead
from goterm.scoring.result import sign


@dataclass(frozen=True, slots=True)
class Effort:
    rounds: int
    playouts: int  # in each round on 19x19, like the lines; smaller boards get more
    lines: int
    moves: int  # in each line
    playout_share: float


# Chosen on self-play positions that KataGo labelled; docs/ownership.md has the comparison.
DURING_PLAY = Effort(rounds=3, playouts=64, lines=6, moves=4, playout_share=0.25)
AT_THE_END = Effort(rounds=3, playouts=128, lines=2, moves=12, playout_share=0.5)
SHARPENING = 1.05  # a mean of opinions is less sure than it should be
FIRST_SYMMETRIES = 4
MOST_EXTRA_EFFORT = 3.0


@dataclass(frozen=True, slots=True)
class Opinion:
    ownership: Map
    lead: float  # Black's, by area, without komi
    playouts: int = 0


def first_opinion(position: Position, network: Network) -> Opinion:
    evaluation = network.evaluate(position, FIRST_SYMMETRIES)
    certain = _certain(position, set())
    return Opinion(np.where(certain, certain, evaluation.ownership), evaluation.lead)


def sharper_opinions(
    position: Position,
    proved: Set[Vertex],
    effort: Effort,
    network: Network,
    settings: Settings,
    control: Control,
) -> Iterator[Opinion]:
    """One after each round. Raises StoppedError."""
    certain = _certain(position, proved)
    safe = {stone for c in Colour for stone in position.stones(c) if certain[stone] == sign(c)}
    sampler = Sampler(position, settings, safe)
    lookahead = Lookahead(position, network.weights, settings.seed or 0)
    scale = min((19 / position.size) ** 2, MOST_EXTRA_EFFORT)
    share = 1.0 if "network" in settings.disabled else effort.playout_share
    share *= "playouts" not in settings.disabled
    moves = 0 if "lookahead" in settings.disabled else effort.moves
    for _ in range(effort.rounds):
        sampled = sampler.run(round(effort.playouts * scale), control)
        for _ in range(max(round(effort.lines * scale), 1)):
            control.check()
            lookahead.follow(moves)
        blend = SHARPENING * (share * sampled + (1 - share) * lookahead.ownership)
        lead = share * float(sampled.sum()) + (1 - share) * lookahead.lead
        yield Opinion(np.where(certain, certain, blend.clip(-1, 1)), lead, sampler.playouts)


def _certain(position: Position, proved: Set[Vertex]) -> Map:
    """The sign of each proved stone, and of pass-alive stones and their eyes; elsewhere 0."""
    certain = np.zeros((position.size, position.size))
    for stone in proved:
        certain[stone] = sign(position.owner(stone))
    for colour in Colour:
        stones, eyes = pass_alive_with_eyes(position, colour)
        for vertex in stones | eyes:
            certain[vertex] = sign(colour)
    return certain
