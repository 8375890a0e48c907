"""The state of a match, from engine A's side."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from goterm.basics.colour import Colour
from goterm.match.plan import Outcome, Plan
from goterm.match.rating import CONFIDENCE, Rating, elo
from goterm.match.referee import UNDECIDED


@dataclass(frozen=True, slots=True)
class Standings:
    plan: Plan
    outcomes: Collection[Outcome]

    def victor(self, outcome: Outcome) -> str:
        """The engine that won, A or B, or "" if neither did."""
        if outcome.winner is None:
            return ""
        return "A" if outcome.winner is self.plan.first_colour(outcome.number) else "B"

    def wins(self, engine: str) -> int:
        return sum(self.victor(outcome) == engine for outcome in self.outcomes)

    @property
    def decided(self) -> int:
        return sum(outcome.result != UNDECIDED for outcome in self.outcomes)

    @property
    def draws(self) -> int:
        return self.decided - self.wins("A") - self.wins("B")

    @property
    def rating(self) -> Rating | None:
        return Rating.of(self.wins("A") + self.draws / 2, self.decided) if self.decided else None

    def describe(self, outcome: Outcome) -> str:
        colour, victor = self.plan.first_colour(outcome.number), self.victor(outcome)
        return (
            f"game {outcome.number}: A {colour}, {outcome.result}, "
            f"{victor or 'nobody'} wins, {outcome.moves} moves"
        ) + (f" ({outcome.cause})" if outcome.cause else "")

    def as_json(self) -> dict[str, Any]:
        """An unbounded Elo difference is null."""
        rating = self.rating
        rates = [rating.rate, rating.low, rating.high] if rating else []
        elos = [round(value) if math.isfinite(value) else None for value in map(elo, rates)]
        return {
            "version": 1,
            "games": len(self.outcomes),
            "wins": {engine: self.wins(engine) for engine in "AB"},
            "draws": self.draws,
            "undecided": len(self.outcomes) - self.decided,
            "repeats": self._repeats(),
            "win_rate": dict(zip(("value", "low", "high"), rates, strict=False)),
            "elo": dict(zip(("value", "low", "high"), elos, strict=False)),
        }

    def __str__(self) -> str:
        lines = [self._engine_line("A", self.plan.first), self._engine_line("B", self.plan.second)]
        if rating := self.rating:
            lines += [
                f"A wins {rating.rate:.1%} of {self.decided} games "
                f"({CONFIDENCE:.0%} interval {rating.low:.1%} to {rating.high:.1%})",
                f"Elo of A over B: {elo(rating.rate):+.0f} "
                f"({elo(rating.low):+.0f} to {elo(rating.high):+.0f})",
            ]
        remarks = {
            "Drawn, and counted as half a win": self.draws,
            "Undecided, and left out (a --referee settles these)": len(self.outcomes)
            - self.decided,
            "Repeats of another game (a {seed} in the command lines may help)": self._repeats(),
        }
        return "\n".join(lines + [f"{what}: {count}" for what, count in remarks.items() if count])

    def _engine_line(self, engine: str, command_line: str) -> str:
        won = [outcome for outcome in self.outcomes if self.victor(outcome) == engine]
        as_black = sum(outcome.winner is Colour.BLACK for outcome in won)
        by_forfeit = sum(outcome.result.endswith("+F") for outcome in won)
        seconds = sum(outcome.seconds["AB".index(engine)] for outcome in self.outcomes)
        return (
            f"{engine}: {command_line}\n   won {len(won)} ({as_black} as Black, "
            f"{len(won) - as_black} as White, {by_forfeit} by forfeit), "
            f"{seconds / max(len(self.outcomes), 1):.1f} s a game"
        )

    def _repeats(self) -> int:
        played = [outcome.fingerprint for outcome in self.outcomes if "+F" not in outcome.result]
        return len(played) - len(set(played))
