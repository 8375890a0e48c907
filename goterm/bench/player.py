"""The opponent on 19x19: what a second thread adds, and level 10's time and memory."""

import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control
from goterm.basics.settings import MAX_LEVEL, Settings
from goterm.bench.figure import Figure
from goterm.bench.memory import peak_megabytes
from goterm.commands.moves import make_move
from goterm.session.engine import Engine
from goterm.session.session import Session

SEARCH_SECONDS = 2.0
# A whole game at level 10 takes minutes, so most of it is played at first sight.
QUICK_LEVEL = 5
MOVES_THOUGHT_ABOUT = (1, 60, 120, 180)
LAST_MOVE = 240


def figures() -> Iterator[Figure]:
    one, two = _playout_rate(1), _playout_rate(2)
    yield Figure("playouts in the tree, one thread", one, "/s")
    yield Figure("two threads against one", two / one, "times")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        seconds, megabytes = pool.submit(_play).result()
    yield Figure(
        f"a move at level 10, the mean of {len(seconds)}", sum(seconds) / len(seconds), "s"
    )
    yield Figure("the slowest of them", max(seconds), "s")
    yield Figure("peak memory in a game with those moves", megabytes, "MB")


def _playout_rate(threads: int) -> float:
    player, position = Engine(Settings(threads=threads)).player, Position.empty(19)
    allowed = set(position.stones(None))
    with closing(player.analyse(position, Terms(komi=7.5), allowed, Control())) as search:
        before, start = next(search).playouts, time.perf_counter()
        after = next(c for c in search if time.perf_counter() - start > SEARCH_SECONDS).playouts
        return (after - before) / (time.perf_counter() - start)


def _play() -> tuple[list[float], float]:
    """The seconds of each move at level 10, and the process's peak memory."""
    session, seconds = Session(Settings(seed=1, resign=False)), []
    session.new_game(19)
    session.engine.player.prepare()
    for number in range(1, LAST_MOVE + 1):
        session.settings.level = MAX_LEVEL if number in MOVES_THOUGHT_ABOUT else QUICK_LEVEL
        start = time.perf_counter()
        make_move(session, session.position.to_play)
        if number in MOVES_THOUGHT_ABOUT:
            seconds.append(time.perf_counter() - start)
    return seconds, peak_megabytes()
