"""The JSON file of a graph; docs/graphs.md describes it. Nothing here needs the compiler."""

import difflib
import json
from dataclasses import replace
from typing import Any

from goterm.basics.errors import GotermError
from goterm.engine.graph.graph import (
    MAX_EDGES,
    MAX_POINTS,
    NOBODY,
    Graph,
    check_players,
    parse_shape,
)

VERSION = 1
MAX_GRAPH_BYTES = 16 * 2**20
MAX_COORDINATE = 1e9
KEYS = ("version", "comment", "shape", "points", "edges", "players", "stones", "to_play")


def parse_graph(data: bytes | str) -> Graph:
    """Raises GotermError, naming the point or the edge at fault."""
    try:
        file = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise GotermError(f"it is not JSON: {error}") from None
    if not isinstance(file, dict):
        raise GotermError('a graph is a JSON object with "points" and "edges", or with a "shape"')
    if file.get("version", VERSION) != VERSION:
        raise GotermError(f"it is a graph of version {_shown(file['version'])}, not {VERSION}")
    for key in file.keys() - KEYS:
        close = difflib.get_close_matches(key[:40], KEYS, n=1) or KEYS
        raise GotermError(f"unknown key {_shown(key)}: expected {', '.join(close)}")
    graph = _with_stones(_with_players(_board(file), file), file)
    _check_liberties(graph)
    return graph


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's usual rule, that the last one wins, would drop a player's stones in silence."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise GotermError(f"the key {_shown(key)} is given twice")
        found[key] = value
    return found


def _board(file: dict[str, Any]) -> Graph:
    if "shape" in file:
        if "points" in file or "edges" in file:
            raise GotermError('a "shape" takes the place of "points" and "edges": give only one')
        return parse_shape(_name(file["shape"], "shape"))
    points = [_point(entry) for entry in _list(file.get("points"), '"points"', MAX_POINTS)]
    if not points:
        raise GotermError("the graph has no points")
    number = _numbered([name for name, _ in points], "point")
    places = tuple(place for _, place in points if place)
    for name, place in points:
        if places and not place:
            raise GotermError(f"point {_shown(name)} has no x and y, though others have")
    edges = {_edge(entry, number) for entry in _list(file.get("edges"), '"edges"', MAX_EDGES)}
    return Graph(tuple(number), tuple(sorted(edges)), places or None)


def _point(entry: Any) -> tuple[str, tuple[float, float] | None]:
    if not isinstance(entry, dict):
        return _name(entry, "point"), None
    if "name" not in entry or entry.keys() - {"name", "x", "y"}:
        raise GotermError(f'point {_shown(entry)} should have a "name", and perhaps "x" and "y"')
    name = _name(entry["name"], "point")
    if len(entry) == 1:
        return name, None
    for axis in "xy":
        if type(entry.get(axis)) not in (int, float) or not abs(entry[axis]) <= MAX_COORDINATE:
            raise GotermError(f"point {_shown(name)} needs a number up to a billion for {axis}")
    return name, (entry["x"], entry["y"])


def _edge(entry: Any, number: dict[str, int]) -> tuple[int, int]:
    if not (isinstance(entry, list) and len(entry) == 2):
        raise GotermError(f"edge {_shown(entry)} is not a pair of points")
    try:
        first, second = sorted(_look_up(end, number, "point") for end in entry)
    except GotermError as error:
        raise GotermError(f"edge {_shown(entry)}: {error}") from None
    if first == second:
        raise GotermError(f"edge {_shown(entry)} joins a point to itself")
    return first, second


def _with_players(graph: Graph, file: dict[str, Any]) -> Graph:
    players = file.get("players", 2)
    if type(players) is int:
        return graph.with_players(players)
    check_players(len(_list(players, '"players"', MAX_POINTS)))
    return replace(graph, players=tuple(_numbered([_name(n, "player") for n in players], "player")))


def _with_stones(graph: Graph, file: dict[str, Any]) -> Graph:
    number = _numbered(list(graph.names), "point")
    players = {name: index for index, name in enumerate(graph.players, 1)}
    players = {str(index): index for index in players.values()} | players
    stones, given = [NOBODY] * len(number), file.get("stones", {})
    if not isinstance(given, dict):
        raise GotermError('"stones" should give a list of points for each player')
    for player, points in given.items():
        owner = _look_up(player, players, "player")
        for name in _list(points, f"the stones of {_shown(player)}", MAX_POINTS):
            point = _look_up(name, number, "point")
            if stones[point] not in (NOBODY, owner):
                raise GotermError(f"point {_shown(name)} has stones of two players")
            stones[point] = owner
    to_play = _look_up(file["to_play"], players, "player") if "to_play" in file else 1
    return replace(graph, stones=tuple(stones), to_play=to_play)


def _check_liberties(graph: Graph) -> None:
    neighbours = graph.neighbours()
    breathing = [point for point, stone in enumerate(graph.stones) if stone == NOBODY]
    reached = set(breathing)
    for point in breathing:
        for other in neighbours[point]:
            if other not in reached and graph.stones[point] in (NOBODY, graph.stones[other]):
                reached.add(other)
                breathing.append(other)
    for point, name in enumerate(graph.names):
        if point not in reached:
            raise GotermError(f"the stone on point {_shown(name)} has no liberty")


def _list(value: Any, what: str, limit: int) -> list[Any]:
    if not isinstance(value, list):
        raise GotermError(f"{what} should be a list")
    if len(value) > limit:
        raise GotermError(f"{what} are over the limit of {limit:,}")
    return value


def _name(value: Any, kind: str) -> str:
    if type(value) not in (str, int) or value == "":
        raise GotermError(f"{kind} {_shown(value)} is neither a name nor a whole number")
    return str(value)


def _numbered(names: list[str], kind: str) -> dict[str, int]:
    number: dict[str, int] = {}
    for index, name in enumerate(names):
        if number.setdefault(name, index) != index:
            raise GotermError(f"{kind} {_shown(name)} is listed twice")
    return number


def _look_up(value: Any, number: dict[str, int], kind: str) -> int:
    name = _name(value, kind)
    for spelling in (name, name.upper(), name.capitalize()):
        if spelling in number:
            return number[spelling]
    raise GotermError(f"there is no {kind} {_shown(value)}")


def _shown(value: Any) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False)
    except RecursionError:
        text = "[..."
    return text if len(text) <= 60 else f"{text[:57]}..."
