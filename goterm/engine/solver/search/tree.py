"""The search's memory: a graph of positions that all threads share, and each thread's path in it.

A search has an aim, named for the side that it is trying to prove the winner. A node has a number
for each aim: the proof number and the disproof number. Its one list of moves serves both.
"""

from typing import Annotated

from goterm.basics.vertex import MAX_SIZE
from goterm.engine.board.benson import Benson
from goterm.engine.solver.policy.features import Canvas, Features, Hint
from goterm.engine.solver.policy.forward import Activations, PolicyWeights
from goterm.engine.solver.search.history import History
from goterm.engine.solver.search.proofs import BRANCHES, FORKS, NONE, PROOFS, ProofStore
from goterm.engine.solver.state import DEFENDER, NOBODY, FrameSets, State
from goterm.engine.solver.tuning import Tuning
from goterm.jit.intrinsics import atomic_add, atomic_swap
from goterm.jit.kernel import kernel
from goterm.jit.point_set import SIDE
from goterm.jit.records import (
    Array,
    Buffer,
    Float32,
    Float32s,
    Int8,
    Int16,
    Int16s,
    Int32,
    Int32s,
    Int64s,
    Record,
)

MAX_PLIES = 160
MAX_WALKERS = 31
MAX_MOVES = SIDE * SIDE
NODES, EDGES = range(2)
PAUSED, TURN_OVER, FULL = range(3)  # how a walker comes back
WIDEN = -1  # in place of an edge: a move that is not listed yet would be the best
HEADROOM = 3 * MAX_SIZE**2  # more than one step of one thread can add to any array


class Node(Record):
    key: int
    same_bucket: Int32
    parent: Int32  # the node from which it was first reached, by `move`
    move: Int16
    mover: Int8
    threats: Int8
    widenings: Int8  # how often the network has been asked for moves
    contested: Int8  # the mover's pass is refuted, and the moves that need a proof are marked
    proof: Int32
    guide: Int32  # a proof of a similar position, whose moves are tried first
    first_edge: Int32
    next_weight: Float32  # of the best move that is not listed yet
    work: Annotated[Int32s, 2]  # nodes made here and below, for each aim
    number: Annotated[Float32s, 2]  # about how many more it would take to win; 0 if not guessed yet
    guess: Annotated[Float32s, 2]  # the first value of `number`
    looked_up: Int32  # the number of proofs when the index was last searched for it
    visits: Int32  # by reading
    chance: Float32  # that the defender wins, as far as it has been read
    first_chance: Float32  # the network's
    walkers: Annotated[Int32s, 1]  # a bit for each thread that has it on its path
    lock: Annotated[Int32s, 1]


class Edge(Record):
    move: Int16
    needed: Int8  # the mover loses only if this move does
    child: Int32  # NONE until the move is tried
    sibling: Int32
    weight: Float32  # 1 for the mover's likeliest move, more for the others, and 0 if not listed
    tried_weight: Float32
    visits: Int32


class ProofTree(Record):
    frame: FrameSets
    tuning: Tuning
    policy: Buffer[PolicyWeights]
    buckets: Buffer[Int32]  # their number is a power of two
    nodes: Buffer[Node]
    edges: Buffer[Edge]
    store: ProofStore
    used: Annotated[Int64s, 8]  # the last index taken in `nodes` and in `edges`
    history: History


class Ply(Record):
    state: State
    node: int
    move: int  # that led here
    entered_at: int  # the walker's node count when `work` was last brought up to date
    limit: float  # the search leaves when the node's burden passes this
    advanced: bool  # but not before it has got somewhere


class Walker(Record):
    """One thread's path and scratch space."""

    activations: Activations
    bit: int  # its own, in `Node.walkers`
    aim: int
    depth: int
    made: int  # nodes, in all
    network_work: int  # points times layers, in all
    idle: int  # steps since it last made a node or a proof
    turn_ends_at: int  # the count of nodes at which it goes back to the root
    reads: bool  # and does not prove
    playouts: int  # left in a turn of reading
    last_depth: int
    last_line: Annotated[Int16s, MAX_PLIES]  # to the newest node
    path: Annotated[Array[Ply], MAX_PLIES + 1]
    moves: Annotated[Int16s, MAX_MOVES]
    scores: Annotated[Float32s, MAX_MOVES]
    parts: Annotated[Int32s, MAX_MOVES]
    scratch: State
    benson: Benson
    canvas: Canvas
    hint: Hint
    features: Features


@kernel(inline=True)
def winner_of(tree: ProofTree, proof: int) -> int:
    """Takes a proof and not its node, since another thread may change an edge between two looks."""
    return tree.store.proofs[proof].winner if proof else NOBODY


@kernel(inline=True)
def chance_of(tree: ProofTree, node: Node, side: int) -> float:
    """That `side` wins at a node that is proved, or that the network has seen."""
    if node.proof:
        return 1.0 if tree.store.proofs[node.proof].winner == side else 0.0
    return node.chance if side == DEFENDER else 1.0 - node.chance


@kernel
def is_full(tree: ProofTree, walkers: int) -> bool:
    store = tree.store
    spare = min(len(tree.nodes) - tree.used[NODES], len(store.proofs) - store.used[PROOFS])
    spare = min(spare, len(tree.edges) - tree.used[EDGES], len(store.forks) - store.used[FORKS])
    return min(spare, len(store.branches) - store.used[BRANCHES]) < walkers * HEADROOM


@kernel
def find_node(tree: ProofTree, key: int) -> int:
    node = tree.buckets[key & (len(tree.buckets) - 1)]
    while node and tree.nodes[node].key != key:
        node = tree.nodes[node].same_bucket
    return node


@kernel
def enter_in_table(tree: ProofTree, index: int) -> None:
    """If two threads race for a bucket, a node is lost from it and may be made again."""
    bucket = tree.nodes[index].key & (len(tree.buckets) - 1)
    tree.nodes[index].same_bucket = tree.buckets[bucket]
    atomic_swap(tree.buckets, bucket, index)


@kernel
def find_edge(tree: ProofTree, node: Node, move: int) -> int:
    index = node.first_edge
    while index and tree.edges[index].move != move:
        index = tree.edges[index].sibling
    return index


@kernel
def edge_for(tree: ProofTree, node: Node, move: int) -> int:
    """The move's edge, which is added at the end of the node's list if it is not there."""
    while atomic_swap(node.lock, 0, 1):
        pass
    last, index = NONE, node.first_edge
    while index and tree.edges[index].move != move:
        last, index = index, tree.edges[index].sibling
    if not index:
        index = atomic_add(tree.used, EDGES, 1) + 1
        tree.edges[index].move = move
        atomic_swap(node.lock, 0, 1)  # no thread may see the edge before its move
        if last:
            tree.edges[last].sibling = index
        else:
            node.first_edge = index
    atomic_swap(node.lock, 0, 0)
    return index
