"""What the judge of dragons tells the search before it starts.

Reading everything would take longer than the search, so the network's impression says what to read.
Budgets are counted, not timed, so that a seed repeats a game.
"""

from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass

from goterm.basics.errors import StoppedError
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.board.benson import pass_alive
from goterm.engine.dragons.inspector import Inspector
from goterm.engine.dragons.report import Dragon, Judgement, Status
from goterm.engine.player.endgame import OwnershipByTurn, mean

# Proofs are tried for the strings that a likely move may be meant to defend or to attack.
LIKELY = 0.08  # the least prior of such a move
LIVELY = 0.5  # a proof is tried only for a string with at least this ownership
FEWEST_STONES = 4
STRINGS_TRIED = 2
PROOF_EFFORT = 1.5  # efforts are shares of the budget that the dragon list has
# Dragons are read where most seems to hang on the move.
LEAST_STAKE = 2.0  # stones, times the change in their ownership
SHUT_IN_LIBERTIES = 3  # a dragon with so few outside its eyes depends on those eyes
DRAGONS_READ = 2
OWL_EFFORT = 0.24
CUT_IN_STONES = 2.0  # what one unit of cutting value is worth
JUNK = 2.0  # a dragon worth no more stones than this gets no priority
# What is added to a key move's prior: up to MOST_PRIORITY, and half of it for so many stones.
MOST_PRIORITY = 0.2
HALF_PRIORITY_STONES = 8.0
WAY_OUT_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class RootReading:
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
            if judgement.status.plain is Status.CRITICAL and key:
                yield key, priority, judgement
            elif judgement.weak and judgement.way_out:
                yield judgement.way_out[0], priority * WAY_OUT_SHARE, judgement

    def dead(self, impression: Set[Vertex]) -> Set[Vertex]:
        """The network's `impression` stands only for the dragons that have not been judged."""
        dead = set(impression)
        for found in self.judgements:
            dead -= found.dragon.stones
            if found.status is Status.DEAD:
                dead |= found.dragon.stones - found.spared
        return dead

    def vital_points(self, position: Position) -> set[Vertex]:
        found = self.priorities(position)
        return {key for key, _, judgement in found if judgement.status.plain is Status.CRITICAL}


class RootReader:
    def __init__(self, settings: Settings, inspector: Inspector) -> None:
        self._settings, self._inspector = settings, inspector

    def read(
        self,
        position: Position,
        by_turn: OwnershipByTurn,
        priors: Mapping[Vertex, float],
        control: Control,
    ) -> RootReading:
        """A stop gives what has been read so far."""
        disabled = self._settings.disabled
        safe, judgements = set[Vertex](), []
        with suppress(StoppedError):
            if "proofs" not in disabled:
                safe |= pass_alive(position)
                for string in _near_likely_moves(position, by_turn, priors, safe)[:STRINGS_TRIED]:
                    if self._inspector.is_safe(position, min(string), control, PROOF_EFFORT):
                        safe |= string
            if "dragons" not in disabled:
                for judgement in self._judge(position, by_turn, safe, control):
                    judgements.append(judgement)
        return RootReading(frozenset(safe), tuple(judgements), "cuts" not in disabled)

    def _judge(
        self,
        position: Position,
        by_turn: OwnershipByTurn,
        safe: Set[Vertex],
        control: Control,
    ) -> Iterator[Judgement]:
        dragons = [each for each in self._inspector.dragons(position) if each.heart not in safe]
        stakes = {dragon: _stake(dragon, by_turn) for dragon in dragons}
        for dragon in sorted(dragons, key=stakes.__getitem__, reverse=True)[:DRAGONS_READ]:
            if stakes[dragon] >= LEAST_STAKE:
                yield self._inspector.judge(position, dragon, control, OWL_EFFORT)


def _stake(dragon: Dragon, by_turn: OwnershipByTurn) -> float:
    """How many stones seem to hang on the move."""
    playing, passing = mean(by_turn.playing, dragon.stones), mean(by_turn.passing, dragon.stones)
    doubt = max(abs(playing - passing), (1 - min(abs(playing), abs(passing))) ** 2)
    # The network can be sure and wrong about a vital point.
    least, most = sum(eye.least for eye in dragon.eyes), sum(eye.most for eye in dragon.eyes)
    outside = dragon.liberties.difference(*(eye.points for eye in dragon.eyes))
    is_vital = least < 2 <= most and len(outside) <= SHUT_IN_LIBERTIES
    return len(dragon.stones) * max(doubt, is_vital)


def _near_likely_moves(
    position: Position, by_turn: OwnershipByTurn, priors: Mapping[Vertex, float], safe: Set[Vertex]
) -> list[frozenset[Vertex]]:
    """The strings within two steps of one that look alive and are not yet safe, largest first."""
    near = {move for move, prior in priors.items() if prior >= LIKELY}
    for _ in range(2):
        near |= {point for inner in near for point in inner.neighbours(position.size)}
    strings = {position.string(point) for point in near - safe if position[point]}
    lively = [
        string
        for string in strings
        if len(string) >= FEWEST_STONES
        and mean(by_turn.least(position.owner(min(string))), string) >= LIVELY
    ]
    return sorted(lively, key=lambda string: (-len(string), min(string)))
