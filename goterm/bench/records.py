"""Time and memory for each kind of input, at a large size and at ten times that."""

import random
import time
import tracemalloc
from collections.abc import Callable, Iterator
from string import ascii_lowercase

from goterm.bench.figure import Figure
from goterm.game.formats.sgf import parse_game, to_sgf
from goterm.gtp.server import Server
from goterm.session.session import Session

MOVES_IN_A_VARIATION = 100
_POINTS = [column + row for column in ascii_lowercase[:19] for row in ascii_lowercase[:19]]

Work = Callable[[], object]


def _moves(dice: random.Random) -> list[str]:
    points = dice.sample(_POINTS, MOVES_IN_A_VARIATION)
    return [f";{'BW'[number % 2]}[{point}]" for number, point in enumerate(points)]


def _reading(text: str, encoding: str = "utf-8") -> Work:
    data = text.encode(encoding)

    def work() -> str:
        game = parse_game(data)
        while game.forward():
            game.position_at(game.node)
        return to_sgf(game)

    return work


def _variations(nodes: int) -> Work:
    dice = random.Random(1)
    lines = ("".join(_moves(dice)) for _ in range(nodes // MOVES_IN_A_VARIATION))
    return _reading(f"(;SZ[19]({')('.join(lines)}))")


def _nesting(depth: int) -> Work:
    return _reading("(;SZ[19]" + "(;B[](;W[]" * (depth // 2) + ")" * (depth + 1))


def _undeclared_text(comments: int) -> Work:
    return _reading("(;SZ[19]" + ";C[黑棋这手太重了，应该先在角上做活。]" * comments + ")", "gbk")


def _commands(count: int) -> Work:
    game = ["clear_board", *(f"play b {c}{row}" for c in "ABC" for row in range(1, 20)), "undo"]
    lines = (game * count)[:count]
    return lambda: Server(Session(), lambda reply: None).serve(lines)


_INPUTS = (
    ("open, step, save: {:,} nodes", _variations, 5000),
    ("the same, nested {:,} deep", _nesting, 1000),
    ("the same, {:,} comments in undeclared GBK", _undeclared_text, 1000),
    ("GTP, {:,} commands", _commands, 1000),
)


def figures() -> Iterator[Figure]:
    for name, make, usual in _INPUTS:
        make(MOVES_IN_A_VARIATION)()  # imports and tables are not part of the cost
        for size in (usual, 10 * usual):
            work, began = make(size), time.process_time()
            work()
            yield Figure(name.format(size), time.process_time() - began, "s")
            yield Figure(f"{name.format(size)}, memory", _peak_megabytes(work), "MB")


def _peak_megabytes(work: Work) -> float:
    """In a run of its own, since tracing is slow."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()
