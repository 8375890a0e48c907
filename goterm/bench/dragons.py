"""The dragon inspector on 19x19 middle games, which the network plays against itself."""

import time
from collections.abc import Iterator

from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.bench.figure import Figure
from goterm.bench.games import self_play
from goterm.engine.dragons.report import FIRST_LOOK
from goterm.session.engine import Engine

WARM_UP, MIDDLE_GAMES = 12, (100, 150)  # moves


def figures() -> Iterator[Figure]:
    engine = Engine(Settings())
    game = self_play(max(MIDDLE_GAMES))
    list(engine.inspector.judgements(game[WARM_UP], Control()))
    for move in MIDDLE_GAMES:
        start = time.perf_counter()
        count = len(engine.inspector.dragons(game[move]))
        name = f"19x19 at move {move}, {count} dragons"
        yield Figure(f"dragon list, {name}", time.perf_counter() - start, "s")
        for look, effort in (("a first status for all", FIRST_LOOK), ("every status, checked", 1)):
            list(engine.inspector.judgements(game[move], Control(), effort))
            yield Figure(f"{look}, {name}", time.perf_counter() - start, "s")
