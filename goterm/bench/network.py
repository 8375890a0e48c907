"""The network on 19x19, compiled for each width of vector that this processor can run."""

import multiprocessing
import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

import numpy as np

from goterm.basics.position import Position
from goterm.basics.settings import Settings
from goterm.bench.figure import Figure
from goterm.bench.games import self_play
from goterm.engine.board.board import Board
from goterm.engine.board.convert import set_up
from goterm.engine.board.points import NO_POINT
from goterm.engine.network.forward import LAYER, ForwardPass, NetworkWeights, convolve, run_network
from goterm.engine.network.network import Network, recent_points
from goterm.jit.kernel import entry_point
from goterm.jit.machine_code import Processor, processor
from goterm.jit.records import Int8s, Int16s, as_array

# The standard levels of x86-64 below AVX-512, with the features that choose a tile.
NARROWER = {
    "AVX2": Processor("x86-64-v3", "+avx,+avx2,+fma"),
    "SSE": Processor("x86-64-v2", "+sse4.2"),
}
WIDTH = 19
MOVES = 120
ROUNDS = 40
TRIES_IN_A_ROUND = 10
REPEATS = 10  # of one convolution, to hide the cost of calling it from Python


def figures() -> Iterator[Figure]:
    host = processor()
    own = "AVX-512" if host.has("avx512f") else "this processor's vectors"
    targets = {own: host} | {name: each for name, each in NARROWER.items() if can_run(each)}
    seconds = _fastest(targets, self_play(MOVES)[-1])
    for name, (layer, whole) in seconds.items():
        yield Figure(f"one convolution with {name}", 1e6 * layer, "us")
        yield Figure(f"the whole network with {name}", 1e6 * whole, "us")
        if name != own:
            yield Figure(f"that, against {own}", whole / seconds[own][1], "times")


def can_run(target: Processor) -> bool:
    return all(processor().has(feature[1:]) for feature in target.features.split(","))


def variables(target: Processor) -> dict[str, str]:
    """The environment in which a new process compiles for `target`."""
    return {"NUMBA_CPU_NAME": target.name, "NUMBA_CPU_FEATURES": target.features}


def _fastest(targets: dict[str, Processor], position: Position) -> dict[str, list[float]]:
    """The targets take turns, so that other work on the machine slows them all alike."""
    with ExitStack() as stack:
        pools = {name: stack.enter_context(_process_for(each)) for name, each in targets.items()}
        rounds = [
            [pool.submit(_time_round, position).result() for pool in pools.values()]
            for _ in range(ROUNDS)
        ]
    return dict(zip(targets, np.min(rounds, axis=0).tolist(), strict=True))


def _process_for(target: Processor) -> ProcessPoolExecutor:
    """A process takes its environment as it starts, and reads the target as it imports kernels."""
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    usual = dict(os.environ)
    os.environ.update(variables(target))
    try:
        pool.submit(os.getpid).result()
    finally:
        os.environ.clear()
        os.environ.update(usual)
    return pool


def _time_round(position: Position) -> tuple[float, float]:
    """The least seconds of one convolution, and of the whole network."""
    weights, board, forward = Network(Settings()).weights, Board.new(), ForwardPass.new()
    contents = as_array(np.frombuffer(bytearray(position.points), np.int8))
    recent, to_play = recent_points(position), int(position.to_play)
    layers, wholes = [], []
    for _ in range(TRIES_IN_A_ROUND):
        start = time.perf_counter()
        _evaluate(weights, board, contents, to_play, recent, forward)
        middle = time.perf_counter()
        _convolve_repeatedly(weights, forward)
        wholes.append(middle - start)
        layers.append((time.perf_counter() - middle) / REPEATS)
    return min(layers), min(wholes)


# These are not entry points, since calling one of those compiles the whole engine for the target.
@entry_point
def _evaluate(
    weights: NetworkWeights,
    board: Board,
    contents: Int8s,
    to_play: int,
    recent: Int16s,
    forward: ForwardPass,
) -> None:
    set_up(board, WIDTH, contents, to_play, NO_POINT)
    run_network(weights, board, recent, 0, forward)


@entry_point
def _convolve_repeatedly(weights: NetworkWeights, forward: ForwardPass) -> None:
    for _ in range(REPEATS):
        convolve(forward.trunk, weights.trunk[:LAYER], weights.trunk_bias, forward.inner, WIDTH)
