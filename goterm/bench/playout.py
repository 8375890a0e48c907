"""Playouts, the map of ownership, graphs, and the training of patterns."""

import multiprocessing
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move
from goterm.bench.figure import Figure
from goterm.bench.memory import peak_megabytes
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import PASS, to_move_vertex
from goterm.engine.graph.graph import parse_shape
from goterm.engine.graph.shares import estimate_shares
from goterm.engine.playout.playout import play_out
from goterm.engine.playout.sampling import OwnershipSampler
from goterm.engine.playout.state import Playout
from goterm.engine.playout.weights import load_policy
from goterm.jit.dice import seed_dice
from goterm.session.engine import Engine
from goterm.training.games import Recorded
from goterm.training.patterns import PatternLearner

PLAYOUTS = {9: 6000, 19: 1500}  # about half a second of each
REPEATS = 3
GAMES, MOVES = 200, 210  # a typical record's length
MOVES_BETWEEN_MAPS = 25


def figures() -> Iterator[Figure]:
    speeds = {size: _playouts_a_second(size, threads=1) for size in PLAYOUTS}
    for size, speed in speeds.items():
        yield Figure(f"learned playouts, {size}x{size}, one thread", speed, "a second")
    gain = _playouts_a_second(19, threads=2) / speeds[19]
    yield Figure("learned playouts, 19x19, two threads against one", gain, "times")
    yield Figure("light playouts on a graph, 19x19 torus, one thread", _on_a_graph(), "a second")
    games = [_played_out(seed) for seed in range(GAMES)]
    yield from _maps(games[0])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        yield from fresh_process.submit(_training, games).result()


def _playouts_a_second(size: int, threads: int) -> float:
    """From the empty board, with no damping."""
    speeds = []
    for _ in range(REPEATS):
        sampler = OwnershipSampler(Position.empty(size), Settings(threads=threads), set())
        start = time.perf_counter()
        sampler.run(PLAYOUTS[size] * threads, Control())
        speeds.append(sampler.playouts / (time.perf_counter() - start))
    return statistics.median(speeds)


def _on_a_graph() -> float:
    graph = parse_shape("torus:19x19")
    estimate_shares(graph, Settings(playouts=1), Control())
    start = time.perf_counter()
    shares = estimate_shares(graph, Settings(playouts=10_000, threads=1), Control())
    return shares.playouts / (time.perf_counter() - start)


def _played_out(seed: int) -> Recorded:
    state, start = Playout.new(), Position.empty(19)
    seed_dice(state.dice, seed)
    play_out(state, load_policy(), board_from(start), PASS, PASS)
    colours = start.to_play, start.to_play.opponent
    points = [int(change.point) for change in state.board.history[:MOVES]]
    return Recorded(start, [Move(colours[n % 2], to_move_vertex(p)) for n, p in enumerate(points)])


def _maps(game: Recorded) -> Iterator[Figure]:
    estimator, position = Engine(Settings()).estimator, game.start
    first, sharpest = [], []
    for number, move in enumerate(game.moves, 1):
        position = position.play(move)
        if number % MOVES_BETWEEN_MAPS == 0:
            start, estimates = time.perf_counter(), estimator.refine(position, Terms(), Control())
            seconds = [time.perf_counter() - start for _ in estimates]
            first.append(seconds[0])
            sharpest.append(seconds[-1])
    yield Figure("first map after a move, 19x19, median", statistics.median(first), "s")
    yield Figure("sharpest map after a move, 19x19, median", statistics.median(sharpest), "s")


def _training(games: list[Recorded]) -> list[Figure]:
    learner = PatternLearner()
    learner.learn(games[0])
    start = time.perf_counter()
    for game in games:
        learner.learn(game)
    speed = len(games) / (time.perf_counter() - start)
    return [
        Figure(f"training patterns, games of {MOVES} moves", speed, "a second"),
        Figure("training patterns, memory", peak_megabytes(), "MB"),
    ]
