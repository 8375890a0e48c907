"""The index that finds a proof whose zone matches a position.

It is a decision tree. Each fork asks for the content of one point, and a look-up follows that
answer and the proofs whose zones leave the point out. Threads may read while one of them adds. They
may then miss a proof, but each one that they find is checked.
"""

from goterm.engine.solver.search.proofs import (
    FORKS,
    NONE,
    Fork,
    Proof,
    ProofStore,
    applies,
    differences,
    zone_of,
)
from goterm.engine.solver.state import (
    ATTACKER,
    DEFENDER,
    NO_MOVE,
    VACANT,
    FrameSets,
    Marks,
    State,
    is_playable,
    play,
)
from goterm.jit.intrinsics import atomic_load, atomic_swap
from goterm.jit.kernel import kernel
from goterm.jit.point_set import count, first, nowhere, only
from goterm.jit.records import Int32s

ANYTHING = 3  # the content of a point outside a zone
LIST_LENGTH = 8  # a list of so many proofs is split
USUALLY_EMPTY = 0.7  # the chance that a point outside a zone is empty when it is looked up


@kernel(inline=True)
def _holds(rows: Int32s, point: int) -> int:
    return int(rows[point >> 5] >> (point & 31) & 1)


@kernel(inline=True)
def _content(state: State, point: int) -> int:
    return VACANT * _holds(state.empty.rows, point) + _holds(state.stones[ATTACKER].rows, point)


@kernel(inline=True)
def _content_in(proof: Proof, point: int) -> int:
    if _holds(proof.not_attacker.rows, point):
        return VACANT if _holds(proof.not_defender.rows, point) else DEFENDER
    return ATTACKER if _holds(proof.not_defender.rows, point) else ANYTHING


@kernel(inline=True)
def _root(mover: int, winner: int) -> int:
    return 1 + 2 * mover + winner


@kernel(inline=True)
def _missing(wanted: Marks, state: State) -> int:
    """A quick test that rules out most zones, and whole forks."""
    missing = wanted[DEFENDER] & ~state.marks[DEFENDER]
    return (
        missing | wanted[ATTACKER] & ~state.marks[ATTACKER] | wanted[VACANT] & ~state.marks[VACANT]
    )


@kernel
def _mark(frame: FrameSets, proof: Proof) -> None:
    for content in range(ANYTHING):
        proof.marks[content] = 0
    points = (proof.not_attacker | proof.not_defender) & frame.marked
    while points:
        point = first(points)
        points -= only(point)
        proof.marks[_content_in(proof, point)] |= frame.bits[point]


@kernel
def _hand_down(store: ProofStore, fork: Fork, proof: Proof) -> int:
    """The child that a proof belongs under, made ready for it."""
    content = _content_in(proof, fork.point)
    child, is_new = fork.children[content], not fork.children[content]
    if is_new:
        child = store.used[FORKS] + 1
        atomic_swap(store.used, FORKS, child)
    marks = store.forks[child].marks
    for each in range(ANYTHING):
        marks[each] = proof.marks[each] if is_new else marks[each] & proof.marks[each]
    fork.children[content] = child
    return int(child)


@kernel(inline=True)
def _push(store: ProofStore, fork: Fork, index: int) -> None:
    store.proofs[index].same_fork = fork.proof[0]
    atomic_swap(fork.proof, 0, index)
    fork.length += 1


@kernel
def _telling_point(store: ProofStore, fork: Fork) -> int:
    """The point that rules out the most proofs of the list, if positions are like their zones.
    NO_MOVE if the zones are all the same."""
    index, points = fork.proof[0], nowhere()
    head = store.proofs[index]
    while index:
        proof = store.proofs[index]
        points |= proof.not_attacker ^ head.not_attacker | proof.not_defender ^ head.not_defender
        index = proof.same_fork
    best, most = NO_MOVE, 0.0
    while points:
        point, index = first(points), fork.proof[0]
        points -= only(point)
        own = enemy = empty = others = 0
        while index:
            content = _content_in(store.proofs[index], point)
            own, enemy = own + (content == DEFENDER), enemy + (content == ATTACKER)
            empty, others = empty + (content == VACANT), others + (content == ANYTHING)
            index = store.proofs[index].same_fork
        conflicts = 2 * (own * enemy + (own + enemy) * empty)
        misses = (own + enemy) * (1 + USUALLY_EMPTY) / 2 + empty * (1 - USUALLY_EMPTY)
        if conflicts + others * misses > most:
            best, most = point, conflicts + others * misses
    return best


@kernel
def _split(store: ProofStore, fork: Fork) -> None:
    fork.point, fork.length = _telling_point(store, fork), 0
    if fork.point == NO_MOVE:
        return
    index = fork.proof[0]
    while index:
        proof = store.proofs[index]
        following = proof.same_fork
        _push(store, store.forks[_hand_down(store, fork, proof)], index)
        index = following
    atomic_swap(fork.is_split, 0, 1)


@kernel
def enter_in_index(store: ProofStore, frame: FrameSets, index: int) -> None:
    proof = store.proofs[index]
    _mark(frame, proof)
    while atomic_swap(store.lock, 0, 1):
        pass
    fork = store.forks[_root(proof.mover, proof.winner)]
    while fork.is_split[0]:
        fork = store.forks[_hand_down(store, fork, proof)]
    _push(store, fork, index)
    if fork.length >= LIST_LENGTH:
        _split(store, fork)
    atomic_swap(store.lock, 0, 0)


@kernel(inline=True)
def _is_smaller(store: ProofStore, proof: Proof, best: int) -> bool:
    """A smaller zone leaves fewer moves to answer, and fits more positions."""
    return not best or count(zone_of(proof)) < count(zone_of(store.proofs[best]))


@kernel
def _find_below(store: ProofStore, place: int, state: State, best: int) -> int:
    while place and not _missing(store.forks[place].marks, state):
        fork = store.forks[place]
        if not atomic_load(fork.is_split, 0):
            index = fork.proof[0]
            while index:
                proof = store.proofs[index]
                if not _missing(proof.marks, state) and applies(proof, state):
                    best = index if _is_smaller(store, proof, best) else best
                index = proof.same_fork
            break
        if fork.children[ANYTHING]:
            best = _find_below(store, int(fork.children[ANYTHING]), state, int(best))
        place = fork.children[_content(state, fork.point)]
    return best


@kernel
def find_proof(store: ProofStore, state: State) -> int:
    """The proof with the smallest zone that holds in `state`, or NONE."""
    index = _find_below(store, _root(state.mover, state.mover), state, NONE)
    return index or _find_below(store, _root(state.mover, 1 - state.mover), state, NONE)


@kernel(inline=True)
def _lacks_a_move_at_most(wanted: Marks, state: State) -> bool:
    missing = _missing(wanted, state)
    return not missing & (missing - 1) and not missing & ~(
        wanted[state.mover] & state.marks[VACANT]
    )


@kernel
def _move_into(frame: FrameSets, proof: Proof, before: State, after: State) -> int:
    """The move after which a proof holds, if a stone is all that its zone lacks; else NO_MOVE."""
    lacking = differences(proof, before)
    if not lacking & before.empty or lacking != only(first(lacking)):
        return NO_MOVE
    move = first(lacking)
    if _content_in(proof, move) != before.mover or not is_playable(frame, before, move):
        return NO_MOVE
    play(frame, before, move, after)
    return move if applies(proof, after) else NO_MOVE


@kernel
def _move_below(
    store: ProofStore, frame: FrameSets, place: int, before: State, after: State, spare: bool
) -> int:
    """While the move is `spare`, it may go on any point that a fork asks about."""
    move = NO_MOVE
    while place and move == NO_MOVE and _lacks_a_move_at_most(store.forks[place].marks, before):
        fork = store.forks[place]
        if not atomic_load(fork.is_split, 0):
            index = fork.proof[0]
            while index and move == NO_MOVE:
                proof = store.proofs[index]
                if _lacks_a_move_at_most(proof.marks, before):
                    move = _move_into(frame, proof, before, after)
                index = proof.same_fork
            break
        content = _content(before, fork.point)
        without, with_stone = int(fork.children[ANYTHING]), int(fork.children[before.mover])
        if without:
            move = _move_below(store, frame, without, before, after, spare)
        if with_stone and spare and content == VACANT and move == NO_MOVE:
            move = _move_below(store, frame, with_stone, before, after, False)
        place = fork.children[content]
    return move


@kernel(inline=True)
def move_to_a_proof(store: ProofStore, frame: FrameSets, state: State, scratch: State) -> int:
    """A move after which the mover is already proved to win, or NO_MOVE. Steering into proofs that
    exist is what keeps a large proof from repeating itself (an enhanced transposition cut-off)."""
    return _move_below(store, frame, _root(1 - state.mover, state.mover), state, scratch, True)
