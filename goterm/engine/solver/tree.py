"""The search's memory: a graph of positions in one record of fixed size.

The search has two aims, named for the side that it is trying to prove the winner. Each node has a
number and a list of moves for each: with the defender's aim they are the proof number and the moves
tried for a proof, and with the attacker's the disproof number and the moves tried for a capture.
"""

from typing import Annotated

from goterm.engine.solver.benson import Life
from goterm.engine.solver.eye_distance import Plans
from goterm.engine.solver.history import Lessons
from goterm.engine.solver.move_list import Ranking
from goterm.engine.solver.proofs import MAX_BRANCHES, MAX_FORKS, MAX_PROOFS, NONE, Proofs
from goterm.engine.solver.state import NOBODY, State
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet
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
    dtype_of,
)

MAX_NODES = 2_000_000
MAX_EDGES = 5 * MAX_NODES
MAX_BUCKETS = 2**21
MAX_PLIES = 160
HEADROOM = 1024 * MAX_PLIES  # more than one step can add to any array
ROOT = 1


class Node(Record):
    key: int
    same_bucket: Int32
    parent: Int32  # the node from which it was first reached, by `move`
    move: Int16
    mover: Int8
    on_path: Int8
    trapped: Int8  # the attacker can keep the game from ever leaving such nodes
    widenings: Annotated[Int8s, 2]
    distance: Float32  # to life, in the defender's moves
    proof: Int32
    work: Annotated[Int32s, 2]  # nodes made here and below
    number: Annotated[Float32s, 2]  # about how many more it would take to win
    guess: Annotated[Float32s, 2]  # the first value of `number`
    next_weight: Annotated[Float32s, 2]  # of the best move that has no edge yet
    first_edge: Annotated[Int32s, 2]


class Edge(Record):
    move: Int16
    child: Int32  # NONE until the move is tried
    sibling: Int32
    weight: Float32  # 1 for the likeliest move, and more for the others


class Frame(Record):
    state: State
    node: int
    move: int  # that led here
    entered_at: int  # the node count when `work` was last brought up to date
    limit: float  # the search leaves when the node's burden passes this
    advanced: bool  # but not before it has got somewhere


class Tree(Record):
    target: int
    arena: PointSet
    aim: int
    turn_ends_at: int  # the node count at which the aim is chosen again
    depth: int
    node_count: int
    edge_count: int
    bucket_mask: int
    last_depth: int
    last_aim: int
    last_line: Annotated[Int16s, MAX_PLIES]  # to the newest node
    path: Annotated[Array[Frame], MAX_PLIES + 1]
    life: Life
    plans: Plans
    ranking: Ranking
    lessons: Lessons
    buckets: Annotated[Int32s, MAX_BUCKETS]
    nodes: Annotated[Array[Node], MAX_NODES]
    edges: Annotated[Array[Edge], MAX_EDGES]
    store: Proofs


TABLE_BYTES = dtype_of(Tree).itemsize


@kernel(inline=True)
def winner_at(tree: Tree, node: int) -> int:
    proof = tree.nodes[node].proof
    return tree.store.proofs[proof].winner if proof else NOBODY


@kernel
def is_full(tree: Tree) -> bool:
    store = tree.store
    if tree.node_count + 1 >= MAX_NODES or store.proof_count + 2 * MAX_PLIES >= MAX_PROOFS:
        return True
    spare = min(MAX_BRANCHES - store.branch_count, MAX_FORKS - store.fork_count)
    return min(spare, MAX_EDGES - tree.edge_count) < HEADROOM


@kernel
def find_node(tree: Tree, key: int) -> int:
    node = tree.buckets[key & tree.bucket_mask]
    while node and tree.nodes[node].key != key:
        node = tree.nodes[node].same_bucket
    return node


@kernel
def add_node(tree: Tree, state: State) -> int:
    tree.node_count += 1
    node, bucket = tree.nodes[tree.node_count], state.key & tree.bucket_mask
    node.key, node.mover, node.same_bucket = state.key, state.mover, tree.buckets[bucket]
    tree.buckets[bucket] = tree.node_count
    return tree.node_count


@kernel
def add_edge(tree: Tree, node: Node, aim: int, move: int, weight: float) -> None:
    """Add a move at the end of the node's list."""
    tree.edge_count += 1
    tree.edges[tree.edge_count].move, tree.edges[tree.edge_count].weight = move, weight
    last = node.first_edge[aim]
    if last == NONE:
        node.first_edge[aim] = tree.edge_count
        return
    while tree.edges[last].sibling:
        last = tree.edges[last].sibling
    tree.edges[last].sibling = tree.edge_count
