"""The stages of a review: a first graph, the losses, the reasons, and the dragons' fates."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from goterm.basics.errors import GotermError, IllegalMoveError
from goterm.basics.search import Control
from goterm.engine.analyst.result import Assessment
from goterm.game.game import Game
from goterm.session.engine import Engine
from goterm.session.review.fates import deaths, proved_safe
from goterm.session.review.losses import FULL, QUICK, Losses
from goterm.session.review.reasons import explain, spent_on_safe_stones, unexplained
from goterm.session.review.result import Cause, Event, Finding, Reason, Review

GRAPH_DONE, LOSSES_DONE = 0.04, 0.9  # shares of the time
LEAST_WASTE = 1.0  # points; a needless move that loses less teaches nothing

Found = TypeVar("Found")


def review(engine: Engine, game: Game, control: Control, quick: bool = False) -> Iterator[Review]:
    """Review the current variation. The game is read at once, and may change while this runs.

    Raises StoppedError, and GotermError if not one move could be searched.
    """
    nodes = tuple({node.move_number: node for node in game.line()}.values())
    start = Review(nodes, tuple(map(game.position_at, nodes)), game.terms)
    return _Reviewer(engine, start, control, quick).run()


class _Reviewer:
    def __init__(self, engine: Engine, game: Review, control: Control, quick: bool) -> None:
        self._engine, self._game, self._quick = engine, game, quick
        self._control = Control(control.stop)  # searches on several threads cannot be traced

    def run(self) -> Iterator[Review]:
        analyst, found = self._engine.analyst, self._game
        for found in self._first_graph():
            yield found
        budget = QUICK if self._quick else FULL
        if self._engine.settings.seed is not None:  # then the clock must not change the result
            budget = replace(budget, seconds=0.0)
        losses = Losses(analyst, found, budget, self._control)
        pool = ThreadPoolExecutor(analyst.at_once)
        try:
            for done in losses.search(pool):
                latest = losses.latest
                leads = (latest[n].lead if n in latest else at for n, at in enumerate(found.leads))
                found = replace(found, leads=tuple(leads), moves=losses.moves())
                yield replace(found, progress=GRAPH_DONE + (LOSSES_DONE - GRAPH_DONE) * done)
            if losses.failures and not losses.latest:
                _raise_unless_the_records_fault(list(losses.failures.values()))
            yield from self._explain(found, losses, pool)
        finally:
            pool.shutdown(cancel_futures=True)

    def _first_graph(self) -> Iterator[Review]:
        game, leads = self._game, list[float]()
        for position in game.positions:
            self._control.check()
            lead = leads[-1] if leads else 0.0
            with suppress(GotermError):  # the search of the move will say what is wrong
                lead = self._engine.analyst.glance(position, game.terms, self._control).lead
            leads.append(lead)
            yield replace(game, leads=tuple(leads), progress=GRAPH_DONE * len(leads) / game.total)

    def _explain(self, game: Review, losses: Losses, pool: Executor) -> Iterator[Review]:
        confirmed, latest, findings = losses.confirmed(), losses.latest, list[Finding]()
        died = pool.submit(self._or_nothing, partial(self._deaths, game))
        reasons = [
            pool.submit(self._reason, game, number, latest[number]) for number, _ in confirmed
        ]
        for (number, chance), reason in zip(confirmed, reasons, strict=True):
            findings.append(Finding(losses.move(number), reason.result(), chance))
            done = LOSSES_DONE + (1 - LOSSES_DONE) * len(findings) / (len(confirmed) + 1)
            yield replace(game, findings=tuple(findings), progress=done)
        game = replace(game, findings=tuple(findings))
        events = {*self._or_nothing(partial(self._proofs, game)), *died.result()}
        told = sorted(events, key=lambda event: (event.number, event.vertex, event.text))
        yield replace(game, events=tuple(told), progress=1.0, finished=True)

    def _reason(self, game: Review, number: int, mistake: Assessment) -> Reason:
        before = game.positions[number - 1].with_turn(mistake.move.colour)
        inspector, control = self._engine.inspector, self._control
        found = self._or_nothing(lambda: [explain(inspector, before, mistake, control)])
        return found[0] if found else unexplained(mistake, before.size)

    def _deaths(self, game: Review) -> list[Event]:
        return deaths(self._engine.inspector, game.positions, self._control)

    def _proofs(self, game: Review) -> Iterator[Event]:
        """Those that teach: of a group that could have been killed, or that needed no move."""
        inspector, control, told = self._engine.inspector, self._control, set()
        for finding in game.findings:
            if finding.reason.cause is Cause.MISSED_KILL:
                missed, stones = finding.misses[-1], finding.reason.stones
                yield from proved_safe(inspector, game.positions, missed, stones, control)
            elif finding.reason.cause is Cause.ALREADY_SAFE:
                told.add(finding.number)
        for each in game.moves:
            if each.loss >= LEAST_WASTE and each.number not in told:
                before = game.positions[each.number - 1]
                if reason := spent_on_safe_stones(inspector, before, each.move, control):
                    text = f"{each.move} is wasted: {reason.text.removesuffix('.')}"
                    yield Event(each.number, min(reason.stones), text)

    def _or_nothing(self, work: Callable[[], Iterable[Found]]) -> list[Found]:
        """As much as can be found. The judge refuses some positions that records hold, such as
        those with stones that have no liberty, and may run out of memory."""
        found: list[Found] = []
        with suppress(GotermError):
            found.extend(work())
        self._control.check()
        return found


def _raise_unless_the_records_fault(failures: list[Exception]) -> None:
    for failure in failures:
        if not isinstance(failure, IllegalMoveError):
            raise failure
