import time
from concurrent.futures import ThreadPoolExecutor

from goterm.basics.settings import Settings
from goterm.session.engine import Engine


def test_threads_that_ask_at_once_share_one_prover(monkeypatch):
    slow = "goterm.engine.solver.prover.Prover", lambda _: time.sleep(0.05) or object()
    monkeypatch.setattr(*slow)
    engine = Engine(Settings())
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: engine.prover, range(4)))) == 1
