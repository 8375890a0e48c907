"""KataGo as an engine for the analyst: our questions in its terms, and its answers in ours."""

import math
from collections.abc import Generator, Iterator, Set
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from goterm.basics.errors import GotermError, StoppedError
from goterm.basics.position import Position
from goterm.basics.rules import Rules, Terms
from goterm.basics.search import Control, is_legal
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.analyst.client import Client, KataGoError, Message, as_grid, position_query
from goterm.engine.analyst.engine import as_estimated
from goterm.engine.analyst.result import Outlook
from goterm.engine.player.bans import NO_BANS, Bans
from goterm.engine.player.choice import Choice, Thinking
from goterm.engine.player.explanation import explain_line
from goterm.engine.scoring.counting import compensation
from goterm.engine.scoring.result import Estimate
from goterm.engine.search.candidate import Candidate
from goterm.engine.solver.prover import Prover
from goterm.engine.solver.result import Verdict

MOST_KOMI = 150  # the protocol's limit
ENDLESS = 1_000_000  # visits
ESTIMATE_VISITS, THOROUGH_VISITS = 30, 200
LIVE_SECONDS = 0.2  # between reports
HEARTBEAT_SECONDS = 2.0  # the same, where they only show that a long search has not hung


class KataGoEngine:
    """Its methods raise KataGoError."""

    name = "KataGo"
    visits = 8

    def __init__(self, settings: Settings, model: Path, prover: Prover, at_once: int) -> None:
        # KataGo turns each board at random, which a seeded review must not depend on.
        seeded = {} if settings.seed is None else {"nnRandomize": "false"}
        config = settings.katago_config or {**usual_config(settings.threads), **seeded}
        self.client = Client(settings.katago or "katago", model, config, at_once)
        self._prover = prover

    def outlook(self, position: Position, terms: Terms, visits: int, control: Control) -> Outlook:
        question = _Question.about(position, as_estimated(terms))
        query = question.query(max(visits, 2), HEARTBEAT_SECONDS)  # one visit would try no move
        return question.outlook(self.client.answer(query | {"includeOwnership": True}, control))

    def analyse(
        self,
        position: Position,
        terms: Terms,
        allowed: Set[Vertex],
        control: Control,
        *,
        bans: Bans = NO_BANS,
    ) -> Generator[Choice, None, None]:
        question = _Question.about(position, terms)
        query = question.query(ENDLESS, LIVE_SECONDS)
        query["avoidMoves"] = _avoided(position, allowed, bans)
        query["includeOwnership"] = query["includePVVisits"] = True
        with closing(self.client.ask(query, control)) as reports:
            for report in reports:
                if report.get("moveInfos") or not report.get("isDuringSearch"):
                    yield question.choice(report)

    def hint(
        self,
        position: Position,
        terms: Terms,
        allowed: Set[Vertex],
        control: Control,
        seconds: float,
        progress: Thinking | None = None,
    ) -> Choice:
        end, choice = monotonic() + seconds, None
        with closing(self.analyse(position, terms, allowed, control)) as choices:
            for choice in choices:
                if monotonic() >= end:
                    break
                if progress:
                    progress(choice)
        if choice is None:
            raise StoppedError
        words = f"KataGo's choice, after {choice.playouts} visits."
        return replace(choice, explanation=f"{words} {explain_line(choice.candidates[0].line)}")

    def refine(
        self, position: Position, terms: Terms, control: Control, *, thorough: bool = False
    ) -> Iterator[Estimate]:
        question = _Question.about(position, as_estimated(terms))
        query = question.query(THOROUGH_VISITS if thorough else ESTIMATE_VISITS, LIVE_SECONDS)
        with closing(self.client.ask(query | {"includeOwnership": True}, control)) as reports:
            for report in reports:
                yield self._estimate(position, question.outlook(report), report)
        control.check()

    def _estimate(self, position: Position, outlook: Outlook, report: Message) -> Estimate:
        """What we have proved stands, whatever KataGo thinks."""
        ownership = outlook.ownership.copy()
        for string in position.strings():
            if self._prover.known(position, min(string)) is Verdict.SAFE:
                for stone in string:
                    ownership[stone] = position.owner(stone).sign
        rows = tuple(map(tuple, ownership.tolist()))
        return Estimate(rows, outlook.lead, finished=not report.get("isDuringSearch"))


def usual_config(threads: int) -> dict[str, object]:
    """A review's short searches run side by side, so each one needs few threads of its own."""
    return {
        "numSearchThreadsPerAnalysisThread": max(1, min(threads // 2, 4)),
        "numEigenThreadsPerModel": threads,
        "nnMaxBatchSize": 16,
        "nnCacheSizePowerOfTwo": 17,  # about 400 MB when full
        "nnMutexPoolSizePowerOfTwo": 12,
        "analysisPVLen": 11,
    }


@dataclass(frozen=True, slots=True)
class _Question:
    position: Position
    fields: Message
    extra_komi: float  # what White gets beyond the komi that KataGo could be told

    @classmethod
    def about(cls, position: Position, terms: Terms) -> "_Question":
        """KataGo is given stones and no history, so prisoners go into the komi."""
        start, moves = _before_the_ko(position)
        komi = terms.komi + compensation(terms)
        if not terms.rules.by_area:
            komi += start.white_captures - start.black_captures
        told = round(2 * min(max(komi, -MOST_KOMI), MOST_KOMI)) / 2
        fields = position_query(start, moves, _rules_name(terms.rules), told)
        return cls(position, fields, komi - told)

    def query(self, visits: int, seconds: float) -> Message:
        return self.fields | {"maxVisits": visits, "reportDuringSearchEvery": seconds}

    def outlook(self, answer: Message) -> Outlook:
        with _reading():
            lines = tuple(each.line for each in self._candidates(answer))
            ownership = as_grid(answer["ownership"], self.position.size)
            return Outlook(self._lead(answer["rootInfo"]), lines, ownership)

    def choice(self, answer: Message) -> Choice:
        with _reading():
            candidates, visits = self._candidates(answer), int(answer["rootInfo"]["visits"])
            best, colour, size = candidates[0], self.position.to_play, self.position.size
            return replace(
                Choice(colour, best.vertex, best.win_rate, best.lead, candidates, visits),
                ownership=tuple(map(tuple, as_grid(answer["ownership"], size).tolist())),
                deviation=float(answer["rootInfo"].get("scoreStdev", 0)),
            )

    def _candidates(self, answer: Message) -> tuple[Candidate, ...]:
        return tuple(map(self._candidate, sorted(answer["moveInfos"], key=lambda m: m["order"])))

    def _candidate(self, info: Message) -> Candidate:
        colour, size = self.position.to_play, self.position.size
        line = tuple(
            Move(colour.opponent if n % 2 else colour, _vertex(name, size))
            for n, name in enumerate(info["pv"] or [info["move"]])
        )
        wins, lead = 0.5 + colour.sign * (info["winrate"] - 0.5), colour.sign * self._lead(info)
        figures = int(info["visits"]), wins, lead, info["prior"]
        return Candidate(line[0].vertex, *figures, line, tuple(map(int, info.get("pvVisits", ()))))

    def _lead(self, info: Message) -> float:
        if not math.isfinite(lead := float(info["scoreLead"])):
            raise ValueError(lead)
        return lead - self.extra_komi


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, GotermError) as error:
        raise KataGoError("KataGo gave an answer that goterm cannot read") from error


def _avoided(position: Position, allowed: Set[Vertex], bans: Bans) -> list[Message]:
    """The bans, with the points that our rules forbid. The protocol wants each move only once."""
    mover = position.to_play
    depths = {Move(mover, at): 1 for at in position.stones(None) if at not in allowed}
    depths |= bans.depths
    if allowed <= bans.at_root(mover):
        depths.pop(Move(mover, None), None)
    lists: dict[tuple[str, int], list[str]] = {}
    for (colour, vertex), depth in depths.items():
        lists.setdefault((colour.letter, depth), []).append(str(vertex or "pass"))
    return [
        {"player": letter, "moves": moves, "untilDepth": depth}
        for (letter, depth), moves in lists.items()
    ]


def _vertex(name: str, size: int) -> Vertex | None:
    return None if name.lower() == "pass" else Vertex.parse(name, size)


def _before_the_ko(position: Position) -> tuple[Position, list[Move]]:
    """KataGo learns of a ko ban only from the move that takes the ko."""
    taking, waiting = position.last_move, position.to_play
    if position.ko and taking and taking.vertex:
        before = position.with_stones({position.ko: waiting, taking.vertex: None})
        before = replace(
            before.with_turn(taking.colour),
            black_captures=position.black_captures - (taking.colour.sign > 0),
            white_captures=position.white_captures - (taking.colour.sign < 0),
        )
        if is_legal(before, taking):
            return before, [taking]
    return position, []


def _rules_name(rules: Rules) -> str:
    if not rules.by_area:
        return "japanese"
    return "tromp-taylor" if rules.capture_dead else "new-zealand" if rules.suicide else "chinese"
