"""The bare board, by light playouts."""

import time
from collections.abc import Iterator

from goterm.basics.position import Position
from goterm.bench.figure import Figure
from goterm.engine.board.convert import board_from
from goterm.engine.board.light_playout import LightPlayouts, run_light_playouts
from goterm.jit.dice import seed_dice

PLAYOUTS = {9: 100_000, 19: 25_000}


def figures() -> Iterator[Figure]:
    for size, count in PLAYOUTS.items():
        board, state = board_from(Position.empty(size)), LightPlayouts.new()
        seed_dice(state.dice, 1)
        run_light_playouts(board, state, 1)
        began = time.perf_counter()
        run_light_playouts(board, state, count)
        rate = count / (time.perf_counter() - began)
        yield Figure(f"light playouts, {size}x{size}, one core", rate, "a second")
