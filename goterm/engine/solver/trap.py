"""Showing that the attacker can make play go on for ever, as in a seki or a ko.

The search takes a repetition on its current line as a failure, which may be wrong for the same
position on another line. So its failures prove nothing by themselves. This looks at the whole graph
for a set of nodes that the attacker can keep the game inside, whatever the defender plays.
"""

import math

from goterm.engine.solver.sets import PASS
from goterm.engine.solver.state import ATTACKER, DEFENDER, NOBODY
from goterm.engine.solver.tree import ROOT, Node, Tree, winner_at
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.point_set import only


@kernel
def _stays_trapped(tree: Tree, node: Node) -> bool:
    index = node.first_edge[DEFENDER]
    while index:
        edge = tree.edges[index]
        trapped = tree.nodes[edge.child].trapped != 0
        if node.mover == DEFENDER and not trapped:
            return False
        # A move outside the arena could spoil the walls that make it one.
        if (
            node.mover == ATTACKER
            and trapped
            and (edge.move == PASS or only(edge.move) & tree.arena)
        ):
            return True
        index = edge.sibling
    return node.mover == DEFENDER and node.next_weight[DEFENDER] == math.inf


@entry_point
def find_trap(tree: Tree) -> bool:
    """Mark the largest trap, and say whether the root is in it. Other failures are reopened."""
    for index in range(ROOT, tree.node_count + 1):
        tree.nodes[index].trapped = winner_at(tree, index) != DEFENDER
    shrunk = True
    while shrunk:
        shrunk = False
        for index in range(tree.node_count, ROOT - 1, -1):
            node = tree.nodes[index]
            if node.trapped and winner_at(tree, index) == NOBODY and not _stays_trapped(tree, node):
                node.trapped, shrunk = 0, True
    for index in range(ROOT, tree.node_count + 1):
        node = tree.nodes[index]
        if not node.trapped and node.number[DEFENDER] == math.inf:
            node.number[DEFENDER] = node.guess[DEFENDER]
    return tree.nodes[ROOT].trapped != 0
