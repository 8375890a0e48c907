"""The estimator: the network's ownership, blended with the playouts' and corrected by reading."""

from collections.abc import Hashable, Iterator

from goterm.basics.colour import Colour
from goterm.basics.memo import Memo
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.inspector import Inspector
from goterm.engine.network.network import Network
from goterm.engine.playout.sampling import OwnershipMap
from goterm.engine.scoring.counting import compensation, count, komi_by_area
from goterm.engine.scoring.dead import find_dead, find_unsealed
from goterm.engine.scoring.ownership import AreaEstimate, OwnershipBlender, first_estimate
from goterm.engine.scoring.result import Count, Estimate
from goterm.engine.scoring.stage import AT_THE_END, DURING_PLAY
from goterm.engine.scoring.verdicts import VerdictReader
from goterm.engine.solver.prover import Prover

CORRECTED_ROUNDS = 2
POSITIONS_KEPT = 512


class Estimator:
    """Its answers depend on the seed and on kept proofs. A stop raises StoppedError."""

    def __init__(
        self, settings: Settings, prover: Prover, network: Network, inspector: Inspector
    ) -> None:
        self._settings, self._network = settings, network
        self._reader = VerdictReader(settings, prover, inspector)
        self._areas = Memo[AreaEstimate](POSITIONS_KEPT)
        self._final_maps = Memo[OwnershipMap](POSITIONS_KEPT)

    def refine(self, position: Position, terms: Terms, control: Control) -> Iterator[Estimate]:
        """A first estimate at once, then sharper ones. The last is `finished`."""
        key, proved = self._key(position), self._reader.already_proved(position)
        area = self._areas.known(key)
        if area is None or not proved <= area.proved:
            area = first_estimate(position, self._network, proved)
            yield _estimate(area, position, terms, finished=False)
            for area in self._sharpen(position, proved, control):
                yield _estimate(area, position, terms, finished=False)
            self._areas.keep(key, area)
        yield _estimate(area, position, terms, finished=True)

    def estimate(self, position: Position, terms: Terms, control: Control) -> Estimate:
        *_, sharpest = self.refine(position, terms, control)
        return sharpest

    def final_status(self, position: Position, terms: Terms, control: Control) -> Count:
        """Find the dead stones, and count. Under Tromp-Taylor rules none is dead."""
        if terms.rules.capture_dead:
            return count(position, set(), terms)
        stones = Position(position.size, position.points)
        ownership = self._final_maps.get(
            self._key(stones), lambda: self._final_map(stones, control)
        )
        # The map may be older than a proof.
        safe = self._reader.already_proved(position)
        dead = find_dead(position, ownership) - safe
        return count(position, dead, terms, find_unsealed(position, dead, ownership), safe)

    def _sharpen(
        self, position: Position, proved: set[Vertex], control: Control
    ) -> Iterator[AreaEstimate]:
        """The first round shows which dragons are in doubt. The others follow their verdicts."""
        blender = OwnershipBlender(position, proved, DURING_PLAY, self._network, self._settings)
        yield blender.run_round(control)
        blender.accept(self._reader.read(position, blender.maps, DURING_PLAY, control))
        for _ in range(CORRECTED_ROUNDS):
            yield blender.run_round(control)

    def _final_map(self, position: Position, control: Control) -> OwnershipMap:
        """The game is over, so neither side has the advantage of the move."""
        proved, turns = self._reader.already_proved(position), map(position.with_turn, Colour)
        blenders = [
            OwnershipBlender(turn, proved, AT_THE_END, self._network, self._settings)
            for turn in turns
        ]
        for blender in blenders:
            blender.run_round(control)
        maps = [each for blender in blenders for each in blender.maps]
        verdicts = self._reader.read(position, maps, AT_THE_END, control)
        for blender in blenders:
            blender.accept(verdicts)
        for _ in range(CORRECTED_ROUNDS):
            black, white = (blender.run_round(control).ownership for blender in blenders)
        ownership = (black + white) / 2
        # Players who stop without attacking a shape of two eyes have agreed that it lives.
        for stone in verdicts.vulnerable:
            ownership[stone] = position.owner(stone).sign
        return ownership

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
