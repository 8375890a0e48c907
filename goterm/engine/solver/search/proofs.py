"""The proofs found so far, and an index that finds one whose zone matches a position.

A proof is built only from finished proofs, so none can rest on a repetition. The index is a trie of
the points at which a zone differs from the root position: a short list, whatever the zone's size.
A look-up skips each fork whose proofs all need a point empty that is not.
Threads may read while one of them adds.
"""

from typing import Annotated

from goterm.engine.solver.state import (
    ANY_THREATS,
    ATTACKER,
    DEFENDER,
    NO_MOVE,
    PASS,
    FrameSets,
    State,
    is_playable,
    play,
    threats_of,
)
from goterm.jit.intrinsics import atomic_add, atomic_swap
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, first, only
from goterm.jit.records import Buffer, Float32, Int8, Int16, Int32, Int32s, Int64s, Record

NONE = 0  # entry 0 of each array is never used
PROOFS, BRANCHES, FORKS = range(3)
INDEX_ROOTS = 4
EMPTY = 2  # a point's content is a side, or this


class Proof(Record):
    """`winner` wins, with `mover` to move, on every board that has these contents in the zone."""

    not_attacker: PointSet  # the zone's empty points and defending stones
    not_defender: PointSet  # the zone's empty points and attacking stones
    targets: int  # the defender needs all of these standing; the attacker, no others
    winner: Int8
    mover: Int8
    need: Int8  # the least threats that the winner has to have
    waits: Int8  # the winner answers each move outside the zone with a pass
    ko: Int16  # the point that the loser has to be barred from, or NO_MOVE
    move: Int16  # the winner's, if it is to move; else NO_MOVE
    branch_count: Int32  # none at a leaf, one for the winner, and for the loser the pass first
    first_branch: Int32
    node: Int32  # where the search found it, if that node is still kept
    extent: Float32  # its nodes, if no part were shared
    same_fork: Int32
    vacant: int  # the frame's bits of the zone's empty points


class Branch(Record):
    move: Int32
    proof: Int32


class Fork(Record):
    vacant: int  # in every proof here and below
    point: Int16
    content: Int16
    child: Int32
    sibling: Int32
    proof: Annotated[Int32s, 1]


class ProofStore(Record):
    root: State
    proofs: Buffer[Proof]
    branches: Buffer[Branch]
    forks: Buffer[Fork]  # the first INDEX_ROOTS are the roots
    apart: Annotated[Int64s, 8]  # keeps what threads write off the cache line that they all read
    used: Annotated[Int64s, 3]  # the last index taken in each array
    lock: Annotated[Int32s, 1]


@kernel(inline=True)
def zone_of(proof: Proof) -> PointSet:
    return proof.not_attacker | proof.not_defender


@kernel(inline=True)
def need_at(proof: Proof, state: State) -> int:
    """The threats that its winner needs in `state`, where its move may have to retake a ko."""
    return max(1, proof.need + 1) if proof.move == state.ko != NO_MOVE else proof.need


@kernel(inline=True)
def _differences(proof: Proof, state: State) -> PointSet:
    wrong = proof.not_attacker & state.stones[ATTACKER]
    wrong |= proof.not_defender & state.stones[DEFENDER]
    return wrong | ((proof.not_attacker ^ proof.not_defender) & state.empty)


@kernel(inline=True)
def _has_its_targets(proof: Proof, state: State) -> bool:
    lacking = proof.targets & ~state.standing
    return (lacking if proof.winner == DEFENDER else state.standing & ~proof.targets) == 0


@kernel(inline=True)
def applies(proof: Proof, state: State) -> bool:
    if _differences(proof, state) or not _has_its_targets(proof, state):
        return False
    threats = threats_of(state, proof.winner)
    if proof.ko != NO_MOVE and proof.ko != state.ko:
        return False
    return threats >= proof.need and (threats > ANY_THREATS or threats >= need_at(proof, state))


@kernel
def add_proof(store: ProofStore, state: State, zone: PointSet, winner: int, branches: int) -> int:
    """A new proof with room for its branches, which the caller has to finish."""
    index = atomic_add(store.used, PROOFS, 1) + 1
    proof = store.proofs[index]
    proof.not_attacker = zone - state.stones[ATTACKER]
    proof.not_defender = zone - state.stones[DEFENDER]
    proof.winner, proof.mover, proof.ko, proof.move = winner, state.mover, NO_MOVE, NO_MOVE
    proof.branch_count = branches
    if branches:
        proof.first_branch = atomic_add(store.used, BRANCHES, branches) + 1
    return index


@kernel
def branch_after(store: ProofStore, index: int, move: int) -> int:
    """The part of a proof that follows `move`, or that follows the loser's pass; else NONE."""
    proof, found = store.proofs[index], NONE
    for place in range(proof.first_branch, proof.first_branch + proof.branch_count):
        branch = store.branches[place]
        if branch.move == move or (branch.move == PASS and proof.winner != proof.mover):
            found = branch.proof
    return found


@kernel(inline=True)
def _first_fork(mover: int, winner: int) -> int:
    return 1 + 2 * mover + winner


@kernel
def enter_in_index(store: ProofStore, frame: FrameSets, index: int) -> None:
    proof, root = store.proofs[index], store.root
    empty = proof.not_attacker & proof.not_defender
    own, enemy = proof.not_attacker - empty, proof.not_defender - empty
    changes = (own - root.stones[DEFENDER]) | (enemy - root.stones[ATTACKER]) | (empty - root.empty)
    vacant = 0
    while empty:
        vacant |= frame.bits[first(empty)]
        empty -= only(first(empty))
    proof.vacant = vacant
    while atomic_swap(store.lock, 0, 1):
        pass
    fork = _first_fork(proof.mover, proof.winner)
    while changes:
        point = first(changes)
        changes -= only(point)
        content = DEFENDER if own & only(point) else ATTACKER if enemy & only(point) else EMPTY
        child = store.forks[fork].child
        while child and (
            store.forks[child].point != point or store.forks[child].content != content
        ):
            child = store.forks[child].sibling
        if not child:
            child = store.used[FORKS] + 1
            new = store.forks[child]
            new.point, new.content, new.sibling = point, content, store.forks[fork].child
            new.vacant = vacant
            atomic_swap(store.used, FORKS, child)
            store.forks[fork].child = child
        fork = child
        store.forks[fork].vacant &= vacant
    proof.same_fork = store.forks[fork].proof[0]
    atomic_swap(store.forks[fork].proof, 0, index)
    atomic_swap(store.lock, 0, 0)


@kernel(inline=True)
def _has(state: State, content: int, point: int) -> bool:
    rows = state.empty.rows if content == EMPTY else state.stones[content].rows
    return bool(rows[point >> 5] >> (point & 31) & 1)


@kernel
def _find_below(store: ProofStore, fork: int, state: State) -> int:
    index = store.forks[fork].proof[0]
    while index:
        if not store.proofs[index].vacant & state.filled and applies(store.proofs[index], state):
            return index
        index = store.proofs[index].same_fork
    child = store.forks[fork].child
    while child:
        below = store.forks[child]
        if not below.vacant & state.filled and _has(state, below.content, below.point):
            index = _find_below(store, child, state)
            if index:
                return index
        child = store.forks[child].sibling
    return NONE


@kernel
def find_proof(store: ProofStore, state: State) -> int:
    """A proof that holds in `state`, or NONE."""
    index = _find_below(store, _first_fork(state.mover, state.mover), state)
    return index or _find_below(store, _first_fork(state.mover, 1 - state.mover), state)


@kernel(inline=True)
def _leads_to_proof(
    store: ProofStore, frame: FrameSets, fork: int, before: State, after: State
) -> bool:
    """Whether the fork's point is such a move. Few are, so at first only the stone is added."""
    move, mover = store.forks[fork].point, before.mover
    after.stones[mover] = before.stones[mover] | only(move)
    after.stones[1 - mover], after.empty = before.stones[1 - mover], before.empty - only(move)
    after.standing, after.threats, after.ko = before.standing, before.threats, NO_MOVE
    after.filled = before.filled | frame.bits[move]
    index = _find_below(store, fork, after)
    if not index or not is_playable(frame, before, move):
        return False
    play(frame, before, move, after)
    return applies(store.proofs[index], after)


@kernel
def _move_below(store: ProofStore, frame: FrameSets, fork: int, before: State, after: State) -> int:
    move, child = NO_MOVE, store.forks[fork].child
    while child and move == NO_MOVE:
        below = store.forks[child]
        if not below.vacant & before.filled:
            if _has(before, below.content, below.point):
                move = _move_below(store, frame, child, before, after)
            elif below.content == before.mover and _has(before, EMPTY, below.point):
                move = below.point if _leads_to_proof(store, frame, child, before, after) else move
        child = below.sibling
    return move


@kernel(inline=True)
def move_to_a_proof(store: ProofStore, frame: FrameSets, state: State, scratch: State) -> int:
    """A move after which the mover is already proved to win, or NO_MOVE. Steering into proofs that
    exist is what keeps a large proof from repeating itself (an enhanced transposition cut-off)."""
    return _move_below(store, frame, _first_fork(1 - state.mover, state.mover), state, scratch)
