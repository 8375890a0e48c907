"""Positions that several tests ask about, and short ways to ask."""

from functools import cache

from goterm.basics.search import Control, position_after
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.network.network import Network
from goterm.engine.solver.checker.check import check_proof
from goterm.engine.solver.proof_file import proof_sgf
from goterm.engine.solver.solver import Solver
from goterm.engine.solver.stepping import SafetySearch
from tests.diagrams import at, diagram, vertices

PLENTY = 3_000_000  # nodes
MEGABYTES = 512

# White defends these two, and the target is A7.
STRAIGHT_THREE = diagram(
    """
    . . . O X . X .
    O O O O X X X X
    X X X X X . . .
    """
)
STRAIGHT_FOUR = diagram(
    """
    . . . . O X . X
    O O O O O X X .
    X X X X X X X X
    """
)
RECTANGULAR_SIX = diagram(  # ko, if Black starts at B13
    """
    . . . O . X
    . . . O X X
    O O O O X X
    X X X X X .
    """,
    size=13,
)


def searched(position, name, nodes=50_000):
    search = SafetySearch(position, at(str(name)), nodes, MEGABYTES)
    Control().finish(search)
    return search


def safety(position, name, nodes=50_000):
    return searched(position, name, nodes).result()


def safety_proof(position, name, strategy):
    return proof_sgf(strategy.safety_problem(position, at(str(name))), [strategy]).encode()


@cache
def solver(**settings):
    chosen = Settings(**{"threads": 1, "solver_memory": MEGABYTES, **settings})
    return Solver(chosen, Network(chosen))


def solve(position, stones="", region=(), **options):
    """The certain answer, once the checker has accepted its proof."""
    problems = solver().problems(position, vertices(stones), region)
    return verified(solver().solve(problems, Control(), **{"nodes": PLENTY, **options}))


def verified(answer):
    assert answer.is_certain
    checked = check_proof(proof_sgf(answer.problem, answer.proofs).encode())
    assert checked.result == answer.result
    assert checked.basis in (answer.basis, "proved")  # a frame may happen to be true
    position_after(answer.problem.position, answer.main_line)  # raises if a move is illegal
    return answer


def turned(vertex, size, symmetry):
    row, column = (
        size - 1 - line if symmetry >> bit & 1 else line for bit, line in enumerate(vertex)
    )
    return Vertex(column, row) if symmetry & 4 else Vertex(row, column)
