"""What owl reading keeps: the graph of positions, and the words for its exits.

Every result and every value here is the defender's. A value runs from 0, dead, to 1, alive.
"""

from typing import Annotated

from goterm.engine.board.board import Board
from goterm.engine.board.points import MAX_AREA, POINTS
from goterm.engine.dragons.eyes.shelter import Eyes
from goterm.engine.dragons.owl.arena import Arena
from goterm.engine.dragons.owl.rules import OwlRules
from goterm.engine.network.forward import ForwardPass
from goterm.engine.playout.state import Playout
from goterm.engine.tactics.outcome import ESCAPE, GOOD_KO, LOSS, Phrase
from goterm.jit.kernel import kernel
from goterm.jit.records import (
    Array,
    Float32,
    Float32s,
    Int8,
    Int8s,
    Int16,
    Int16s,
    Int32,
    Int32s,
    Record,
)

MAX_NODES = 1 << 15
MAX_EDGES = 1 << 19
MAX_PLIES = 60
TABLE_SLOTS = 2 * MAX_NODES
REPLY_SLOTS = 1 << 14
ROOT = 1  # node 0 stands for none
NOT_JUDGED = -1.0

KO_VALUE = 0.4  # the value of a fight that is won only with a ko threat
ESCAPE_VALUE = 0.92  # less than eyes, so that local life is preferred


class Fate(Phrase):
    """Why a line ends as it does."""

    CAPTURED = "it is captured"
    EYES = "it has two eyes"
    SEKI = "neither side can approach the other"
    CONNECTED = "it is joined to a living friend"
    ESCAPED = "it has run out into the open"
    ONE_MOVE = "one move settles it"
    EVERY_MOVE = "every move that was tried has an answer"


class Motive(Phrase):
    """The classes of move."""

    SHAPE = "is good shape"
    POLICY = "is one of the network's candidates"
    VITAL = "is the vital point of an eye space"
    RUNS = "runs for the open"
    RETAKES = "retakes the ko, as if after a threat"
    WAITS = "leaves it to the other side"


class OwlEdge(Record):
    move: Int16
    motive: Int8
    child: Int32
    visits: Int32
    prior: Float32
    rave_visits: Float32  # playouts from here in which this side played the move at any time
    rave_total: Float32


class OwlNode(Record):
    key: int
    parent: Int32  # the first that led here; any other reaches it by transposition
    first_edge: Int32
    edge_count: Int16
    to_play: Int8
    rights: Int8  # see tactics/ko.py
    escapes: Int8  # the defender's escaping moves on the way here
    result: Int8
    fate: Int8
    visits: Int32
    playouts: Int32  # those that began at this very node
    playout_total: Float32
    network_value: Float32  # the network's value of this very node, or NOT_JUDGED
    played: Float32  # the value by playouts, here and below
    judged: Float32  # the value by the network, here and below


class Owl(Record):
    board: Board
    playout: Playout
    forward: ForwardPass
    eyes: Eyes
    arena: Arena
    rules: OwlRules
    simulations: int
    judgements: int
    credit: int  # playouts since the network was last asked
    length: int  # the moves in the latest line
    path: Annotated[Int32s, MAX_PLIES + 1]  # its nodes
    steps: Annotated[Int32s, MAX_PLIES]  # and its edges
    fate: int  # how the latest playout ended
    first_by: Annotated[Int8s, POINTS]  # who played first on each point in the latest simulation
    replies: Annotated[Int16s, REPLY_SLOTS]  # moves that won, by the moves that they answered
    anchor_count: int
    anchors: Annotated[Int16s, 2 * MAX_AREA]
    recent: Annotated[Int16s, 3]
    dead: Annotated[Int8s, POINTS]
    merit: Annotated[Float32s, POINTS]
    motive: Annotated[Int8s, POINTS]
    node_count: int
    edge_count: int
    table: Annotated[Int32s, TABLE_SLOTS]
    nodes: Annotated[Array[OwlNode], MAX_NODES]
    edges: Annotated[Array[OwlEdge], MAX_EDGES]


@kernel(inline=True)
def ko_master(node: OwlNode) -> int:
    return node.rights % 4


@kernel(inline=True)
def after_threats(owl: Owl, node: OwlNode, value: float) -> float:
    """A value, less what the ko master has paid for it."""
    if ko_master(node) == owl.arena.defender:
        return value * KO_VALUE
    return 1 - (1 - value) * KO_VALUE if ko_master(node) else value


@kernel(inline=True)
def value_of(result: int) -> float:
    if abs(result) == GOOD_KO:
        return 1 - KO_VALUE if result == GOOD_KO else KO_VALUE
    return 0.0 if result == LOSS else ESCAPE_VALUE if result == ESCAPE else 1.0
