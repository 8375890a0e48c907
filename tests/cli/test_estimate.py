import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from goterm.basics.errors import GotermError
from goterm.cli.estimate import command
from goterm.game.formats.sgf import load_game
from tests.diagrams import at

GAME = "(;SZ[5]KM[0.5]AB[ba:be][ab][ad]AW[ca:ce][db][eb][dd][ed];B[];W[];B[dc])"


@pytest.fixture
def estimate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.sgf").write_text(GAME)
    (tmp_path / "path.json").write_text(json.dumps({"points": [1, 2], "edges": [[1, 2]]}))
    (tmp_path / "bad.json").write_text(json.dumps({"points": [1], "edges": [[1, 2]]}))
    return lambda line: CliRunner().invoke(command, line.split(), catch_exceptions=False).output


def test_the_map_is_readable_without_colour(estimate):
    shown = estimate("game.sgf")
    assert " 3  BB X  O (X) WW 3" in shown
    assert "by area, with komi 0.5, after move 3" in shown
    assert "(X)" not in estimate("game.sgf --move 2")


def test_the_map_as_labels_and_as_a_picture(estimate):
    estimate("game.sgf -o map.sgf")
    labels = load_game("map.sgf").root.labels
    assert (len(labels), labels[at("A1")], labels[at("D3")]) == (25, "BB", "WW")
    estimate("game.sgf -o map.svg")
    assert ElementTree.parse("map.svg").findall("{*}rect[@class='shade']")


def test_graphs_get_each_players_share(estimate):
    shown = estimate("--shape hexagon:2 --players 3 --playouts 50 -o hexagon.svg")
    assert shown.splitlines()[1].count(".") == 3
    assert "C Player 3" in shown
    assert len(ElementTree.parse("hexagon.svg").findall("{*}path")) == 12
    assert estimate("path.json --playouts 50").startswith("B Black")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "either a FILE or a --shape"),
        ("game.sgf --move 4", "the game has 3"),
        ("game.sgf -o game.sgf", "would replace the game"),
        ("game.sgf -o map.png", "has to end in .sgf or .svg"),
        ("game.sgf --players 3", "goes with --shape"),
        ("path.json -o map.svg", "no x and y"),
        ("bad.json", "there is no point 2"),
    ],
)
def test_mistakes_are_named(estimate, line, cause):
    with pytest.raises(GotermError, match=cause):
        estimate(line)
