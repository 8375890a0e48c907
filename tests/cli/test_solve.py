import json

import pytest
from click.testing import CliRunner

from goterm.basics.errors import GotermError
from goterm.cli.solve import command
from goterm.game.formats.sgf import load_game
from tests.problems import BULKY_FIVE, RECTANGULAR_SIX, SEKI, sgf_of
from tests.programs import run_goterm


def test_solve_gives_each_verdict_and_key_move():
    result = run_goterm("solve", "sample_games/endgame.sgf", "e2", "B8", "--json")
    rows = json.loads(result.stdout)
    assert [(row["vertex"], row["verdict"]) for row in rows] == [("E2", "safe"), ("B8", "safe")]
    assert all(row["key_move"] == row["main_line"][1] for row in rows)


def test_solve_takes_every_dragon_by_default(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[5]AB[ba:be][ab][ad]AW[ca:ce][db][eb][dd][ed])")
    heading, *rows = run_goterm("solve", tmp_path / "game.sgf").stdout.splitlines()
    assert heading.split()[:4] == ["vertex", "colour", "stones", "verdict"]
    assert [row.split()[1:4] for row in rows] == [["white", "9", "safe"], ["black", "7", "safe"]]


def test_verify_accepts_a_proof_and_refuses_a_game(tmp_path):
    script = "loadsgf sample_games/endgame.sgf\nsafety_proof E2 proof.sgf\nsavesgf game.sgf\n"
    run_goterm("gtp", text=script, cwd=tmp_path)
    verified = run_goterm("verify", "proof.sgf", cwd=tmp_path).stdout
    assert "E2 is safe" in verified
    assert "Result: alive. Basis: proved. The whole board is in play." in verified
    refused = run_goterm("verify", "game.sgf", cwd=tmp_path)
    assert refused.returncode == 1
    assert "not a proof" in refused.stderr


def solve(*args):
    flags = [*map(str, args), "--threads", "1", "--safety-nodes", "2000"]
    return CliRunner().invoke(command, flags, catch_exceptions=False)


def test_a_problems_group_is_solved_and_its_wall_is_not(tmp_path):
    (tmp_path / "five.sgf").write_text(sgf_of(BULKY_FIVE))
    rows = json.loads(solve(tmp_path / "five.sgf", "--json").stdout)
    fates = {row["colour"]: row["life_and_death"] for row in rows}
    assert fates["black"] is None
    assert [fates["white"][name] for name in ("result", "move", "basis")] == [
        "dead",
        "B9",
        "solved",
    ]
    assert "Black B9 kills" in solve(tmp_path / "five.sgf").stdout


def test_a_problem_with_its_answer_recorded_is_solved_as_it_is_set():
    assert "Black C1 kills" in solve("sample_games/bulky-five.sgf").stdout
    [row] = json.loads(solve("sample_games/bulky-five.sgf", "--problem", "--json").stdout)
    assert (row["to_play"], row["move"]) == ("black", "C1")


def test_the_group_the_region_and_the_first_player_can_be_given(tmp_path):
    (tmp_path / "five.sgf").write_text(sgf_of(BULKY_FIVE))
    flags = "--group", "A7,D9", "--region", "A9:D7", "--to-play", "white", "--json"
    [row] = json.loads(solve(tmp_path / "five.sgf", *flags).stdout)
    assert (row["result"], row["move"]) == ("alive", "B9")


def test_a_collection_gives_its_first_games_dragons_unless_its_problems_are_asked_for(tmp_path):
    (path := tmp_path / "two.sgf").write_text(sgf_of(BULKY_FIVE) + sgf_of(SEKI))
    dragons = json.loads(solve(path, "--json").stdout)
    assert dragons
    assert all("verdict" in row for row in dragons)
    problems = json.loads(solve(path, "--problem", "--json").stdout)
    assert [row["game"] for row in problems] == [1, 2]


def test_a_folder_is_solved_in_spite_of_a_bad_file(tmp_path):
    (folder := tmp_path / "problems").mkdir()
    (folder / "a.sgf").write_text("no record")
    (folder / "b.sgf").write_text(sgf_of(RECTANGULAR_SIX) + "(;SZ[9])" + sgf_of(SEKI))
    out, proofs = tmp_path / "out.sgf", tmp_path / "proofs"
    result = run_goterm("solve", folder, "-o", out, "--proofs", proofs, "--json")
    rows = json.loads(result.stdout)
    assert [(row["game"], row["result"]) for row in rows] == [(1, "ko"), (3, "seki")]
    assert rows[0]["ko"]["takes_first"] == "black"
    assert (result.returncode, "a.sgf" in result.stderr, "b.sgf:2" in result.stderr) == (1, 1, 1)
    assert len(load_game(out).collection) == 2
    verified = run_goterm("verify", rows[0]["proof"]).stdout
    assert "is ko (solved" in verified
    assert "The frame has" in verified


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--to-play", "red"], "invalid color"),
        (["--region", "A1:Z9"], "invalid coordinate"),
        (["--group", "J9"], "empty coordinate"),
        (["-o", "nowhere/out.sgf"], "no such folder"),
    ],
)
def test_a_bad_flag_is_named(flags, cause):
    with pytest.raises(GotermError, match=cause):
        solve("sample_games/bulky-five.sgf", *flags)
