"""The safety search: on the sample, on 19x19 games, and with its table full."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.bench.figure import Figure
from goterm.bench.games import self_play
from goterm.bench.memory import peak_megabytes
from goterm.engine.solver.prover import Prover
from goterm.game.formats.sgf import load_game

GAMES, MOVES, STRINGS, NODES = 3, 220, 6, 40_000


def figures() -> Iterator[Figure]:
    sample = load_game("sample_games/endgame.sgf").position
    _search(sample, Vertex.parse("E2", 9), 1)
    for name in ("E2", "B8"):
        _, seconds = _search(sample, Vertex.parse(name, 9))
        yield Figure(f"proof of {name} in the sample", seconds, "s")
    runs = [
        _search(position, min(string), NODES)
        for position in (self_play(MOVES, breadth=3, seed=seed)[-1] for seed in range(GAMES))
        for string in sorted(position.strings(), key=len)[-STRINGS:]
    ]
    nodes, seconds = map(sum, zip(*runs, strict=True))
    yield Figure("safety nodes, 19x19 games, one core", nodes / seconds, "a second")
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        growth = fresh.submit(_growth_at_ten_budgets).result()
    yield Figure("memory for a search of ten times the budget", growth, "MB")


def _search(position: Position, target: Vertex, nodes: int | None = None) -> tuple[int, float]:
    began = time.perf_counter()
    safety = Prover(Settings()).status(position, target, Control(), nodes)
    return safety.nodes, time.perf_counter() - began


def _growth_at_ten_budgets() -> float:
    stone = Vertex(3, 3)  # alone on the board, where no search can end
    position = Position.empty(19).with_stones({stone: Colour.BLACK})
    _search(position, stone, 1)
    before = peak_megabytes()
    _search(position, stone, 10 * Settings().safety_nodes)
    return peak_megabytes() - before
