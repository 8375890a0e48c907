"""The estimator: the network's ownership, blended with the playouts' and held to the judge."""

import math
from collections.abc import Hashable, Iterable, Iterator, Set
from typing import NamedTuple

from goterm.basics.colour import Colour
from goterm.basics.memo import Memo
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.inspector import Inspector
from goterm.engine.dragons.report import Dragon, Judgement
from goterm.engine.network.network import Network
from goterm.engine.playout.sampling import OwnershipMap
from goterm.engine.scoring.counting import compensation, count, komi_by_area
from goterm.engine.scoring.ownership import AreaEstimate, OwnershipBlender, first_estimate
from goterm.engine.scoring.prisoners import find_prisoners, find_unsealed, held, living_stones
from goterm.engine.scoring.result import Count, Estimate
from goterm.engine.scoring.stage import AT_THE_END, DURING_PLAY
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.result import Verdict

CORRECTED_ROUNDS = 2
DRAGONS_IN_PLAY, EFFORT_IN_PLAY = 3, 0.15  # what the judge is asked, for a map that has to be quick
POSITIONS_KEPT = 512


class _Ending(NamedTuple):
    dead: set[Vertex]
    alive: set[Vertex]  # and not in seki
    ownership: OwnershipMap  # with neither side having the advantage of the move


class Estimator:
    """Its answers depend on the seed and on kept proofs. A stop raises StoppedError."""

    def __init__(
        self, settings: Settings, prover: Prover, network: Network, inspector: Inspector
    ) -> None:
        self._settings, self._network = settings, network
        self._prover, self._inspector = prover, inspector
        self._areas = Memo[AreaEstimate](POSITIONS_KEPT)
        self._endings = Memo[_Ending](POSITIONS_KEPT)

    def refine(
        self, position: Position, terms: Terms, control: Control, *, thorough: bool = False
    ) -> Iterator[Estimate]:
        """A first estimate at once, then sharper ones. The last is `finished`.

        If `thorough`, every dragon is judged as the list of dragons has it, which takes seconds.
        """
        key, proved = (self._key(position), thorough), self._proved(position)
        area = self._areas.known(key)
        if area is None or not proved <= area.proved:
            area = first_estimate(position, self._network, proved)
            yield _estimate(area, position, terms, finished=False)
            for area in self._sharpen(position, proved, thorough, control):
                yield _estimate(area, position, terms, finished=False)
            self._areas.keep(key, area)
        yield _estimate(area, position, terms, finished=True)

    def estimate(self, position: Position, terms: Terms, control: Control) -> Estimate:
        *_, sharpest = self.refine(position, terms, control)
        return sharpest

    def final_status(self, position: Position, terms: Terms, control: Control) -> Count:
        """Take off what the judge calls dead, and count. Under Tromp-Taylor rules nothing is."""
        if terms.rules.capture_dead:
            return count(position, set(), terms)
        stones = Position(position.size, position.points)
        ending = self._endings.get(self._key(stones), lambda: self._settle(stones, control))
        dead = ending.dead - (proved := self._proved(stones))  # a proof may have come since
        claims = find_unsealed(position, dead, ending.ownership)
        return count(position, dead, terms, claims, ending.alive | proved)

    def _sharpen(
        self, position: Position, proved: Set[Vertex], thorough: bool, control: Control
    ) -> Iterator[AreaEstimate]:
        """The first round shows which dragons are most in doubt. The others follow the judge."""
        blender = OwnershipBlender(position, proved, DURING_PLAY, self._network, self._settings)
        yield blender.run_round(control)
        maps = blender.maps

        def stake(dragon: Dragon) -> float:
            """Its stones, as far as the network and the playouts fail to agree firmly on them."""
            agreement = math.prod(held(position, dragon.stones, each) for each in maps)
            return len(dragon.stones) * (1 - agreement)

        dragons = sorted(self._inspector.dragons(position), key=stake, reverse=True)
        asked, effort = (dragons, 1.0) if thorough else (dragons[:DRAGONS_IN_PLAY], EFFORT_IN_PLAY)
        judgements = self._judge(position, asked, control, effort)
        blender.accept(judgements, self._proved(position))
        for _ in range(CORRECTED_ROUNDS):
            yield blender.run_round(control)

    def _settle(self, position: Position, control: Control) -> _Ending:
        dragons = self._inspector.dragons(position)
        judgements, maps = self._judge(position, dragons, control), []
        for turn in map(position.with_turn, Colour):
            blender = OwnershipBlender(turn, set(), AT_THE_END, self._network, self._settings)
            blender.accept(judgements, self._proved(position))
            maps.append(blender.run_round(control).ownership)
        ownership = (maps[0] + maps[1]) / 2
        dead = find_prisoners(position, dragons, judgements, ownership)
        return _Ending(dead, living_stones(judgements), ownership)

    def _judge(
        self, position: Position, dragons: Iterable[Dragon], control: Control, effort: float = 1.0
    ) -> list[Judgement]:
        dragons = () if "dragons" in self._settings.disabled else dragons
        untraced = Control(control.stop)
        return [self._inspector.judge(position, each, untraced, effort) for each in dragons]

    def _proved(self, position: Position) -> frozenset[Vertex]:
        """The stones that the prover's kept proofs cover, the judge's among them."""
        strings = [] if "proofs" in self._settings.disabled else position.strings()
        safe = (s for s in strings if self._prover.known(position, min(s)) is Verdict.SAFE)
        return frozenset[Vertex]().union(*safe)

    def _key(self, position: Position) -> Hashable:
        given = self._settings
        return position, given.seed, given.disabled, given.patterns_file, given.network_file


def _estimate(area: AreaEstimate, position: Position, terms: Terms, *, finished: bool) -> Estimate:
    rows = tuple(map(tuple, area.ownership.tolist()))
    lead = area.lead - _owed_to_white(position, terms)
    return Estimate(rows, lead, area.playouts, finished)


def _owed_to_white(position: Position, terms: Terms) -> float:
    """What turns Black's lead by area into the lead under the rules."""
    if not terms.rules_stated:
        return terms.komi + compensation(terms)
    is_over = [move.vertex for move in position.recent[-2:]] == [None, None]
    return komi_by_area(position, terms, is_over=is_over)
