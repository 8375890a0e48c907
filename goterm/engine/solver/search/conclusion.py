"""Building a node's proof from its children's, with the zone and conditions of docs/proofs.md."""

from goterm.engine.board.sets import flood, grow
from goterm.engine.solver.search.expansion import target_bit
from goterm.engine.solver.search.history import learn
from goterm.engine.solver.search.index import enter_in_index
from goterm.engine.solver.search.leaves import room_of
from goterm.engine.solver.search.proofs import (
    add_proof,
    applies,
    branch_after,
    need_at,
    zone_of,
)
from goterm.engine.solver.search.tree import Node, ProofTree, Walker, edge_for, find_edge, winner_of
from goterm.engine.solver.search.zones import (
    contested_zone,
    unplayable_zone,
    with_legality,
    zone_before,
)
from goterm.engine.solver.state import (
    ANY_THREATS,
    ATTACKER,
    DEFENDER,
    LIFE,
    NO_MOVE,
    PASS,
    captured_by,
    is_playable,
    is_standstill,
    is_suicide,
    play,
    threats_of,
)
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, first, nowhere, only


@kernel
def _zone_through(tree: ProofTree, walker: Walker, move: int, index: int) -> PointSet:
    """The zone that makes the proof after a move hold, as seen from before the move. Leaves the
    state after the move in the path's next ply."""
    frame, proof = tree.frame, tree.store.proofs[index]
    state, after = walker.path[walker.depth].state, walker.path[walker.depth + 1].state
    play(frame, state, move, after)
    if not applies(proof, after):
        raise AssertionError("two positions share a hash")
    zone = zone_of(proof)
    if proof.winner == state.mover:
        ko_matters = proof.ko != NO_MOVE
        if move != PASS:
            zone = with_legality(frame, state, move, zone)
    else:
        ko_matters = bool(captured_by(frame, state, move) & only(proof.move))
    return zone_before(frame, state, move, zone, ko_matters)


@kernel
def _publish(tree: ProofTree, walker: Walker, index: int, branches: int) -> None:
    """Give a new proof the branches in `walker.moves` and `walker.parts`, and its node."""
    store, node = tree.store, walker.path[walker.depth].node
    proof = store.proofs[index]
    proof.extent, proof.node = 1.0, node
    for place in range(branches):
        branch = store.branches[proof.first_branch + place]
        branch.move, branch.proof = walker.moves[place], walker.parts[place]
        proof.extent = min(proof.extent + store.proofs[branch.proof].extent, 1e30)
    enter_in_index(store, tree.frame, index)
    tree.nodes[node].proof, walker.idle = index, 0


@kernel
def _learn_from(tree: ProofTree, walker: Walker, node: Node, proved: int) -> None:
    ply, index = walker.path[walker.depth], node.first_edge
    while index:
        edge = tree.edges[index]
        if edge.child and edge.weight and edge.move != PASS:
            rate = tree.tuning.learning_rate
            learn(tree.history, rate, ply.state, ply.move, edge.move, edge.move == proved)
        index = edge.sibling


@kernel
def conclude_win(tree: ProofTree, walker: Walker, node: Node, move: int, part: int) -> bool:
    """The mover wins by `move`, after which the proof is `part`. Returns False if that is a pass
    which could cost the defender the threats that it needs."""
    state, store, child = walker.path[walker.depth].state, tree.store, tree.store.proofs[part]
    if move == PASS and state.mover == DEFENDER and child.need > 0:
        return False
    # If the move was idle, the answer to the loser's pass serves here, a move sooner.
    sooner = branch_after(store, part, PASS)
    if sooner and applies(store.proofs[sooner], state):
        node.proof, walker.idle = sooner, 0
        return True
    _learn_from(tree, walker, node, move)
    zone = _zone_through(tree, walker, move, part)
    index = add_proof(store, state, zone, state.mover, 1)
    proof = store.proofs[index]
    proof.move, proof.need, proof.targets = move, child.need, child.targets
    if state.mover == ATTACKER:
        proof.targets |= state.standing ^ walker.path[walker.depth + 1].state.standing
    walker.moves[0], walker.parts[0] = move, part
    _publish(tree, walker, index, 1)
    return True


@kernel
def _standstill_zone(tree: ProofTree, walker: Walker) -> PointSet:
    """What shows that the mover has lost if neither side ever plays again."""
    state = walker.path[walker.depth].state
    if state.mover == ATTACKER:
        return only(first(state.targets))
    room = room_of(tree.frame, state)
    return room | flood(grow(room), state.stones[ATTACKER])


@kernel
def _ask_for(tree: ProofTree, node: Node, moves: PointSet, key_point: int) -> None:
    """Mark the moves that need proofs, in place of the one that was only a guess."""
    index = node.first_edge
    while index and not node.contested:
        tree.edges[index].needed, index = False, tree.edges[index].sibling
    while moves:
        move = key_point if moves & only(key_point) else first(moves)
        moves -= only(move)
        tree.edges[edge_for(tree, node, move)].needed = True
    node.contested = True


@kernel
def conclude_loss(tree: ProofTree, walker: Walker, node: Node) -> None:
    """The mover loses after a pass. Prove the node if every move that contests that loses too, and
    else mark those that have no proof yet."""
    frame, store, state = tree.frame, tree.store, walker.path[walker.depth].state
    winner, branches, ko, key_point = 1 - state.mover, 0, NO_MOVE, NO_MOVE
    waits = is_standstill(state)
    if waits:
        zone = _standstill_zone(tree, walker)
        need = LIFE if winner == ATTACKER else -ANY_THREATS
        targets = state.standing if winner == ATTACKER else target_bit(frame, state, zone)
    else:
        part = tree.nodes[tree.edges[find_edge(tree, node, PASS)].child].proof
        if winner_of(tree, part) != winner:  # another thread has put a twin of that node there
            tree.edges[edge_for(tree, node, PASS)].needed = True
            return
        child = store.proofs[part]
        zone, need, targets, key_point = zone_of(child), child.need, child.targets, child.move
        walker.moves[0], walker.parts[0], branches = PASS, part, 1
        if need > threats_of(state, winner):  # it rests on the defender's threats being gone
            waits, need = True, -ANY_THREATS
    zone = contested_zone(frame, state, zone)
    moves, done, missing = zone & state.empty, nowhere(), nowhere()
    while moves:
        move = first(moves)
        done |= only(move)
        if is_playable(frame, state, move):
            after = tree.edges[find_edge(tree, node, move)].child
            part = tree.nodes[after].proof
            child = store.proofs[part]
            if part and child.winner == winner:
                zone |= _zone_through(tree, walker, move, part)
                wanted = need_at(child, walker.path[walker.depth + 1].state)
                if move == state.ko and -ANY_THREATS < wanted < LIFE:
                    ko, wanted = move, wanted - 1
                need = max(need, min(wanted, LIFE))
                targets = targets | child.targets if winner == DEFENDER else targets & child.targets
                walker.moves[branches], walker.parts[branches] = move, part
                branches += 1
            else:
                missing |= only(move)
        elif move == state.ko and state.threats != LIFE:
            ko, need = move, max(need, 0)
        else:
            zone |= unplayable_zone(frame, state, move)
            need = need if is_suicide(frame, state, move) else LIFE
        if waits:
            zone = contested_zone(frame, state, zone)
            moves = zone & state.empty
        moves -= done
    if missing:
        _ask_for(tree, node, missing, key_point)
        return
    index = add_proof(store, state, zone, winner, branches)
    proof = store.proofs[index]
    proof.need, proof.targets, proof.ko, proof.waits = need, targets, ko, waits
    _publish(tree, walker, index, branches)
