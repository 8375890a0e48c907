"""Each player's share of a graph, estimated by playouts."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.engine.graph.graph import Graph
from goterm.engine.graph.playout import GraphPlayout, GraphPoint, play_out_graph
from goterm.jit.dice import seed_dice
from goterm.jit.records import as_array, dtype_of

# Unless told otherwise: about a second of playouts, but never too few to mean anything.
USUAL_WORK, FEWEST_PLAYOUTS, MOST_PLAYOUTS = 20_000_000, 100, 20_000
BATCHES = 16
LARGEST_DEGREE_WITH_CORNERS = 12


@dataclass(frozen=True, slots=True)
class Shares:
    graph: Graph
    chances: NDArray[np.float64]  # [point, owner]: NOBODY's, then each player's
    playouts: int

    @property
    def points(self) -> list[float]:
        """How many points go to nobody, and then to each player."""
        return [float(total) for total in self.chances.sum(0)]


def estimate_shares(graph: Graph, settings: Settings, control: Control) -> Shares:
    """The result depends on the seed alone, whatever the number of threads. Raises StoppedError."""
    layout, links = _compile(graph)
    work = (len(links) + len(layout)) * (len(graph.players) - 1) ** 2
    playouts = settings.playouts or min(max(USUAL_WORK // work, FEWEST_PLAYOUTS), MOST_PLAYOUTS)

    def run_batch(number: int) -> NDArray[np.int64]:
        points, playout = as_array(layout.copy()), GraphPlayout.new()
        playout.players, playout.first_player = len(graph.players), graph.to_play
        seed_dice(playout.dice, (settings.seed or 0) * BATCHES + number)
        owned = np.zeros((len(layout), len(graph.players) + 1), np.int64)
        for _ in range(number, playouts, BATCHES):
            control.check()
            play_out_graph(points, as_array(links), playout, as_array(owned))
        return owned

    with ThreadPoolExecutor(settings.threads) as pool:
        return Shares(
            graph, np.sum(list(pool.map(run_batch, range(BATCHES))), 0) / playouts, playouts
        )


def _compile(graph: Graph) -> tuple[NDArray[Any], NDArray[np.int32]]:
    points, neighbours = np.zeros(len(graph.names), dtype_of(GraphPoint)), graph.neighbours()
    links: list[int] = []
    for number, (point, around) in enumerate(zip(points, neighbours, strict=True)):
        corners = _corners(number, neighbours)
        point["first_link"], point["first_corner"] = len(links), len(links) + len(around)
        links += around + corners
        point["end"], point["given"] = len(links), graph.stone(number)
        # A full ring of corners still joins the neighbours when one is lost; an open arc does not.
        point["spare_corners"] = len(corners) >= len(around)
    return points, np.array(links, np.int32)


def _corners(point: int, neighbours: list[list[int]]) -> list[int]:
    """The points that join two of this one's neighbours: on a square grid, its diagonals.

    Neighbours that touch each other, as on a hexagonal grid, need no such help.
    """
    around = neighbours[point]
    if max(len(neighbours[each]) for each in [point, *around]) > LARGEST_DEGREE_WITH_CORNERS:
        return []
    reached = Counter(beyond for other in around for beyond in neighbours[other] if beyond != point)
    if any(other in reached for other in around):
        return []
    return [corner for corner, ways in reached.items() if ways > 1]
