import shutil
from concurrent.futures import ThreadPoolExecutor

from goterm.engine.tactics.policy import weights


def test_threads_that_ask_at_once_get_the_same_array(tmp_path, monkeypatch):
    monkeypatch.setattr(weights, "SHIPPED", shutil.copy(weights.SHIPPED, tmp_path / "unread.npz"))
    with ThreadPoolExecutor(8) as pool:
        arrays = list(pool.map(lambda _: weights.shipped_values(), range(8)))
    assert len(set(map(id, arrays))) == 1
