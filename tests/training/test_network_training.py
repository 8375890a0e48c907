import sys
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from numpy.lib.recfunctions import repack_fields

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import position_after
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.cli import label
from goterm.engine.network.network import Network
from goterm.engine.network.weights import Shape
from goterm.training.games import Recorded
from goterm.training.network.batches import make_batchers
from goterm.training.network.labelling import Labeller
from goterm.training.network.labels import load_labels
from goterm.training.network.weak_games import weak_games
from tests.engine.network.plain import forward_pass, random_weights

# Stands in for KataGo: every move is as good as any other, and the top row is Black's.
TEACHER = """#!{python}
import json, sys
for query in map(json.loads, sys.stdin):
    size = query.get("boardXSize", 1)
    rest = size * size - size
    answer = dict(policy=[1 / size**2] * size**2 + [0], ownership=[1] * size + [-1] * rest)
    answer |= dict(id=query["id"], rootInfo=dict(scoreLead=0, winrate=0.5))
    print(json.dumps(answer), flush=True)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "katago").write_text(TEACHER.format(python=sys.executable))
    (tmp_path / "katago").chmod(0o755)
    (tmp_path / "game.sgf").write_text("(;SZ[5];B[cc];W[cd];B[dd];W[bc];B[cb])")
    return tmp_path


def run_label(folder, size=5, katago="katago"):
    game, output = folder / "game.sgf", folder / "labels.npz"
    arguments = [game, "--model", game, "--katago", folder / katago, "-o", output, "--size", size]
    words = [*map(str, arguments), "--positions", "40"]
    CliRunner().invoke(label.command, words, catch_exceptions=False)
    return output


def test_labels_are_in_rows_from_the_bottom(folder):
    labels = load_labels(run_label(folder))
    assert len(labels) == 40
    assert (labels["ownership"][:, -5:] == 1).all()
    assert set(labels["played"]) == {-1, 12, 7, 8, 11, 17}


def test_labelling_says_what_is_missing(folder):
    with pytest.raises(GotermError, match="no legal 9x9 game"):
        run_label(folder, size=9)
    with pytest.raises(GotermError, match="cannot run"):
        run_label(folder, katago="nothing")
    with pytest.raises(GotermError, match="not written by goterm label"):
        load_labels(folder / "game.sgf")


def test_labels_are_kept_when_the_teacher_dies(folder):
    dying = TEACHER.replace(
        "map(json.loads, sys.stdin)", "(json.loads(input()) for _ in range(20))"
    )
    (folder / "katago").write_text(dying.format(python=sys.executable))
    with pytest.raises(GotermError, match="KataGo"):
        run_label(folder)
    assert 10 < len(load_labels(folder / "labels.npz")) <= 20


def test_a_recorded_move_is_on_an_empty_point_under_every_symmetry(folder):
    (batcher,) = make_batchers([run_label(folder)], [folder / "game.sgf"], seed=1)
    batch = batcher.batch(0, 100)
    stones = batch.planes[..., 1:9].sum(-1).reshape(100, 25)
    assert (batch.human.sum(1) == 1).all()
    assert not (batch.human * stones).any()


def test_labels_of_version_1_still_load(folder):
    labels = load_labels(run_label(folder))
    old = labels[["points", "to_play", "ko", "recent", "played", "policy", "ownership", "lead"]]
    np.savez(folder / "old.npz", version=1, labels=repack_fields(old))
    loaded = load_labels(folder / "old.npz")
    assert all(np.array_equal(loaded[name], labels[name]) for name in old.dtype.names)
    assert np.isnan(loaded["win_rate"]).all()


def test_weak_games_are_legal_and_some_have_a_handicap():
    games = list(islice(weak_games(Network(Settings()), 7, seed=1), 8))
    assert {any(game.start.points) for game in games} == {True, False}
    for game in games:
        assert position_after(game.start, game.moves).last_move == game.moves[-1]


def test_the_trainer_computes_what_numpy_does(folder):
    torch = pytest.importorskip("torch")
    from goterm.training.network.model import TorchNetwork

    (batcher,) = make_batchers([run_label(folder)], [], seed=1)
    arrays, batch = random_weights(Shape(32, 2)), batcher.batch(6, 0)
    outputs = TorchNetwork(arrays)(*map(torch.from_numpy, batch[:3]))
    for slot, inputs in enumerate(zip(*batch[:3], strict=True)):
        for name, plain in forward_pass(arrays, *inputs).items():
            assert np.allclose(getattr(outputs, name)[slot].detach(), plain, atol=1e-3)


def test_a_network_that_has_grown_starts_as_it_was(folder):
    pytest.importorskip("torch")
    from goterm.training.network.model import first_weights

    (batcher,) = make_batchers([run_label(folder)], [], seed=1)
    small, inputs = random_weights(Shape(32, 2)), [each[0] for each in batcher.batch(1, 0)[:3]]
    before, after = (
        forward_pass(each, *inputs) for each in (small, first_weights(Shape(48, 4), small, 1))
    )
    assert all(np.allclose(before[name], after[name]) for name in ("strong", "owner", "lead"))


def test_training_resumes_from_its_checkpoint(folder):
    pytest.importorskip("torch")
    from goterm.training.network.learning import Training

    batchers, first = make_batchers([run_label(folder)], [], 1), random_weights(Shape(32, 1))
    training = Training(first)
    (report,) = training.run(batchers, seconds=1e-9)
    (path := folder / "checkpoint").write_bytes(training.checkpoint())
    resumed = Training.resume(path)
    assert not list(resumed.run(batchers, seconds=1e-9))
    assert np.array_equal(resumed.model.arrays()["trunk"], training.model.arrays()["trunk"])
    assert not np.array_equal(resumed.model.arrays()["trunk"], first["trunk"])
    (later,) = resumed.run(batchers, resumed.seconds + 1e-9)
    assert later.positions == 2 * report.positions
    with pytest.raises(GotermError, match="not written by goterm train-network"):
        Training.resume(folder / "game.sgf")


def test_positions_that_puzzle_the_pupil_are_labelled():
    def evaluate(position, first):
        stones = sum(map(bool, position.points))
        return SimpleNamespace(ownership=np.full(1, first * stones))

    teacher = SimpleNamespace(ask=lambda *_: SimpleNamespace(lead=0, policy=np.zeros(25)))
    moves = [Move(list(Colour)[n % 2], Vertex(*divmod(2 * n, 5))) for n in range(9)]
    labeller = Labeller(teacher, SimpleNamespace(evaluate=evaluate), recorded=3, wander=1, seed=1)
    examples = islice(labeller.of_weak([Recorded(Position.empty(5), moves)]), 3)
    assert {7, 8} <= {sum(map(bool, each.position.points)) for each in examples}
