"""The search's graph in words and lines of moves, for the debugger and for traces."""

import math
from collections.abc import Iterator

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Line, Marks, NodeView, Step, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.board.convert import pass_alive_with_eyes
from goterm.engine.solver.convert import to_point, to_vertex, vertices_in
from goterm.engine.solver.proofs import NONE, Proof
from goterm.engine.solver.result import Verdict
from goterm.engine.solver.sets import PASS
from goterm.engine.solver.state import ATTACKER, DEFENDER
from goterm.engine.solver.tree import ROOT, Tree


class TreeView:
    """Reads the tree on demand, so its cost does not depend on the tree's size."""

    def __init__(self, tree: Tree, position: Position, target: Vertex, inside_eye: bool) -> None:
        self._tree, self._position, self._target = tree, position, target
        self._nodes, self._edges, self._store = tree.nodes, tree.edges, tree.store
        self._defender, self._inside_eye = position.owner(target), inside_eye
        self.trapped = False  # whether the nodes' `trapped` marks show the root unsafe

    def verdict(self, node: int) -> Verdict:
        if proof := self._proof(node):
            return Verdict.SAFE if proof.winner == DEFENDER else Verdict.UNSAFE
        lost = self._inside_eye or (self.trapped and self._nodes[node].trapped)
        return Verdict.UNSAFE if lost else Verdict.UNKNOWN

    def node(self, line: Line) -> NodeView | None:
        path = self._path(line)
        return self._describe(line, path) if path else None

    def children(self, line: Line) -> list[NodeView]:
        path = self._path(line)
        if not path or path[-1] in path[:-1]:
            return []
        mover = self._mover(path[-1])
        return [
            self._describe((*line, Move(mover, to_vertex(move))), [*path, child])
            for move, child in self._tried(path[-1]).items()
        ]

    def marks(self, line: Line) -> Marks:
        path = self._path(line)
        if not path:
            return Marks()
        alive, eyes = pass_alive_with_eyes(position_after(self._position, line), self._defender)
        proof = self._proof(path[-1])
        rows = proof.not_attacker.rows[:] | proof.not_defender.rows[:] if proof else [0]
        return Marks(vertices_in(rows), alive, eyes)

    def main_line(self) -> Line:
        """Best play in a solved tree, against the most stubborn reply; else the most searched."""
        line: list[Move] = []
        if proof := self._proof(ROOT):
            while branches := self._branches(proof):
                move = max(branches, key=lambda move: self._resistance(move, branches[move]))
                line.append(Move(self._colour(proof.mover), to_vertex(move)))
                proof = self._store.proofs[branches[move]]
            if proof.winner == ATTACKER:
                position = position_after(self._position, tuple(line))
                (liberty,) = position.liberties(position.string(self._target))
                line.append(Move(self._defender.opponent, liberty))
            return tuple(line)
        path = [ROOT]
        while path[-1] not in path[:-1] and (tried := self._tried(path[-1])):
            node = path[-1]
            move = max(tried, key=lambda m: (self._supports(node, m), self._size(tried[m])))
            line.append(Move(self._mover(node), to_vertex(move)))
            path.append(tried[move])
        return tuple(line)

    def last_step(self) -> Step:
        moves = self._tree.last_line[: self._tree.last_depth]
        sides = (self._defender.opponent, self._defender)
        line = tuple(Move(sides[ply % 2], to_vertex(move)) for ply, move in enumerate(moves))
        if not line:
            return Step((), f"{sides[0]} attacks first. The pass will be proved before any move.")
        return Step(line, f"{line[-1]}: {self._motive(line)}. Now {self.reason(line)}.")

    def reason(self, line: Line) -> str:
        return self._reason(self._path(line))

    def _motive(self, line: Line) -> str:
        """Why the search tried the last move of the line that it has just taken."""
        parent, aim = self._path(line)[-2], self._tree.last_aim
        if self._nodes[parent].mover != aim:
            if line[-1].vertex is None:
                return "the pass comes first, since its proof also answers every move elsewhere"
            return "this is inside the zone of the pass's proof, so it needs a proof of its own"
        goal = "two eyes" if aim == DEFENDER else "a capture"
        if len(self._tried(parent)) == 1:
            return f"the likeliest move towards {goal}"
        return f"the moves tried so far have grown dearer than this other way to {goal}"

    def _describe(self, line: Line, path: list[int]) -> NodeView:
        index, verdict = path[-1], self.verdict(path[-1])
        node, repeats = self._nodes[index], path[-1] in path[:-1]
        proof, disproof = (_number(node.number[aim]) for aim in (DEFENDER, ATTACKER))
        if verdict is not Verdict.UNKNOWN:
            proof, disproof = ("0", "inf") if verdict is Verdict.SAFE else ("inf", "0")
        return NodeView(
            line=line,
            verdict="open" if verdict is Verdict.UNKNOWN else verdict.value,
            solved=verdict is not Verdict.UNKNOWN,
            reason=self._reason(path),
            size=self._size(index),
            has_children=bool(self._tried(index)) and not repeats,
            in_proof=not line or self._supports(path[-2], to_point(line[-1].vertex)),
            numbers=f"pn {proof} dn {disproof}",
            twin=self._twin(line, index),
        )

    def _reason(self, path: list[int]) -> str:
        index, node = path[-1], self._nodes[path[-1]]
        mover, attacker = self._mover(index), self._defender.opponent
        if proof := self._proof(index):
            reused = "a proof found earlier holds here: " if proof.node != index else ""
            return reused + self._explain(proof)
        if index in path[:-1]:
            return "the position repeats, and endless play is a win for the attacker"
        if self._inside_eye:
            return f"it is inside an eye of a pass-alive group, so {attacker} need only pass"
        if self.verdict(index) is Verdict.UNSAFE:
            if mover is self._defender:
                return f"no move of {mover}'s can force two eyes"
            move = next(move for move in self._tried(index) if self._supports(index, move))
            first = to_vertex(move) or "a pass"
            return f"starting with {first}, {attacker} can keep it from ever being pass-alive"
        if node.number[DEFENDER] == math.inf:
            return f"nothing that {self._defender} has tried leads to two eyes"
        if index == ROOT or mover is attacker:
            return f"{attacker} is to move, and every attack needs an answer"
        moves = max(1, round(float(node.distance)))
        return f"{mover} needs about {moves} more {'moves' if moves > 1 else 'move'} for two eyes"

    def _explain(self, proof: Proof) -> str:
        moves, winner = list(self._branches(proof)), self._colour(proof.winner)
        if not moves:
            return "it is pass-alive" if proof.winner == DEFENDER else "it is in atari"
        if proof.winner != proof.mover:
            tries = f"the pass and {len(moves) - 1} in the zone" if moves[1:] else "only the pass"
            return f"{winner} answers every move that matters ({tries})"
        move = to_vertex(moves[0]) or "pass"
        if proof.winner == ATTACKER:
            return f"{winner} captures it, starting with {move}"
        after = self._store.proofs[self._branches(proof)[moves[0]]]
        return f"{winner} {move} {'keeps it safe' if after.branch_count else 'makes two eyes'}"

    def _supports(self, parent: int, move: int) -> bool:
        """Whether the parent's verdict rests on the move."""
        if proof := self._proof(parent):
            return proof.node == parent and move in self._branches(proof)
        if self.verdict(parent) is not Verdict.UNSAFE:
            return False
        if self._nodes[parent].mover == DEFENDER:
            return True
        arena = vertices_in(self._tree.arena.rows) | {None}
        holding = (m for m, child in self._tried(parent).items() if self._nodes[child].trapped)
        return move == next((m for m in holding if to_vertex(m) in arena), None)

    def _twin(self, line: Line, index: int) -> Line | None:
        proof = self._proof(index)
        node, moves = self._nodes[proof.node if proof else index], []
        while node.parent:
            moves.append(Move(self._mover(node.parent), to_vertex(node.move)))
            node = self._nodes[node.parent]
        first_line = tuple(reversed(moves))
        return None if first_line == line else first_line

    def _path(self, line: Line) -> list[int]:
        """The nodes along a line, or none if the search has not been there."""
        path = [ROOT]
        for move in line:
            child = self._tried(path[-1]).get(to_point(move.vertex))
            if child is None or move.colour is not self._mover(path[-1]):
                return []
            path.append(child)
        return path

    def _tried(self, node: int) -> dict[int, int]:
        return {move: child for move, child in self._listed(node) if child != NONE}

    def _listed(self, node: int) -> Iterator[tuple[int, int]]:
        for index in self._nodes[node].first_edge[:].tolist():
            while index:
                move, child, index, _ = self._edges[index : index + 1].item()
                yield move, child

    def _branches(self, proof: Proof) -> dict[int, int]:
        first = int(proof.first_branch)
        return dict(self._store.branches[first : first + int(proof.branch_count)].tolist())

    def _resistance(self, move: int, proof: int) -> tuple[bool, int]:
        return move != PASS, self._size(self._store.proofs[proof].node)

    def _proof(self, node: int) -> Proof | None:
        index = self._nodes[node].proof
        return self._store.proofs[index] if index else None

    def _size(self, node: int) -> int:
        return int(self._tree.node_count if node == ROOT else 1 + self._nodes[node].work[:].sum())

    def _mover(self, node: int) -> Colour:
        return self._colour(self._nodes[node].mover)

    def _colour(self, side: int) -> Colour:
        return self._defender if side == DEFENDER else self._defender.opponent


def _number(value: float) -> str:
    return f"{value:.0f}" if value < 1e6 else f"{value:.0e}"
