import json
import re

import pytest

from goterm.basics.errors import GotermError
from goterm.engine.graph.graph import parse_shape
from goterm.engine.graph.graph_file import parse_graph

PATH = {"points": ["a", "b", "c"], "edges": [["a", "b"], ["b", "c"]]}


@pytest.mark.parametrize(
    ("shape", "points", "degrees"),
    [
        ("rectangle:4x3", 12, {2, 3, 4}),
        ("9", 81, {2, 3, 4}),
        ("Torus:5x4", 20, {4}),
        ("torus:2x1", 2, {1}),
        ("hexagon:3", 19, {3, 4, 6}),
    ],
)
def test_shapes(shape, points, degrees):
    graph = parse_shape(shape)
    assert len(graph.names) == len(set(graph.names)) == points
    assert set(map(len, graph.neighbours())) == degrees


@pytest.mark.parametrize("shape", ["", "cube:3", "torus:0x3", "hexagon:3x4", "torus:999x999"])
def test_impossible_shapes_are_refused(shape):
    with pytest.raises(GotermError, match="shape"):
        parse_shape(shape)


def test_a_file_names_its_players_and_their_stones():
    file = PATH | {"players": ["Red", "Green", "Blue"], "stones": {"blue": ["c"]}, "to_play": 2}
    graph = parse_graph(json.dumps(file).encode("utf-16"))
    assert (graph.stones, graph.to_play, graph.places) == ((0, 0, 3), 2, None)


def test_an_edge_may_be_given_from_both_ends():
    assert parse_graph('{"points": [0, 1], "edges": [[0, 1], [1, 0]]}').edges == ((0, 1),)


def test_stones_can_be_put_on_a_shape():
    graph = parse_graph('{"shape": "torus:3x3", "stones": {"white": ["b1"]}}')
    assert graph.stones[graph.names.index("B1")] == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"edges": [["a", "z"]]}, 'edge ["a", "z"]: there is no point "z"'),
        ({"edges": [["a", "a"]]}, 'edge ["a", "a"] joins a point to itself'),
        ({"edges": [["a"]]}, 'edge ["a"] is not a pair'),
        ({"edges": None}, '"edges" should be a list'),
        ({"points": ["a", "b", "a"]}, 'point "a" is listed twice'),
        ({"points": []}, "no points"),
        ({"points": [["a"]]}, 'point ["a"] is neither'),
        ({"points": [{"name": "a", "x": 0, "y": 0}, "b", "c"]}, 'point "b" has no x and y'),
        ({"points": [{"name": "a", "x": 0, "y": float("nan")}]}, 'point "a" needs a number'),
        ({"points": list(range(20_001))}, "over the limit of 20,000"),
        ({"stones": {"Black": ["a"], "White": ["a"]}}, 'point "a" has stones of two players'),
        ({"stones": {"Black": ["a"], "White": ["b"]}}, 'point "a" has no liberty'),
        ({"stones": {"Red": []}}, 'there is no player "Red"'),
        ({"players": 1}, "from 2 to 26 players"),
        ({"version": 2}, "version 2, not 1"),
        ({"stone": {}}, 'unknown key "stone": expected stones'),
        ({"shape": "torus:3x3"}, "give only one"),
    ],
)
def test_a_malformed_graph_is_refused_with_the_fault_named(changes, cause):
    with pytest.raises(GotermError, match=re.escape(cause)):
        parse_graph(json.dumps(PATH | changes))


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 100_000, b"\xff", '{"edges": 1, "edges": 2}'], ids=len
)
def test_what_is_no_graph_at_all_is_refused(text):
    with pytest.raises(GotermError):
        parse_graph(text)
