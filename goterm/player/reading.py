"""What proofs and the dragon reader tell the search before it starts."""

from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import dataclass

from goterm.basics.errors import StoppedError
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex
from goterm.dragons.inspector import Inspector
from goterm.dragons.report import Dragon, Judgement, Status
from goterm.player.manners import Outlook
from goterm.safety.prover import Prover

PROOF_NODES = 300  # for each string
DRAGONS_READ = 4  # the largest of those that the network has doubts about
SETTLED = 0.85  # the ownership, for either side, beyond which it has none
CUT_IN_STONES = 2.0  # what one unit of cutting value is worth
JUNK = 2.0  # a dragon worth no more stones than this gets no priority
# What is added to a key move's prior: up to MOST_PRIORITY, and half of it for so many stones.
MOST_PRIORITY = 0.2
HALF_PRIORITY_STONES = 8.0
WAY_OUT_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Reading:
    safe: frozenset[Vertex] = frozenset()  # stones that are proved safe
    judgements: tuple[Judgement, ...] = ()
    cuts_count: bool = True

    def priorities(self, position: Position) -> Iterator[tuple[Vertex, float, Judgement]]:
        """The key moves of unsettled dragons, each with what it adds to the move's prior."""
        for judgement in self.judgements:
            stones = len(judgement.dragon.stones)
            worth = stones + CUT_IN_STONES * judgement.cutting_value * self.cuts_count
            if worth <= JUNK:
                continue
            priority = MOST_PRIORITY * worth / (worth + HALF_PRIORITY_STONES)
            own = judgement.dragon.colour is position.to_play
            key = judgement.defence if own else judgement.attack
            if judgement.status is Status.CRITICAL and key:
                yield key, priority, judgement
            elif judgement.weak and judgement.way_out:
                yield judgement.way_out[0], priority * WAY_OUT_SHARE, judgement


def read(
    position: Position,
    outlook: Outlook,
    prover: Prover,
    inspector: Inspector,
    disabled: Set[str],
    control: Control,
) -> Reading:
    """A stop gives what has been read so far."""
    safe, judgements = frozenset[Vertex](), []
    with suppress(StoppedError):
        if "proofs" not in disabled:
            safe = prover.proved(position, control, PROOF_NODES)
        if "dragons" not in disabled:
            dragons = (dragon for dragon in inspector.dragons(position) if dragon.heart not in safe)
            for dragon in [each for each in dragons if _in_doubt(each, outlook)][:DRAGONS_READ]:
                judgements.append(inspector.judge(position, dragon, control))
    return Reading(safe, tuple(judgements), "cuts" not in disabled)


def _in_doubt(dragon: Dragon, outlook: Outlook) -> bool:
    colours = (dragon.colour, dragon.colour.opponent)
    return all(outlook.least(colour)[dragon.heart] < SETTLED for colour in colours)
