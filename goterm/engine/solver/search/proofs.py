"""The proofs found so far, and the positions in which each holds.

A proof is built only from finished proofs, so none can rest on a repetition.
"""

from typing import Annotated

from goterm.engine.solver.state import (
    ANY_THREATS,
    ATTACKER,
    DEFENDER,
    NO_MOVE,
    PASS,
    Marks,
    State,
    threats_of,
)
from goterm.jit.intrinsics import atomic_add
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet
from goterm.jit.records import Buffer, Float32, Int8, Int16, Int32, Int32s, Int64s, Record

NONE = 0  # entry 0 of each array is never used
PROOFS, BRANCHES, FORKS = range(3)
INDEX_ROOTS = 4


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
    marks: Marks  # of the zone


class Branch(Record):
    move: Int32
    proof: Int32


class Fork(Record):
    """A node of the index. It has a list of proofs until it is split, and then children."""

    marks: Marks  # those that every proof here or below has
    is_split: Annotated[Int32s, 1]
    point: Int16
    length: Int16  # of the list, since the last try at splitting it
    children: Annotated[Int32s, 4]  # for each content of the point, and for zones without it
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
def differences(proof: Proof, state: State) -> PointSet:
    wrong = proof.not_attacker & state.stones[ATTACKER]
    wrong |= proof.not_defender & state.stones[DEFENDER]
    return wrong | ((proof.not_attacker ^ proof.not_defender) & state.empty)


@kernel(inline=True)
def _has_its_targets(proof: Proof, state: State) -> bool:
    lacking = proof.targets & ~state.standing
    return (lacking if proof.winner == DEFENDER else state.standing & ~proof.targets) == 0


@kernel(inline=True)
def applies(proof: Proof, state: State) -> bool:
    if differences(proof, state) or not _has_its_targets(proof, state):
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
