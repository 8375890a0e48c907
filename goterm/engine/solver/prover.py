"""Answers questions of safety, and keeps the proofs for other strings and for later moves."""

import threading
from collections import OrderedDict, deque
from collections.abc import Iterable

from goterm.basics.errors import GotermError
from goterm.basics.liberties import stone_without_liberty
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.budget import NODES_BETWEEN_LOOKS
from goterm.engine.solver.result import Safety, Verdict
from goterm.engine.solver.stepping import SafetySearch, proved_safe
from goterm.engine.solver.strategy import Parts, Strategy

KEPT_BYTES = 48 * 2**20
KEPT_PROOFS = 64
KEPT_ANSWERS = 64

Question = tuple[bytes, Vertex]
"""The stones on the board, and the first stone of the target."""


class Prover:
    """May be called from several threads. Each method raises GotermError for an empty point."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._proofs: deque[Parts] = deque(maxlen=KEPT_PROOFS)
        # The proof first given for a question is pinned, so that replies never change.
        self._pinned: OrderedDict[Question, Strategy] = OrderedDict()

    def search(self, position: Position, vertex: Vertex, nodes: int | None = None) -> SafetySearch:
        """A fresh search with no clock: the same steps always give the same tree."""
        settings = self._settings
        return SafetySearch(
            position, vertex, nodes or settings.safety_nodes, settings.solver_memory
        )

    def status(
        self, position: Position, vertex: Vertex, control: Control, nodes: int | None = None
    ) -> Safety:
        """With `nodes`, the answer depends on nothing else. Without, kept proofs are used, and the
        settings' budgets in nodes and in seconds."""
        reuse = nodes is None and control.observer is None
        if reuse and (strategy := self._recall(position, vertex)):
            return proved_safe(strategy, nodes=0)
        settings, search = self._settings, self.search(position, vertex, nodes) if nodes else None
        search = search or SafetySearch(
            position,
            vertex,
            settings.safety_nodes,
            settings.solver_memory,
            settings.safety_seconds,
            1 if control.observer else settings.threads,
        )
        control.finish(search, NODES_BETWEEN_LOOKS)
        if strategy := search.strategy():
            self._keep(position, vertex, strategy)
        return search.result()

    def known(self, position: Position, vertex: Vertex) -> Verdict:
        """SAFE if a kept proof holds here, else UNKNOWN. It does not search."""
        return Verdict.SAFE if self._recall(position, vertex) else Verdict.UNKNOWN

    def strategy(self, position: Position, vertex: Vertex, control: Control) -> Strategy:
        """The proof that the string is safe. Raises GotermError if there is none."""
        if strategy := self._recall(position, vertex):
            return strategy
        safety = self.status(position, vertex, control)
        if strategy := self._recall(position, vertex):
            return strategy
        raise GotermError(f"no proof: {vertex} is {safety.verdict}: {safety.reason}")

    def replies(
        self, position: Position, vertex: Vertex, attacks: Iterable[Vertex | None], control: Control
    ) -> list[Vertex | None]:
        """The proof's answer to each attack in turn. Raises IllegalMoveError for an attack."""
        strategy, defender = self.strategy(position, vertex, control), position.owner(vertex)
        replies = []
        for attack in attacks:
            position = position.play(Move(defender.opponent, attack), retake_ko=True)
            reply, strategy = strategy.answer(attack)
            position = position.play(Move(defender, reply))
            replies.append(reply)
        return replies

    def _recall(self, position: Position, vertex: Vertex) -> Strategy | None:
        defender, string = position.owner(vertex), position.string(vertex)
        with self._lock:
            if strategy := self._pinned.get((position.points, min(string))):
                self._pinned.move_to_end((position.points, min(string)))
                return strategy
            candidates = [
                parts
                for parts in reversed(self._proofs)
                if (parts.problem.position.size, parts.problem.defender)
                == (position.size, defender)
                and parts.secure & string
            ]
        for parts in candidates:
            if (strategy := parts.strategy_for(position)) and not stone_without_liberty(position):
                return self._keep(position, vertex, strategy)
        return None

    def _keep(self, position: Position, vertex: Vertex, strategy: Strategy) -> Strategy:
        with self._lock:
            question = position.points, min(position.string(vertex))
            strategy = self._pinned.setdefault(question, strategy)
            self._pinned.move_to_end(question)
            if strategy.parts in self._proofs:
                self._proofs.remove(strategy.parts)
            self._proofs.append(strategy.parts)
            while len(self._proofs) > 1 and sum(kept.nbytes for kept in self._proofs) > KEPT_BYTES:
                self._proofs.popleft()
            for index, (old, pinned) in enumerate(reversed(list(self._pinned.items()))):
                if index >= KEPT_ANSWERS or pinned.parts not in self._proofs:
                    del self._pinned[old]
            return strategy
