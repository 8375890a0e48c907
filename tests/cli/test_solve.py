import json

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
    assert "E2 is safe" in run_goterm("verify", "proof.sgf", cwd=tmp_path).stdout
    refused = run_goterm("verify", "game.sgf", cwd=tmp_path)
    assert refused.returncode == 1
    assert "not a proof" in refused.stderr
