"""The engine's parts, each imported and built on first use so that start-up needs no compiler."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from goterm.basics.settings import Settings

if TYPE_CHECKING:
    from goterm.dragons.inspector import Inspector
    from goterm.network.network import Network
    from goterm.player.player import Player
    from goterm.safety.prover import Prover
    from goterm.scoring.estimator import Estimator


class Engine:
    """Each part takes an immutable position and a Control, and may be called from any thread."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def prover(self) -> Prover:
        from goterm.safety.prover import Prover

        return Prover(self.settings)

    @cached_property
    def network(self) -> Network:
        from goterm.network.network import Network

        return Network(self.settings)

    @cached_property
    def inspector(self) -> Inspector:
        from goterm.dragons.inspector import Inspector

        return Inspector(self.settings, self.prover, self.network)

    @cached_property
    def estimator(self) -> Estimator:
        from goterm.scoring.estimator import Estimator

        return Estimator(self.settings, self.prover, self.network, self.inspector)

    @cached_property
    def player(self) -> Player:
        from goterm.player.player import Player

        return Player(self.settings, self.prover, self.network, self.inspector, self.estimator)
