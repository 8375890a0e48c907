import lzma

import pytest
from click.testing import CliRunner

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.cli.train import command
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import PASS, to_move_vertex, to_point
from goterm.engine.playout.features import NAKADE, SIZE_CLASSES
from goterm.engine.playout.playout import next_move
from goterm.engine.playout.state import Playout, begin
from goterm.engine.playout.weights import load_policy
from goterm.jit.dice import seed_dice
from goterm.training.games import read_games
from tests.diagrams import at, diagram

PLAIN = "(;SZ[9]HA[2]AB[cc][gg];W[ee];B[];W[ef])"
COMMENTED = "(;SZ[9]HA[2]AB[cc][gg];W[ee]C[(hm);B[aa\\]](;B[];W[ef])(;B[aa]))"


def test_files_folders_collections_and_packed_sets_give_the_same_games(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "ONE.SGF").write_text(COMMENTED)
    (tmp_path / "two.sgf").write_text(PLAIN + COMMENTED)
    (tmp_path / "set.sgf.xz").write_bytes(lzma.compress(f"{PLAIN}\n\n{COMMENTED}\r\n".encode()))
    (tmp_path / "one.sgf.xz").write_bytes(lzma.compress(PLAIN.replace(";W", "\n;W").encode()))
    (tmp_path / "notes.txt").write_text("not a game")
    first, *others = read_games([tmp_path])
    assert others == [first] * 5
    assert list(map(str, first.moves)) == ["White E5", "Black pass", "White E4"]
    assert first.start.stones(Colour.BLACK) == [at("C7"), at("G3")]


def test_bad_games_are_counted_and_the_rest_are_kept(tmp_path):
    (tmp_path / "a.sgf.xz").write_bytes(lzma.compress(f"{PLAIN}\nrubbish\n(;SZ[9])\n".encode()))
    (tmp_path / "b.sgf.xz").write_bytes(b"not packed")
    assert [game is None for game in read_games([tmp_path])] == [False, True, True, True]
    with pytest.raises(GotermError, match="no such file"):
        next(read_games([tmp_path, tmp_path / "gone"]))


def test_a_habit_in_the_games_is_learned(tmp_path):
    """White always answers a stone by attaching to it."""
    habit = "(;SZ[9];B[cc];W[cd];B[gg];W[fg];B[gc];W[gd];B[cg];W[dg])\n"
    (games := tmp_path / "games.sgf").write_text(habit * 300 + "(;SZ[9];B[cc];W[cc])")
    weights = tmp_path / "own.npz"
    result = CliRunner().invoke(command, [str(games), "-o", str(weights)], catch_exceptions=False)
    assert "300 games learned, 1 skipped" in result.output
    state, policy = Playout.new(), load_policy(weights)
    assert policy.local_reply[NAKADE * SIZE_CLASSES] > 0  # though these games never show one
    seed_dice(state.dice, 1)
    board = board_from(diagram(". . . .\n" * 3 + ". . . X", size=9, to_play=Colour.WHITE))
    begin(state, policy, board, to_point(at("D6")), PASS)
    answers = [to_move_vertex(next_move(state, policy)) for _ in range(50)]
    assert sum(answer in at("D6").neighbours(9) for answer in answers) > 40


def test_weights_are_not_written_over_unless_they_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "patterns.npz").touch()
    with pytest.raises(GotermError, match="exists"):
        CliRunner().invoke(command, ["."], catch_exceptions=False)
