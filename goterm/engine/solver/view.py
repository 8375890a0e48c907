"""The search's graph in words and lines of moves, for the debugger and for traces."""

from collections.abc import Iterable, Iterator
from typing import Any

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Line, Marks, NodeView, Step, is_legal, position_after
from goterm.basics.vertex import Move, Vertex, reading_order
from goterm.engine.board.benson import pass_alive_with_eyes
from goterm.engine.board.sets import vertices_in
from goterm.engine.solver.search.convert import to_point, to_vertex
from goterm.engine.solver.search.dfpn import REPETITION
from goterm.engine.solver.search.proof_search import Claim, ProofSearch
from goterm.engine.solver.search.proofs import NONE
from goterm.engine.solver.state import ATTACKER, DEFENDER, LIFE, PASS

_LEGEND = "pn {0} estimates the nodes left to prove '{2}', and dn {1} to prove '{3}'."
_ZONE = "The zone is all the stones and points that the proof rests on."
MOST_NAMED = 6  # points; more are counted


class TreeView:
    """The tree of one claim's game. It is read on demand, so its size costs nothing.

    `verdicts` are the words for a node that the defender wins, and one that the attacker does.
    """

    def __init__(self, search: ProofSearch, claim: Claim, verdicts: tuple[str, str]) -> None:
        self._search, self._table, self._verdicts = search, search.table, verdicts
        self._root, self._for_life = search.root(claim), claim.threats == LIFE
        self._position, self._defender = search.problem.position, search.problem.defender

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
        position, proof = position_after(self._position, line), self._proof(path[-1])
        alive, eyes = pass_alive_with_eyes(position, self._defender)
        if proof is None:
            return Marks(alive=alive, eyes=eyes)
        zone = vertices_in(proof["not_attacker"]["rows"] | proof["not_defender"]["rows"])
        if proof["winner"] == proof["mover"] or not proof["branch_count"]:
            return Marks(zone, alive, eyes, note=_ZONE)
        tries = frozenset(filter(None, map(to_vertex, self._branches(proof))))
        note = _why_no_answer(position.with_turn(self._mover(path[-1])), zone - tries)
        return Marks(zone, alive, eyes, tries, note)

    def most_searched_line(self) -> Line:
        line: list[Move] = []
        path = [self._root]
        while path[-1] not in path[:-1] and (tried := self._tried(path[-1])):
            move = max(tried, key=lambda move: self._size(tried[move]))
            line.append(Move(self._mover(path[-1]), to_vertex(move)))
            path.append(tried[move])
        return tuple(line)

    def last_step(self) -> Step:
        walker, first = self._search.walker, self._position.to_play
        moves = walker.last_line[: walker.last_depth]
        sides = (first, first.opponent)
        line = tuple(Move(sides[ply % 2], to_vertex(move)) for ply, move in enumerate(moves))
        if not line or not self._path(line):
            verb = "defends" if first is self._defender else "attacks"
            return Step((), f"{first} {verb} first. A loser's pass is proved before its moves.")
        return Step(line, f"{line[-1]}: {self._motive(line)}. Now {self.reason(line)}.")

    def reason(self, line: Line) -> str:
        return self._reason(self._path(line))

    def _motive(self, line: Line) -> str:
        """Why the search tried the last move of the line that it has just taken."""
        parent, aim = self._path(line)[-2], self._search.claim.winner
        if self._search.walker.reads:
            return "this line is read without proof, to see which moves are worth proving"
        if self._table.nodes["mover"][parent] != aim:
            if line[-1].vertex is None:
                return "the pass comes first, since its proof also answers every move elsewhere"
            if not self._table.nodes["contested"][parent]:
                return "the likeliest way to resist is tried early, in case it works"
            return "this is inside the zone of the pass's proof, so it needs a proof of its own"
        goals = ("two eyes", "a kill") if self._for_life else ("survival", "a capture")
        if len(self._tried(parent)) == 1:
            return f"the likeliest move towards {goals[aim]}"
        return f"the moves tried so far have grown dearer than this other way to {goals[aim]}"

    def _describe(self, line: Line, path: list[int]) -> NodeView:
        index, proof = path[-1], self._proof(path[-1])
        numbers = [_number(number) for number in self._table.nodes["number"][index]]
        legend = _LEGEND.format(*numbers, *self._verdicts)
        if proof is not None:
            numbers = ["0", "inf"] if proof["winner"] == DEFENDER else ["inf", "0"]
            legend = f"{('pn', 'dn')[proof['winner']]} 0 means that no node is left to prove."
        return NodeView(
            line=line,
            verdict="open" if proof is None else self._verdicts[proof["winner"]],
            solved=proof is not None,
            reason=self._reason(path),
            size=self._size(index),
            has_children=bool(self._tried(index)) and index not in path[:-1],
            in_proof=not line or self._supports(path[-2], to_point(line[-1].vertex)),
            numbers=f"pn {numbers[DEFENDER]} dn {numbers[ATTACKER]}",
            twin=self._twin(line, index),
            legend=legend,
        )

    def _reason(self, path: list[int]) -> str:
        index, node = path[-1], self._table.nodes[path[-1]]
        mover, proof = self._mover(index), self._proof(index)
        if proof is not None:
            reused = ", by a proof found earlier" if proof["node"] != index else ""
            return self._explain(proof) + reused
        if index in path[:-1]:
            return "the position repeats, and a proof cannot rest on itself"
        defenders, attackers = node["number"].tolist()
        if min(defenders, attackers) >= REPETITION:
            return "every line tried from here repeats"
        if not defenders or not attackers:
            return f"{mover} is to move, and nothing is proved yet"
        hopeful = self._defender if defenders <= attackers else self._defender.opponent
        nodes = _number(max(min(defenders, attackers), 1))
        return f"{mover} is to move; {hopeful}'s proof looks nearer, at about {nodes} nodes"

    def _explain(self, proof: Any) -> str:
        moves, winner = list(self._branches(proof)), self._colour(proof["winner"])
        if proof["waits"]:
            return self._explain_waiting(proof, winner)
        if not moves and proof["winner"] == ATTACKER:
            return "it has no room for two eyes" if proof["targets"] else "it is captured"
        if not moves:
            stones = proof["not_attacker"]["rows"] & ~proof["not_defender"]["rows"]
            is_out = (stones & self._search.tree.frame.ways_out.rows).any()
            return "it has got out" if is_out else "it is pass-alive"
        if proof["winner"] != proof["mover"]:
            points = list(filter(None, map(to_vertex, moves)))
            if not points:
                return f"{winner} can treat any move as a pass"
            return f"{winner} answers {_named(points)}, and treats any other move as a pass"
        move = to_vertex(moves[0]) or "pass"
        if proof["winner"] == ATTACKER:
            deed = "denies it two eyes" if proof["need"] == LIFE else "kills it"
            return f"{winner} {move} {deed}{' by ko' * _needs_ko(proof)}"
        after = self._table.proofs[self._branches(proof)[moves[0]]]
        if not after["branch_count"] and not after["waits"]:
            return f"{winner} {move} makes it alive"
        if _needs_ko(proof):
            return f"{winner} {move} saves it by ko"
        return f"{winner} {move} keeps it {'safe' if proof['need'] == -LIFE else 'on the board'}"

    def _explain_waiting(self, proof: Any, winner: Colour) -> str:
        if proof["winner"] == DEFENDER:
            return f"it is seki: {winner} need only pass, and answer any move in the zone"
        if PASS in self._branches(proof):
            return f"{winner} can wait, and remove every ko threat first"
        return f"no move of {winner.opponent}'s can force two eyes, so {winner} need only pass"

    def _supports(self, parent: int, move: int) -> bool:
        """Whether the parent's verdict rests on the move."""
        proof = self._proof(parent)
        return proof is not None and proof["node"] == parent and move in self._branches(proof)

    def _twin(self, line: Line, index: int) -> Line | None:
        proof, first = self._proof(index), self._position.to_play
        twin = index if proof is None else int(proof["node"])
        sides, moves = (first, first.opponent), self._table.line_to(twin) or ()
        first_line = tuple(Move(sides[ply % 2], to_vertex(move)) for ply, move in enumerate(moves))
        return first_line if first_line != line and self._path(first_line)[-1:] == [twin] else None

    def _path(self, line: Line) -> list[int]:
        """The nodes along a line, or none if the search has not been there."""
        path = [self._root]
        for move in line:
            child = self._tried(path[-1]).get(to_point(move.vertex))
            if child is None or move.colour is not self._mover(path[-1]):
                return []
            path.append(child)
        return path

    def _tried(self, node: int) -> dict[int, int]:
        return {move: child for move, child in self._listed(node) if child != NONE}

    def _listed(self, node: int) -> Iterator[tuple[int, int]]:
        return ((int(edge["move"]), int(edge["child"])) for edge in self._table.edges_of(node))

    def _branches(self, proof: Any) -> dict[int, int]:
        first = int(proof["first_branch"])
        return dict(self._table.branches[first : first + int(proof["branch_count"])].tolist())

    def _proof(self, node: int) -> Any:
        index = self._table.nodes["proof"][node]
        return self._table.proofs[index] if index else None

    def _size(self, node: int) -> int:
        return 1 + int(self._table.nodes["work"][node].sum() + self._table.nodes["visits"][node])

    def _mover(self, node: int) -> Colour:
        return self._colour(self._table.nodes["mover"][node])

    def _colour(self, side: int) -> Colour:
        return self._defender if side == DEFENDER else self._defender.opponent


def _needs_ko(proof: Any) -> bool:
    return bool(0 <= proof["need"] < LIFE)


def _why_no_answer(position: Position, rest: frozenset[Vertex]) -> str:
    """About the points of a zone at which the loser's move has no branch."""
    loser, empty = position.to_play, [point for point in rest if not position[point]]
    barred = [point for point in empty if not is_legal(position, Move(loser, point))]
    words = []
    if barred:
        words.append(f"{loser} cannot play at {_named(barred)}.")
    if later := set(empty) - set(barred):
        matter = "it matters" if len(later) == 1 else "they matter"
        words.append(f"{_named(later)} can be treated as a pass: {matter} only in other lines.")
    return " ".join([*words, _ZONE])


def _named(points: Iterable[Vertex]) -> str:
    names = list(map(str, reading_order(points)))
    return " ".join(names) if len(names) <= MOST_NAMED else f"{len(names)} moves"


def _number(value: float) -> str:
    return "?" if not value else f"{value:.0f}" if value < 1e6 else f"{value:.0e}"
