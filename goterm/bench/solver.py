"""Life and death: how fast the solver searches, how many nodes a proof takes, and two threads."""

import statistics
from collections.abc import Iterator

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.bench.figure import Figure
from goterm.engine.network.network import Network
from goterm.engine.solver.result import Answer, Problem, Result
from goterm.engine.solver.solver import Solver
from goterm.training.solver.enclosed import half_of_them_kos

ENCLOSED, SORTING_NODES = 100, 60_000
SHAPES = {  # Black's stones, and White's; White moves first
    "L group": ("B3 C3 D3 D2", "B4 C4 D4 E4 E3 E2"),
    "long L group": ("B3 C3 D3 E3 E2", "B4 C4 D4 E4 F4 F3 F2"),
    "carpenter's square": ("B4 C4 D4 D3 D2", "B5 C5 D5 E5 E4 E3 E2"),
    "L+2 group": ("B4 B3 C3 D3 D2 E2", "B5 C5 C4 D4 E4 E3 F3 F2"),
    "door group": ("C2 C3 D3 E3 F3 G3 G2", "B2 B3 B4 C4 D4 E4 F4 G4 H4 H3 H2"),
}


def figures() -> Iterator[Figure]:
    one, two = (Solver(Settings(threads=n), Network(Settings())) for n in (1, 2))
    shapes = {name: one.problems(_diagram(*stones))[0] for name, stones in SHAPES.items()}
    runs = [(_solve(one, problem), _solve(two, problem)) for problem in shapes.values()]
    for name, (alone, _) in zip(shapes, runs, strict=True):
        yield Figure(f"{name}: {alone.result}, {alone.basis}", alone.nodes, "nodes")
    seconds = sum(alone.seconds for alone, _ in runs)
    yield Figure(
        "those, one thread", sum(alone.nodes for alone, _ in runs) / seconds, "nodes a second"
    )
    yield Figure(
        "two threads against one", seconds / sum(both.seconds for _, both in runs), "times as fast"
    )

    def is_ko(problem: Problem) -> bool:
        """By reading, if need be, so that hard kos are not left out."""
        return one.solve([problem], Control(), nodes=SORTING_NODES, brief=True).result is Result.KO

    answers = [_solve(two, problem) for problem in half_of_them_kos(ENCLOSED, is_ko)]
    certain = [answer for answer in answers if answer.is_certain]
    yield Figure(
        "enclosed problems, up to 20 empty points: certain", 100 * len(certain) / ENCLOSED, "%"
    )
    yield Figure("of which kos", sum(answer.result is Result.KO for answer in certain), "problems")
    yield Figure("mean time, two threads", statistics.mean(each.seconds for each in answers), "s")
    yield Figure("median proof", statistics.median(each.nodes for each in certain), "nodes")


def _solve(solver: Solver, problem: Problem) -> Answer:
    return solver.solve([problem], Control(), brief=True)


def _diagram(black: str, white: str) -> Position:
    sides = (Colour.BLACK, black), (Colour.WHITE, white)
    stones = {Vertex.parse(name, 19): colour for colour, names in sides for name in names.split()}
    return Position.empty(19).with_stones(stones).with_turn(Colour.WHITE)
