"""The memory of one problem's search. It grows as needed, and is thinned when full."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.engine.solver.search.dfpn import rebuild_indexes
from goterm.engine.solver.search.proofs import (
    BRANCHES,
    FORKS,
    INDEX_ROOTS,
    PROOFS,
    Branch,
    Fork,
    Proof,
)
from goterm.engine.solver.search.tree import EDGES, HEADROOM, NODES, Edge, Node, ProofTree
from goterm.engine.solver.state import NO_MOVE
from goterm.jit.records import aligned_zeros, attach, dtype_of

Rows = NDArray[Any]

FIRST_LENGTH = 4 * HEADROOM
KEPT_SHARE = 0.08  # of the nodes, those that keep their children when the table is thinned
CRAMPED_SHARE = 0.7  # of the memory; a table that is no smaller after thinning is full
_KINDS = {"nodes": Node, "edges": Edge, "proofs": Proof, "branches": Branch, "forks": Fork}


class TableFullError(MemoryError):
    """The proofs that are still needed fill the memory allowed."""


class Table:
    """`tree` is for kernels. Python reads the same memory through the arrays, which are replaced
    whenever room is made."""

    nodes: Rows
    edges: Rows
    proofs: Rows
    branches: Rows
    forks: Rows

    def __init__(self, megabytes: float) -> None:
        self.tree = ProofTree.new()
        self._limit = megabytes * 2**20
        self._counts, self._store_counts = self.tree.used, self.tree.store.used
        self._store_counts[FORKS] = INDEX_ROOTS
        self.dropped = 0  # nodes that thinning has removed
        for name, kind in _KINDS.items():
            self._set(name, aligned_zeros(FIRST_LENGTH, dtype_of(kind)))
        self._clear_buckets()

    @property
    def node_count(self) -> int:
        return int(self._counts[NODES])

    @property
    def nbytes(self) -> int:
        return sum(int(getattr(self, name).nbytes) for name in _KINDS) + self._buckets.nbytes

    @property
    def is_cramped(self) -> bool:
        return self.nbytes > CRAMPED_SHARE * self._limit

    def grow(self, walkers: int) -> bool:
        """Enlarge the arrays that are nearly full. Returns False if memory forbids that."""
        for name, used in self._used().items():
            old = getattr(self, name)
            if len(old) - used < 2 * walkers * HEADROOM:
                affordable = int((self._limit - self.nbytes) // old.itemsize)
                wanted = max(min(len(old), affordable // 2), 4 * walkers * HEADROOM)
                if affordable < max(len(old) // 8, wanted):
                    return False
                try:
                    new = aligned_zeros(len(old) + wanted, old.dtype)
                except MemoryError:
                    self._limit = self.nbytes
                    return False
                new.view(np.uint8)[: old.nbytes] = old.view(np.uint8)
                self._set(name, new)
                if name == "nodes":
                    self._clear_buckets()
                    rebuild_indexes(self.tree, False)
        return True

    def thin(self, roots: list[int]) -> list[int]:
        """Keep `roots`, the open nodes that cost the most, their children, and those nodes' proofs.

        Returns the roots' new places. No walker may go on from its path.
        """
        nodes, edges = self.nodes[: self.node_count + 1], self.edges[: self._counts[EDGES] + 1]
        work = np.where(nodes["proof"] == 0, nodes["work"].sum(axis=1) + nodes["visits"], -1)
        expanded = work > np.quantile(work, 1 - KEPT_SHARE)
        expanded[roots], expanded[0] = True, False
        kept_edges = np.zeros(len(edges), bool)
        frontier = nodes["first_edge"][expanded]
        while len(frontier := frontier[frontier != 0]):
            kept_edges[frontier], frontier = True, edges["sibling"][frontier]
        kept = expanded.copy()
        kept[edges["child"][kept_edges]] = True
        for field in ("first_edge", "widenings", "contested", "next_weight", "visits"):
            nodes[field][~expanded] = 0
        kept_proofs = self.parts_of(nodes["proof"][kept])
        proofs, branches = self.copy_proofs(kept_proofs)
        node_at, edge_at, proof_at = map(_new_places, (kept, kept_edges, kept_proofs))
        nodes, edges = nodes[node_at != 0], edges[edge_at != 0]
        nodes["parent"], nodes["walkers"], nodes["looked_up"] = node_at[nodes["parent"]], 0, 0
        nodes["proof"], nodes["guide"] = proof_at[nodes["proof"]], proof_at[nodes["guide"]]
        nodes["first_edge"] = edge_at[nodes["first_edge"]]
        edges["child"], edges["sibling"] = node_at[edges["child"]], edge_at[edges["sibling"]]
        proofs["node"], proofs["same_fork"] = node_at[proofs["node"]], 0
        proofs["first_branch"] += 1
        branches["proof"] += 1
        self.dropped += self.node_count - len(nodes)
        self._refill(nodes, edges, proofs, branches)
        return [int(place) for place in node_at[roots]]

    def parts_of(self, proofs: Rows) -> NDArray[np.bool_]:
        """A mark for each proof that these are made of."""
        marked = np.zeros(self._store_counts[PROOFS] + 1, bool)
        frontier = np.unique(proofs[proofs != 0])
        while len(frontier):
            marked[frontier] = True
            below = self.branches["proof"][self._branch_places(frontier)]
            frontier = np.unique(below[~marked[below]])
        return marked

    def copy_proofs(self, marked: NDArray[np.bool_]) -> tuple[Rows, Rows]:
        """The marked proofs and their branches, numbered from 0. Each follows all of its parts."""
        places = np.flatnonzero(marked)
        proofs, branches = self.proofs[places], self.branches[self._branch_places(places)]
        proofs["first_branch"] = np.cumsum(proofs["branch_count"]) - proofs["branch_count"]
        branches["proof"] = np.searchsorted(places, branches["proof"])
        return proofs, branches

    def edges_of(self, node: int) -> Iterator[Any]:
        index = self.nodes["first_edge"][node]
        while index:
            yield self.edges[index]
            index = self.edges["sibling"][index]

    def add_edge(self, node: int, move: int, child: int) -> None:
        """Put a move at the front of a node's list, if it is not there."""
        for edge in self.edges_of(node):
            if edge["move"] == move:
                edge["child"] = child
                return
        self._counts[EDGES] += 1
        edge = self.edges[self._counts[EDGES]]
        edge["move"], edge["child"], edge["sibling"] = move, child, self.nodes["first_edge"][node]
        self.nodes["first_edge"][node] = self._counts[EDGES]

    def line_to(self, node: int) -> list[int] | None:
        """The moves by which the search first came to a node, if thinning has left them."""
        moves = []
        while node and self.nodes["move"][node] != NO_MOVE:
            moves.append(int(self.nodes["move"][node]))
            node = self.nodes["parent"][node]
        return moves[::-1] if node else None

    def _branch_places(self, proofs: Rows) -> Rows:
        counts, firsts = self.proofs["branch_count"][proofs], self.proofs["first_branch"][proofs]
        starts = np.repeat(firsts - np.cumsum(counts) + counts, counts)
        return np.asarray(starts + np.arange(counts.sum()))

    def _refill(self, nodes: Rows, edges: Rows, proofs: Rows, branches: Rows) -> None:
        """The arrays shrink to fit, so that the memory is there for whichever needs it next."""
        forks = np.zeros(len(proofs), self.forks.dtype)
        for name, rows in zip(_KINDS, (nodes, edges, proofs, branches, forks), strict=True):
            array = aligned_zeros(len(rows) + FIRST_LENGTH, rows.dtype)
            array[1 : len(rows) + 1] = rows
            self._set(name, array)
        self._clear_buckets()
        self._counts[NODES], self._counts[EDGES] = len(nodes), len(edges)
        self._store_counts[PROOFS], self._store_counts[BRANCHES] = len(proofs), len(branches)
        self._store_counts[FORKS] = INDEX_ROOTS
        rebuild_indexes(self.tree, True)

    def _used(self) -> dict[str, int]:
        counts = [*self._counts[: EDGES + 1].tolist(), *self._store_counts[:].tolist()]
        return dict(zip(_KINDS, counts, strict=True))

    def _set(self, name: str, array: Rows) -> None:
        setattr(self, name, array)
        attach(self.tree if name in ("nodes", "edges") else self.tree.store, name, array)

    def _clear_buckets(self) -> None:
        self._buckets = np.zeros(1 << len(self.nodes).bit_length() - 1, np.int32)
        attach(self.tree, "buckets", self._buckets)


def _new_places(kept: NDArray[np.bool_]) -> Rows:
    """For each old place, the new one counted from 1; 0 for one that is dropped, and for 0."""
    kept[0] = False
    return np.asarray(np.cumsum(kept) * kept)
