import json
import random
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.engine.board.convert import as_grid, board_from
from goterm.engine.board.light_playout import LightPlayouts, run_light_playouts
from goterm.engine.graph.drawing import COLOURS, draw_svg, draw_text, share_lines
from goterm.engine.graph.graph import Graph, parse_shape, rectangle
from goterm.engine.graph.graph_file import parse_graph
from goterm.engine.graph.shares import Shares, estimate_shares
from goterm.jit.dice import seed_dice
from tests.diagrams import ENDGAME


def shares(graph, playouts=2000, **settings):
    return estimate_shares(graph, Settings(playouts=playouts, **settings), Control())


def test_a_square_grid_agrees_with_light_playouts():
    playouts, light = 20_000, LightPlayouts.new()
    seed_dice(light.dice, 1)
    run_light_playouts(board_from(ENDGAME), light, playouts)
    graph = replace(rectangle(9, 9), stones=tuple(ENDGAME.points), to_play=int(ENDGAME.to_play))
    _, black, white = shares(graph, playouts).chances.T
    difference = black - white - as_grid(light.balance, 9).ravel() / playouts
    assert np.abs(difference).max() < 4 * np.sqrt(2 / playouts)  # four standard errors at most


def test_every_point_of_a_torus_is_alike():
    chances = shares(parse_shape("torus:5x5").with_players(3), 8000).chances
    assert np.ptp(chances, axis=0).max() < 0.05


def test_two_eyes_live_against_three_opponents():
    stones = {"3": ["B1", "D1", "A2", "B2", "C2", "D2"]}
    file = {"shape": "rectangle:5x4", "players": 4, "stones": stones}
    assert (shares(parse_graph(json.dumps(file))).chances[:4, 3] == 1).all()


def test_one_move_captures_two_players_though_either_capture_would_free_the_other():
    file = {
        "points": ["red", "green", "gap", "wall", "eye", "other eye"],
        "edges": [["red", "green"], ["red", "gap"], ["green", "gap"], ["gap", "wall"]],
        "players": ["Blue", "Red", "Green"],
        "stones": {"Red": ["red"], "Green": ["green"], "Blue": ["wall"]},
    }
    file["edges"] += [["wall", "eye"], ["wall", "other eye"]]
    assert shares(parse_graph(json.dumps(file))).points == [0, 6, 0, 0]


def test_the_shares_do_not_depend_on_the_number_of_threads():
    graph = parse_shape("hexagon:3")
    assert shares(graph, 50, threads=1).points == shares(graph, 50, threads=3).points


@pytest.mark.parametrize("seed", range(25))
def test_any_graph_can_be_played_out_and_drawn(seed):
    dice = random.Random(seed)
    count = dice.randrange(1, 30)
    edges = tuple((a, b) for a in range(count) for b in range(a) if dice.random() < seed / 30)
    places = tuple((dice.randrange(4), dice.uniform(-9, 9)) for _ in range(count))
    graph = Graph(tuple(map(str, range(count))), edges, places).with_players(dice.randrange(2, 27))
    found = shares(graph, 20)
    assert sum(found.points) == pytest.approx(count)
    assert len(ElementTree.fromstring(draw_svg(found)).findall("{*}g")) == count
    assert (text := draw_text(found)) is None or len(text.split()) <= count


def test_the_drawing_shows_stones_and_owners_without_colour():
    stones = {"<Ann>": ["A2", "B2", "C2", "D2", "E2", "B1"], "Bob": ["D1"]}
    file = {"shape": "rectangle:5x3", "players": list(stones), "stones": stones}
    found = shares(parse_graph(json.dumps(file)))
    assert draw_text(found).splitlines() == [
        " a   a   a   a   a",
        " A   A   A   A   A",
        " a   A   a  (B)  a",
    ]
    assert share_lines(found)[0].startswith("A <Ann>")
    assert "&lt;Ann&gt;" in draw_svg(found)


def test_a_player_named_after_a_colour_is_drawn_in_it():
    stones = {"Ann": ["A1"], "Red": ["C1"], "Black": ["E1"]}
    file = {"shape": "rectangle:5x2", "players": list(stones), "stones": stones}
    picture = ElementTree.fromstring(draw_svg(shares(parse_graph(json.dumps(file)), 10)))
    fills = [stone.get("fill") for stone in picture.findall("{*}g/{*}circle[@stroke]")]
    assert fills == [COLOURS["white"], COLOURS["red"], COLOURS["black"]]


def test_a_stone_is_shown_as_captured_though_it_is_open_who_gets_the_point():
    graph = replace(rectangle(1, 1).with_players(3), stones=(1,))
    assert draw_text(Shares(graph, np.array([[0, 0.1, 0.45, 0.45]]), 100)) == "(A)"
