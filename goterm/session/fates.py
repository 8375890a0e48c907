"""The moves of a game at which a dragon died, or became provably safe."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.scoring.result import Estimate
from goterm.engine.solver.result import Verdict
from goterm.session.engine import Engine

FEWEST_STONES = 3  # the fate of fewer is no news
DOOMED = -0.5  # a dragon's mean ownership, for its owner
FIRM = 0.7  # a string that is owned less firmly is not worth a proof search
PROOF_NODES = 3000
NEARBY = 3  # a string's proof is tried again only after a move within this distance


@dataclass(frozen=True, slots=True)
class Event:
    number: int  # of the move
    vertex: Vertex
    text: str


class Proofs:
    """Follows a game move by move, and tells of each string when it is first proved safe."""

    def __init__(self, engine: Engine, control: Control) -> None:
        self._engine, self._control = engine, control
        self._safe: set[Vertex] = set()

    def newly_safe(self, number: int, position: Position, estimate: Estimate) -> Iterator[Event]:
        self._safe = {stone for stone in self._safe if position[stone]}
        for string in position.strings():
            if (
                len(string) >= FEWEST_STONES
                and self._safe.isdisjoint(string)
                and _hold(string, position, estimate) >= FIRM
                and _is_near_last_move(string, position)
            ):
                stone = reading_order(string)[0]
                safety = self._engine.prover.status(position, stone, self._control, PROOF_NODES)
                if safety.verdict is Verdict.SAFE:
                    self._safe |= string
                    yield _event(number, position, string, "is provably safe")


def deaths(
    engine: Engine, positions: Sequence[Position], estimates: Sequence[Estimate], control: Control
) -> Iterator[Event]:
    """A dragon dies at the move after which the estimate never again gives it back."""
    told: set[Vertex] = set()
    for number, position in enumerate(positions):
        control.check()
        if number:
            before = positions[number - 1]
            for string in before.strings():
                taken = position[min(string)] is None and position.last_move
                if taken and len(string - told) >= FEWEST_STONES and told.isdisjoint(string):
                    yield _event(number, before, string, "is captured")
        told = {stone for stone in told if position[stone]}
        doomed = {
            stone
            for string in position.strings()
            if _stays_doomed(string, positions[number:], estimates[number:])
            for stone in string
        }
        if len(doomed - told) < FEWEST_STONES:
            continue
        for dragon in engine.inspector.dragons(position):
            if len(dragon.stones) >= FEWEST_STONES and dragon.heart in doomed:
                if told.isdisjoint(dragon.stones):
                    yield _event(number, position, dragon.stones, "dies" if number else "is dead")
                told |= dragon.stones


def _stays_doomed(
    string: frozenset[Vertex], positions: Sequence[Position], estimates: Sequence[Estimate]
) -> bool:
    for position, estimate in zip(positions, estimates, strict=True):
        if not all(position[stone] for stone in string):
            break
        if _hold(string, position, estimate) > DOOMED:
            return False
    return True


def _hold(stones: Collection[Vertex], position: Position, estimate: Estimate) -> float:
    sign = 1 if position[min(stones)] is Colour.BLACK else -1
    return sign * fmean(estimate[stone] for stone in stones)


def _is_near_last_move(string: frozenset[Vertex], position: Position) -> bool:
    if position.last_move is None:
        return True
    move = position.last_move.vertex
    return move is not None and any(
        abs(row - move.row) + abs(column - move.column) <= NEARBY for row, column in string
    )


def _event(number: int, position: Position, stones: Collection[Vertex], fate: str) -> Event:
    stone = reading_order(stones)[0]
    return Event(number, stone, f"{position[stone]} {stone} ({len(stones)} stones) {fate}")
