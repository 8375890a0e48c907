"""What a file that has been checked shows, and that in words."""

from dataclasses import dataclass

from goterm.engine.solver.checker.frame_text import describe_frame, side_names, vertices
from goterm.engine.solver.checker.grid import Grid
from goterm.engine.solver.checker.record import Problem
from goterm.engine.solver.checker.threats import ANY, ENDLESS, LIFE, THE_THREATS

# By the worst and the best that are left open for the defender.
BOUNDS = {
    ("seki", "alive"): "cannot be captured",
    ("ko", "alive"): "is ko or better",
    ("dead", "seki"): "cannot be made safe",
    ("dead", "ko"): "is ko or dead",
    ("ko", "seki"): "is ko or seki",
    ("dead", "alive"): "survives given enough ko threats",
}


@dataclass(frozen=True)
class Checked:
    problem: Problem
    defender_need: float | None  # None if the file has no game that this side wins
    attacker_need: float | None
    nodes: int

    @property
    def result(self) -> str:
        """`alive`, `seki`, `ko` or `dead`; or one of BOUNDS, if the file leaves several open."""
        worst, best = "dead", "alive"
        if (need := self.defender_need) is not None and need <= THE_THREATS:
            worst = "alive" if need == ENDLESS else "seki" if need <= -THE_THREATS else "ko"
        if (need := self.attacker_need) is not None:
            best = "dead" if need <= -THE_THREATS else "ko" if need <= THE_THREATS else "seki"
        return worst if worst == best else BOUNDS[worst, best]

    @property
    def basis(self) -> str:
        """`proved` or `solved`."""
        problem = self.problem
        stones = problem.attackers, problem.defenders
        return (
            "proved" if problem.frame.takes_nothing_for_granted(self._grid, *stones) else "solved"
        )

    @property
    def first(self) -> str:
        """Who moves first: `Black` or `White`."""
        attacker, defender = side_names(self.problem)
        return defender if self.problem.defender_first else attacker

    @property
    def target(self) -> str:
        """The targets' vertices, with spaces between."""
        return vertices(self._grid, self.problem.targets)

    def __str__(self) -> str:
        problem, result = self.problem, self.result
        is_framed = problem.frame.in_play != self._grid.all or problem.frame.exits
        is_group = problem.targets.bit_count() > 1
        if result == "alive" and not (is_framed or is_group or problem.defender_first):
            return f"the proof holds: {self.target} is safe ({self.nodes} nodes checked)"
        subject = f"the group {self.target}" if is_group else self.target
        claim = result if result in BOUNDS.values() else f"is {result}"
        lines = [
            f"the proof holds: with {self.first} to play, {subject} {claim} "
            f"({self.basis}, {self.nodes} nodes checked)"
        ]
        if problem.barred:
            lines.append(f"A ko bars {self.first} from {self._grid.name(problem.barred)} at first.")
        attacker, defender = side_names(problem)
        lines += _on_threats(self.defender_need, defender, attacker, "survives")
        lines += _on_threats(self.attacker_need, attacker, defender, "captures it")
        if is_framed:
            lines += describe_frame(problem, is_true=self.basis == "proved")
        return "\n".join(lines)

    @property
    def _grid(self) -> Grid:
        return Grid(self.problem.size)


def _on_threats(need: float | None, winner: str, loser: str, wins: str) -> list[str]:
    if need is None or need <= ANY or need == LIFE:
        return []
    threats = f"{abs(need):.0f} ko threat{'' if abs(need) == 1 else 's'}"
    if need > 0:
        return [f"{winner} {wins}, given {threats}."]
    if need == 0:
        return [f"{winner} {wins}, if {loser} has no ko threat."]
    return [f"{winner} {wins}, but that is shown only against up to {threats}."]
