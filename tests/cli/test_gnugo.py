"""GNU Go's command lines, with only the program's name changed."""

import re

import pytest
from sgfmill import sgf

from goterm.cli.main import main
from goterm.game.formats.sgf import load_game
from tests.programs import responses, run_goterm

ENDGAME = "-l sample_games/endgame.sgf"
QUICK = "--playouts 30 --threads 1 --seed 1"


@pytest.fixture
def goterm(capsys, tmp_path, monkeypatch):
    def run(line, status=0):
        with pytest.raises(SystemExit) as ending:
            main(line.split())
        printed = capsys.readouterr()
        assert ending.value.code == status, printed.err
        return printed.err if status else printed.out

    monkeypatch.chdir(tmp_path)
    return run


def test_gtp_with_the_usual_flags_and_the_game_written_at_the_end(tmp_path):
    line = "--mode gtp --quiet --level 1 --boardsize 9 --komi 6.5 --chinese-rules -M 8 -o out.sgf"
    script = "query_boardsize\nget_komi\nrules\nset level\nplay b c3\n"
    result = run_goterm(*line.split(), text=script, cwd=tmp_path)
    assert responses(result.stdout) == ["= 9", "=  6.5", "= Chinese", "= level 1", "="]
    assert result.stderr.endswith("are ignored: -M\n")
    assert ";B[cg]" in (tmp_path / "out.sgf").read_text()


def test_gtp_from_a_file(goterm, tmp_path):
    (tmp_path / "script").write_text("list_stones black\n")
    assert goterm("--mode=gtp --gtp-input script --boardsize=9 --handicap 2") == "= G7 C3\n\n"


@pytest.mark.parametrize("level", ["--level 15", "--level=15"])
def test_a_record_needs_no_flag_and_a_level_has_no_ceiling(goterm, tmp_path, level):
    (tmp_path / "script").write_text("query_boardsize\nset level\n")
    replies = goterm(f"{level} sample_games/endgame.sgf --gtp-input script")
    assert responses(replies) == ["= 9", "= level 10"]


def test_ascii_mode_is_a_game_against_the_engine():
    line = "--mode ascii --boardsize 7 --color white --komi 3.5 --level 1 --clock 600"
    result = run_goterm(*line.split(), text="get_komi\n")
    assert re.fullmatch(r"Black plays [A-G][1-7]\.\n 3\.5\n", result.stdout)


def test_a_record_alone_gets_one_move(goterm):
    played = re.fullmatch(r"white \(O\) move (\w+)\n", goterm(f"{ENDGAME} {QUICK} -o out.sgf"))
    assert str(load_game("out.sgf").root.children[0].move) == f"White {played[1]}"


@pytest.mark.parametrize("method", ["estimate", "finish"])
def test_scoring(goterm, method):
    said = goterm(f"{ENDGAME} {QUICK} --komi 50 --score {method} -o out.sgf")
    assert 35 < float(re.fullmatch(r"White wins by (\d+\.\d) points\n", said)[1]) < 55
    (game := load_game("out.sgf")).to_end()
    assert game.both_passed == game.root.text("RE").startswith("W+") == (method == "finish")


@pytest.mark.parametrize(
    ("sample", "question", "answer"),
    [
        ("ladder", "string E5", r"E5 can be attacked at \w+ \(\d+ var.*\nE5 can be defended"),
        ("endgame", "dragon e2", r"E2 cannot be attacked .*\nE2 is alive as it stands"),
        ("bulky-five", "owl A3", r"A3 can be attacked at C1 .*\nA3 can be defended at"),
        ("seki", "semeai A2/B1", r"defense of A2: result WIN .*\n.* attack of B1: result 0"),
        ("endgame", "connection E2/H3", r"E2 and H3 cannot be disconnected"),
        ("bulky-five", "eye C1", r"vital points: C1 \(attack\)"),
        ("endgame", "position", r"White B8: alive"),
        ("endgame", "dragon-data E2", r"Dragon at E2:\ncolor +white\n"),
    ],
)
def test_decisions(goterm, sample, question, answer):
    assert re.search(answer, goterm(f"-l sample_games/{sample}.sgf -L 1 --decide-{question}"))


@pytest.mark.parametrize("question", ["--decide-connection B7/D7", "--decide-dragon E2"])
def test_a_decisions_searches_are_written(goterm, tmp_path, question):
    goterm(f"{ENDGAME} {question} -o vars.sgf")
    written = sgf.Sgf_game.from_bytes((tmp_path / "vars.sgf").read_bytes())
    assert written.get_last_node().get_move()[0]


def test_printsgf_writes_the_position_before_a_move(goterm):
    assert goterm("-l sample_games/ladder.sgf -L E4 --printsgf out.sgf") == ""
    game = load_game("out.sgf")
    assert (len(game.root.setup), game.root.children) == (6, [])


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("--mode gtp --no-ko", 1, "flag --no-ko is not supported"),
        ("--mode gmp", 1, "--mode gmp is not supported"),
        ("--mode gtp --wibble", 2, "--wibble"),
        ("--mode gtp --komi lots", 1, "invalid komi"),
        ("--score estimate", 2, "give one with -l"),
        (f"{ENDGAME} --decide-semeai B7", 1, "two vertices"),
        (f"{ENDGAME} --decide-owl A1", 1, "empty coordinate"),
        (f"{ENDGAME} -o nowhere/out.sgf", 1, "no such directory"),
    ],
)
def test_a_bad_line_gets_one_line_that_names_the_cause(goterm, line, status, cause):
    assert re.fullmatch(f"goterm: .*{cause}.*\n", goterm(line, status))
