"""Building a node's proof from its children's."""

from goterm.engine.solver.expansion import zone_to_contest
from goterm.engine.solver.history import learn
from goterm.engine.solver.proofs import add_branch, add_proof, applies, enter_in_index, zone_of
from goterm.engine.solver.sets import NO_MOVE, PASS
from goterm.engine.solver.state import ATTACKER, DEFENDER, captured_by, play
from goterm.engine.solver.tree import Edge, Tree
from goterm.engine.solver.zones import suicide_zone, with_legality, zone_before
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, first, only


@kernel
def _zone_through(tree: Tree, edge: Edge) -> PointSet:
    """The zone that makes the proof after a move hold, as seen from before the move."""
    state, after = tree.path[tree.depth].state, tree.path[tree.depth + 1].state
    index = tree.nodes[edge.child].proof
    proof = tree.store.proofs[index]
    play(state, edge.move, after)
    if not applies(tree.store, index, after):
        raise AssertionError("two positions share a hash")
    zone, ko_matters = zone_of(proof), False
    if proof.winner == state.mover:
        ko_matters = after.ko != NO_MOVE
        if edge.move != PASS:
            zone = with_legality(state, edge.move, zone)
    elif state.mover == ATTACKER and proof.branch_count:
        reply = tree.store.branches[proof.first_branch].move
        ko_matters = bool(captured_by(state, edge.move) & only(reply))
    return zone_before(state, edge.move, zone, ko_matters)


@kernel
def _conclude(tree: Tree, zone: PointSet, winner: int, branches: int) -> None:
    frame = tree.path[tree.depth]
    index = add_proof(tree.store, frame.state, zone, winner, branches)
    tree.store.proofs[index].node, tree.nodes[frame.node].proof = frame.node, index
    # A capture that leans on a ko ban holds only where the same ban stands.
    if winner == DEFENDER or frame.state.ko == NO_MOVE:
        enter_in_index(tree.store, index, tree.path[0].state, frame.state)


@kernel
def _learn_from(tree: Tree, proved: int) -> None:
    frame = tree.path[tree.depth]
    index = tree.nodes[frame.node].first_edge[DEFENDER]
    while index:
        edge = tree.edges[index]
        if edge.child and edge.move != PASS:
            learn(tree.lessons, frame.state, frame.move, edge.move, edge.move == proved)
        index = edge.sibling


@kernel
def conclude_win(tree: Tree, edge: Edge) -> None:
    """The mover at the current node wins by `edge`."""
    frame, store = tree.path[tree.depth], tree.store
    index = tree.nodes[edge.child].proof
    proof = store.proofs[index]
    if proof.branch_count and frame.state.mover == DEFENDER:
        # If the move was idle, the answer to the attacker's pass serves here, a move sooner.
        sooner = store.branches[proof.first_branch].proof
        if applies(store, sooner, frame.state):
            tree.nodes[frame.node].proof = sooner
            return
    if frame.state.mover == DEFENDER:
        _learn_from(tree, edge.move)
    zone = _zone_through(tree, edge)
    add_branch(store, edge.move, index)
    _conclude(tree, zone, frame.state.mover, 1)


@kernel
def conclude_loss(tree: Tree) -> None:
    """The mover at the current node loses after the pass, and after each move that contests it."""
    frame = tree.path[tree.depth]
    state, edge = frame.state, tree.nodes[frame.node].first_edge[tree.aim]
    after_pass = tree.store.proofs[tree.nodes[tree.edges[edge].child].proof]
    zone = zone_to_contest(state, zone_of(after_pass))
    illegal, branches = (zone & state.empty) - only(state.ko), 0
    while edge:
        zone |= _zone_through(tree, tree.edges[edge])
        illegal -= only(tree.edges[edge].move)
        add_branch(tree.store, tree.edges[edge].move, tree.nodes[tree.edges[edge].child].proof)
        edge, branches = tree.edges[edge].sibling, branches + 1
    while illegal:
        zone |= suicide_zone(state, first(illegal))
        illegal -= only(first(illegal))
    _conclude(tree, zone, tree.aim, branches)
