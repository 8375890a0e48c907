"""For `goterm solve`: the safety of each dragon on a board, and then its life and death."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.solver.result import Answer, Basis, Points, Result, Safety, Verdict
from goterm.session.session import Session
from goterm.session.tsumego import Solution, share_of_time


@dataclass(frozen=True, slots=True)
class Finding:
    vertex: Vertex
    stones: Points
    safety: Safety
    seconds: float
    solution: Solution | None  # None for the wall round a problem


def examine(session: Session, vertices: Sequence[Vertex], first: Colour) -> list[Finding]:
    """Of the strings at `vertices`, or of every dragon. The dragons share `solve_seconds`."""
    from goterm.engine.solver.frames.groups import is_a_diagram

    position = session.position
    if vertices:
        targets = {vertex: position.string(vertex) for vertex in vertices if position.owner(vertex)}
    else:
        targets = {each.heart: each.stones for each in session.engine.inspector.dragons(position)}
    safeties = _safeties(session, list(targets))
    safe = {vertex for vertex in targets if safeties[vertex][0].verdict is Verdict.SAFE}
    groups = {vertex: stones for vertex, stones in targets.items() if vertex not in safe}
    if not vertices and is_a_diagram(position) and all(map(position.stones, Colour)):
        group = session.tsumego.problems(first, ())[0].group
        groups = {vertex: group for vertex, stones in groups.items() if stones & group}
    solved = _solve(session, list(dict.fromkeys(groups.values())), first, share=not vertices)
    solutions = {vertex: solved[group] for vertex, group in groups.items()}
    solutions |= {each: _alive(session, position, each, *safeties[each]) for each in safe}
    return [
        Finding(vertex, stones, *safeties[vertex], solutions.get(vertex))
        for vertex, stones in targets.items()
    ]


def _safeties(session: Session, vertices: list[Vertex]) -> dict[Vertex, tuple[Safety, float]]:
    from rich.console import Console
    from rich.progress import track

    from goterm.engine.solver.securing import solve_each

    prover, screen = session.engine.prover, Console(stderr=True)
    solving = solve_each(
        prover, session.position, vertices, session.control, session.settings.threads
    )
    hidden = not screen.is_terminal
    shown = track(solving, "Proving", len(vertices), console=screen, transient=True, disable=hidden)
    return {each.vertex: (each.safety, each.seconds) for each in shown}


def _solve(
    session: Session, groups: list[Points], first: Colour, share: bool
) -> dict[Points, Solution]:
    end, solutions = time.monotonic() + session.settings.solve_seconds, {}
    for done, group in enumerate(groups):
        seconds = share_of_time(end, len(groups) - done)
        problems = session.tsumego.problems(first, group)
        answer = session.engine.solver.solve(
            problems, session.control, seconds=seconds if share else None
        )
        solutions[group] = Solution(tuple(problems), answer)
    return solutions


def _alive(
    session: Session, position: Position, vertex: Vertex, safety: Safety, seconds: float
) -> Solution:
    """A safe string is alive even with the attacker to play, and needs no other search."""
    proof = session.engine.prover.strategy(position, vertex, session.control)
    problem, spent = proof.safety_problem(position, vertex), (safety.nodes, seconds)
    answer = Answer(problem, Result.ALIVE, None, Basis.PROVED, (), *spent, proofs=(proof,))
    return Solution(tuple(session.tsumego.problems(problem.position.to_play, [vertex])), answer)
