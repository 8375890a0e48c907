"""One problem's proof-number search: its table and threads, and the claims that it works on."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import NamedTuple

import numpy as np

from goterm.basics.errors import GotermError, IllegalMoveError
from goterm.basics.liberties import require_liberties
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.board.sets import vertices_in
from goterm.engine.solver.policy.weights import Policy
from goterm.engine.solver.result import Problem
from goterm.engine.solver.search.convert import (
    load_canvas,
    load_frame,
    load_state,
    to_point,
    to_vertex,
)
from goterm.engine.solver.search.dfpn import take_turn
from goterm.engine.solver.search.proofs import NONE
from goterm.engine.solver.search.reading import read_turn
from goterm.engine.solver.search.table import Table, TableFullError
from goterm.engine.solver.search.tree import FULL, MAX_WALKERS, PAUSED, Walker
from goterm.engine.solver.state import (
    ANY_THREATS,
    ATTACKER,
    DEFENDER,
    NO_MOVE,
    PASS,
    State,
    is_playable,
    play,
    stone_without_liberty,
)
from goterm.engine.solver.strategy import Strategy
from goterm.engine.solver.tuning import set_tuning
from goterm.jit.records import attach

Moves = tuple[Vertex | None, ...]
"""From the problem's position, with the sides taking turns."""

SHORT_TURN = 2000
LEAST_SHOWN_VISITS = 8
LEAST_SHARED_TURN = 400  # nodes; a shorter turn is not worth waking the other threads for


class Claim(NamedTuple):
    """That `winner` wins after `moves`, in the game with so many threats for the attacker."""

    moves: Moves
    threats: int
    winner: int


class ProofSearch:
    """Every claim shares the nodes and proofs of all others. One thread at a time may use it."""

    def __init__(
        self,
        problem: Problem,
        policy: Policy,
        megabytes: float,
        threads: int = 1,
        for_safety: bool = False,
    ) -> None:
        """Raises GotermError."""
        require_liberties(problem.position)
        self.problem, self.table, self._policy = problem, Table(megabytes), policy
        self.tree = tree = self.table.tree
        load_frame(tree.frame, problem, for_safety)
        load_state(tree.store.root, problem)
        if stifled := to_vertex(stone_without_liberty(tree.frame, tree.store.root)):
            raise GotermError(f"the frame leaves {stifled} without a liberty")
        set_tuning(tree.tuning, policy.tuning)
        attach(tree, "policy", policy.weights)
        self._threads = min(threads, MAX_WALKERS)
        self._walkers = [self._new_walker(0)]
        self._roots: dict[Moves, dict[int, int]] = {}
        self._states: dict[Moves, State] = {(): tree.store.root}
        self._turn: list[Walker] = []  # those that are part of the way through it
        self._claim, self._reads = Claim((), 0, DEFENDER), False

    @property
    def nodes(self) -> int:
        return self.table.node_count + self.table.dropped

    @property
    def walker(self) -> Walker:
        """The first thread's."""
        return self._walkers[0]

    @property
    def claim(self) -> Claim:
        """The one that was worked on last."""
        return self._claim

    @property
    def in_turn(self) -> bool:
        return bool(self._turn)

    def root(self, claim: Claim) -> int:
        """The claim's node, made if need be. Raises IllegalMoveError and TableFullError."""
        if claim.threats not in self._roots.get(claim.moves, ()):
            self.start_turn(claim, 0)
            self.go_on(math.inf)
        return self._roots[claim.moves][claim.threats]

    def roots(self) -> dict[int, Claim]:
        """A claim about each node that is a root."""
        return {
            root: Claim(moves, threats, DEFENDER)
            for moves, games in self._roots.items()
            for threats, root in games.items()
        }

    def proof(self, claim: Claim) -> int:
        """A proof of the claim, which may have been found in another game; else NONE."""
        return self._best_proof(claim)[1]

    def proved_as(self, claim: Claim) -> Claim:
        """The claim in whose game that proof was found."""
        return claim._replace(threats=self._best_proof(claim)[2])

    def _best_proof(self, claim: Claim) -> tuple[int, int, int]:
        """Of the proofs that serve, the one that needs least: its need, its index and its game."""
        threats = claim.threats if claim.winner == ATTACKER else -claim.threats
        best = threats + 1, NONE, claim.threats
        for game, root in self._roots.get(claim.moves, {}).items():
            if index := int(self.table.nodes["proof"][root]):
                proof = self.table.proofs[index]
                need, move = int(proof["need"]), proof["move"]
                if move >= 0 and need < ANY_THREATS and move == self.state(claim.moves).ko:
                    need = max(1, need + 1)
                if proof["winner"] == claim.winner and need < best[0]:
                    best = need, index, game
        return best

    def prove_by(self, claim: Claim, after: Claim) -> bool:
        """Prove a claim by one that is proved a move later. Raises TableFullError."""
        if after != claim and not self.proof(claim):
            move = to_point(after.moves[-1])
            if move == PASS:  # the search never passes for life, but has a move as good to reuse
                self.start_turn(claim, SHORT_TURN)
            else:
                self.table.add_edge(self.root(claim), move, self.root(after))
                self.start_turn(claim, 1)
            self.go_on(math.inf)
        return bool(self.proof(claim))

    def chance(self, claim: Claim) -> float:
        """That the claim holds, by what has been proved, or else read."""
        if self.proof(claim) or self.is_refuted(claim):
            return float(bool(self.proof(claim)))
        nodes, root = self.table.nodes, self.root(claim)
        chance = float(nodes["chance"][root]) if nodes["widenings"][root] else 0.5
        return chance if claim.winner == DEFENDER else 1 - chance

    def visits(self, claim: Claim) -> int:
        root = self.root(claim)
        return int(self.table.nodes["visits"][root])

    def likeliest_line(self, claim: Claim) -> list[int]:
        """The moves that reading has spent most on, apart from those that are proved to fail."""
        root = self.root(claim)
        nodes, path = self.table.nodes, [root]
        line: list[int] = []
        while path[-1] not in path[:-1] and not nodes["proof"][path[-1]]:
            edges = self.table.edges_of(path[-1])
            open_ = [e for e in edges if e["weight"] and not nodes["proof"][e["child"]]]
            edge = max(open_, key=lambda e: (e["visits"], -e["weight"]), default=None)
            if edge is None or (line and edge["visits"] < LEAST_SHOWN_VISITS):
                break
            line.append(int(edge["move"]))
            path.append(int(edge["child"]))
        return line

    def first_moves(self) -> list[Vertex]:
        """Those that the first player may make, in reading order."""
        state = self.state(())
        empty = vertices_in(state.empty.rows[:] & self.tree.frame.useful.rows)
        return reading_order(point for point in empty if self.can_play(state, to_point(point)))

    def is_refuted(self, claim: Claim) -> bool:
        return bool(self.proof(claim._replace(winner=1 - claim.winner)))

    def strategy(self, claim: Claim) -> Strategy:
        """The proof of a claim that has one, cut loose from the table."""
        marked = self.table.parts_of(np.array([self.proof(claim)]))
        return Strategy.of(self.problem, *self.table.copy_proofs(marked))

    def outlook(self, claim: Claim) -> tuple[float, int]:
        """About how many more nodes its proof needs, and how many it has had."""
        root = self.root(claim)
        node = self.table.nodes[root]
        return float(node["number"][claim.winner]) or 1.0, int(node["work"][claim.winner])

    def start_turn(self, claim: Claim, nodes: int, reads: bool = False) -> None:
        """Begin to spend so many nodes on proving a claim, or on reading its game. A turn that is
        under way is dropped."""
        self._drop_turn()
        count = self._threads if nodes >= LEAST_SHARED_TURN else 1
        self._walkers += map(self._new_walker, range(len(self._walkers), count))
        self._claim, self._reads, self._turn = claim, reads, self._walkers[:count]
        for walker in self._turn:
            walker.aim, walker.reads, walker.depth = claim.winner, reads, -1
            walker.turn_ends_at, walker.playouts = self.table.node_count + nodes, nodes // count
            self.set_root(walker, claim)

    def set_root(self, walker: Walker, claim: Claim) -> None:
        root = walker.path[0]
        root.state, root.move, root.node = self.state(claim.moves), NO_MOVE, NONE
        root.state.threats, root.state.waiting = claim.threats, False

    def go_on(self, goal: float) -> None:
        """Go on until the turn is over or there are `goal` nodes. Raises TableFullError."""
        while self._turn:
            limit, count = int(min(goal - self.table.dropped, 2**62)), len(self._turn)
            first, *others = self._turn
            running = [self._pool.submit(self._walk, walker, limit, count) for walker in others]
            endings = [self._walk(first, limit, count), *(each.result() for each in running)]
            if first.path[0].node:
                roots = self._roots.setdefault(self._claim.moves, {})
                roots[self._claim.threats] = int(first.path[0].node)
            if FULL in endings:
                self._make_room(count)
            elif PAUSED in endings:
                return
            else:
                self._turn = []

    def state(self, moves: Moves) -> State:
        """The position after some moves, where any ko may be retaken. Raises IllegalMoveError."""
        if moves not in self._states:
            pair = State.array(2)
            pair[0] = self.state(moves[:-1])
            before, after = pair[0], pair[1]
            move, before.ko = to_point(moves[-1]), NO_MOVE
            if move != PASS and not self.can_play(before, move):
                raise IllegalMoveError(f"{moves[-1]} cannot be played inside the frame")
            play(self.tree.frame, before, move, after)
            self._states[moves] = after
        return self._states[moves]

    def can_play(self, state: State, move: int) -> bool:
        row, column = divmod(move, len(state.empty.rows))
        is_empty = int(state.empty.rows[row]) >> column & 1
        return bool(is_empty) and is_playable(self.tree.frame, state, move)

    def _walk(self, walker: Walker, goal: int, walkers: int) -> int:
        if self._reads:
            return read_turn(self.tree, walker, goal, walkers)
        return take_turn(self.tree, walker, goal, walkers)

    def _make_room(self, walkers: int) -> None:
        if not self.table.grow(walkers):
            claim, left = self._claim, int(self.walker.turn_ends_at) - self.table.node_count
            self._turn = []
            places = [(games, threats) for games in self._roots.values() for threats in games]
            roots = [games[threats] for games, threats in places]
            for (games, threats), root in zip(places, self.table.thin(roots), strict=True):
                games[threats] = root
            if self.table.is_cramped:
                raise TableFullError
            self.start_turn(claim, max(left, 0), self._reads)

    def _drop_turn(self) -> None:
        for walker in self._turn:
            for depth in range(walker.depth + 1):
                self.table.nodes["walkers"][walker.path[depth].node] -= walker.bit
        self._turn = []

    def _new_walker(self, index: int) -> Walker:
        walker = Walker.new()
        walker.bit = 1 << index
        load_canvas(walker.canvas, self.problem.frame)
        return walker

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self._threads - 1, "solver")
