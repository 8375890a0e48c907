"""The proofs found so far, and an index that finds one whose zone matches a position.

A proof is built only from finished proofs, so none can rest on a repetition. The index is a trie of
the points at which a zone differs from the root position: a short list, whatever the zone's size.
"""

from typing import Annotated

from goterm.engine.solver.state import ATTACKER, DEFENDER, State
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.point_set import SIDE, PointSet, first, only
from goterm.jit.records import Array, Int8, Int8s, Int16, Int32, Record

MAX_PROOFS = 400_000
MAX_BRANCHES = 4 * MAX_PROOFS
MAX_FORKS = 2 * MAX_PROOFS
NONE = 0  # entry 0 of each array is never used


class Proof(Record):
    """`winner` wins, with `mover` to move, on every board that has these contents in the zone."""

    not_attacker: PointSet  # the zone's empty points and defending stones
    not_defender: PointSet  # the zone's empty points and attacking stones
    winner: Int8
    mover: Int8
    branch_count: Int16  # none at a leaf, one for the winner, the pass and more for the loser
    first_branch: Int32
    node: Int32  # where the search found it
    same_fork: Int32


class Branch(Record):
    move: Int32
    proof: Int32


class Fork(Record):
    point: Int16
    content: Int16  # a side, or 2 for an empty point
    child: Int32
    sibling: Int32
    proof: Int32


class Proofs(Record):
    proof_count: int
    branch_count: int
    fork_count: int
    content: Annotated[Int8s, SIDE * SIDE]  # scratch: 1 + the content of each changed point
    proofs: Annotated[Array[Proof], MAX_PROOFS]
    branches: Annotated[Array[Branch], MAX_BRANCHES]
    forks: Annotated[Array[Fork], MAX_FORKS]  # 1 + mover is the root for that side to move


@kernel(inline=True)
def zone_of(proof: Proof) -> PointSet:
    return proof.not_attacker | proof.not_defender


@kernel(inline=True)
def matches(proof: Proof, state: State) -> bool:
    wrong = proof.not_attacker & state.stones[ATTACKER]
    wrong |= proof.not_defender & state.stones[DEFENDER]
    return not wrong | ((proof.not_attacker ^ proof.not_defender) & state.empty)


@kernel
def applies(store: Proofs, index: int, state: State) -> bool:
    proof = store.proofs[index]
    if not matches(proof, state):
        return False
    plays = proof.winner == proof.mover and proof.branch_count > 0
    return not (plays and store.branches[proof.first_branch].move == state.ko)


@kernel
def add_branch(store: Proofs, move: int, proof: int) -> None:
    store.branch_count += 1
    store.branches[store.branch_count].move = move
    store.branches[store.branch_count].proof = proof


@kernel
def add_proof(store: Proofs, state: State, zone: PointSet, winner: int, branches: int) -> int:
    """A new proof, whose branches are the last `branches` that were added."""
    store.proof_count += 1
    proof = store.proofs[store.proof_count]
    proof.not_attacker = zone - state.stones[ATTACKER]
    proof.not_defender = zone - state.stones[DEFENDER]
    proof.winner, proof.mover = winner, state.mover
    proof.branch_count, proof.first_branch = branches, store.branch_count + 1 - branches
    return store.proof_count


@kernel(inline=True)
def _changes(root: State, state: State) -> PointSet:
    return (root.stones[DEFENDER] ^ state.stones[DEFENDER]) | (root.empty ^ state.empty)


@kernel(inline=True)
def _content(state: State, point: int) -> int:
    if state.empty & only(point):
        return 2
    return DEFENDER if state.stones[DEFENDER] & only(point) else ATTACKER


@kernel
def enter_in_index(store: Proofs, index: int, root: State, state: State) -> None:
    fork, changes = 1 + state.mover, _changes(root, state) & zone_of(store.proofs[index])
    while changes:
        point = first(changes)
        changes -= only(point)
        content, child = _content(state, point), store.forks[fork].child
        while child and (store.forks[child].point, store.forks[child].content) != (point, content):
            child = store.forks[child].sibling
        if not child:
            store.fork_count += 1
            child = 2 + store.fork_count
            new = store.forks[child]
            new.point, new.content, new.sibling = point, content, store.forks[fork].child
            store.forks[fork].child = child
        fork = child
    store.proofs[index].same_fork, store.forks[fork].proof = store.forks[fork].proof, index


@kernel
def _find_below(store: Proofs, fork: int, state: State) -> int:
    index = store.forks[fork].proof
    while index:
        if applies(store, index, state):
            return index
        index = store.proofs[index].same_fork
    child = store.forks[fork].child
    while child:
        if store.content[store.forks[child].point] == 1 + store.forks[child].content:
            index = _find_below(store, child, state)
            if index:
                return index
        child = store.forks[child].sibling
    return NONE


@kernel
def find_proof(store: Proofs, root: State, state: State) -> int:
    """A proof that holds in `state`, or NONE."""
    changes = _changes(root, state)
    while changes:
        store.content[first(changes)] = 1 + _content(state, first(changes))
        changes -= only(first(changes))
    index = _find_below(store, 1 + state.mover, state)
    for point in range(SIDE * SIDE):
        store.content[point] = 0
    return index


@entry_point
def mark_parts(store: Proofs, root: int, used: Int8s) -> None:
    """Set `used` for each proof that `root` is made of."""
    used[root] = 1
    for index in range(root, NONE, -1):
        proof = store.proofs[index]
        if used[index]:
            for branch in range(proof.first_branch, proof.first_branch + proof.branch_count):
                used[store.branches[branch].proof] = 1
