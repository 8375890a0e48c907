"""Owl reading's graph, as results and as the rows of a search tree."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from goterm.basics.colour import Colour
from goterm.basics.search import Line, NodeView
from goterm.basics.vertex import Move
from goterm.engine.board.points import to_move_vertex
from goterm.engine.dragons.owl.state import KO_VALUE, NOT_JUDGED, ROOT, Fate, Motive, Owl
from goterm.engine.tactics.outcome import BAD_KO, ESCAPE, GOOD_KO, LOSS, UNKNOWN, WIN, Outcome

LINE_VISITS = 6  # a main line ends where a move has had fewer
ALIVE = 0.5  # the value above which an open fight counts as the defender's
SURVIVES_ATTACK = 0.63
CAN_BE_SAVED = 0.42
BEATS_KO = 0.15  # the lead in value for which a sure ko is passed over
KO_DECIDES = 0.3  # a fight with a ko in its main line is that ko, if its value is this near to even
_VERDICTS = {LOSS: "dies", ESCAPE: "escapes", WIN: "lives"}


class OwlBranch(NamedTuple):
    move: Move
    motive: int
    node: int
    visits: int


class OwlGraph:
    """Reads an `Owl` without changing it."""

    def __init__(self, owl: Owl) -> None:
        self._network_share, self.defender = (
            float(owl.rules.network_share),
            Colour(owl.arena.defender),
        )
        self._nodes, self._edges = np.asarray(owl.nodes), np.asarray(owl.edges)

    def value(self, index: int) -> float:
        """The dragon's chance of life, with the network and the playouts both heard."""
        node = self._nodes[index]
        network_share = self._network_share if node["network_value"] != NOT_JUDGED else 0
        return float(node["played"] + network_share * (node["judged"] - node["played"]))

    def result(self, index: int) -> int:
        return int(self._nodes[index]["result"])

    def fate(self, index: int) -> int:
        return int(self._nodes[index]["fate"])

    def branches(self, index: int) -> list[OwlBranch]:
        """The moves that have been tried, the best first."""
        node = self._nodes[index]
        edges = self._edges[node["first_edge"] : node["first_edge"] + node["edge_count"]]
        tried = edges[edges["child"] != 0][["move", "motive", "child", "visits"]].tolist()
        sign = 1 if node["to_play"] == self.defender else -1

        def rank(branch: OwlBranch) -> tuple[int, int]:
            result = self.result(branch.node)
            if node["result"] != UNKNOWN:
                return (LOSS - 1 if result == UNKNOWN else sign * result), branch.visits
            return sign * result * (abs(result) >= ESCAPE), branch.visits

        found = [
            OwlBranch(Move(Colour(node["to_play"]), to_move_vertex(move)), motive, child, visits)
            for move, motive, child, visits in tried
        ]
        found.sort(key=rank, reverse=True)
        if index == ROOT and node["result"] == UNKNOWN:
            favourite = self._favourite(found, sign)
            found.sort(key=lambda branch: branch != favourite)
        return found

    def _favourite(self, ranked: list[OwlBranch], sign: int) -> OwlBranch | None:
        """A ko that has been read out gets no more visits, so at the root it competes by value."""
        kos = [branch for branch in ranked if self.result(branch.node) in (GOOD_KO, BAD_KO)]
        unsettled = [branch for branch in ranked if self.result(branch.node) == UNKNOWN]
        if unsettled and (not kos or sign * (self.value(unsettled[0].node) - ALIVE) > BEATS_KO):
            return unsettled[0]
        return max(kos, key=lambda ko: sign * self.result(ko.node), default=None)

    def best_branches(self) -> Iterator[OwlBranch]:
        """The main line."""
        index = ROOT
        while self.fate(index) in (0, Fate.ONE_MOVE, Fate.EVERY_MOVE):
            branches = self.branches(index)
            solved = index == ROOT or self.result(index) != UNKNOWN
            if not branches or not (solved or branches[0].visits >= LINE_VISITS):
                return
            yield branches[0]
            index = branches[0].node

    def outcome(self) -> Outcome:
        """The defender's. Where no result was reached, the main line's value decides."""
        line = list(self.best_branches())
        if self.result(ROOT) != UNKNOWN or not line:
            return Outcome(self.result(ROOT) or (WIN if self.value(ROOT) > ALIVE else LOSS))
        if self.result(line[0].node) != UNKNOWN:
            return Outcome(self.result(line[0].node))
        value = self.value(line[0].node)
        for branch in line:
            if branch.motive == Motive.RETAKES:
                defending, reached = branch.move.colour is self.defender, self.value(branch.node)
                pays = (reached if defending else 1 - reached) > KO_VALUE / 2
                if pays and abs(value - ALIVE) < KO_DECIDES:
                    return Outcome(BAD_KO if defending else GOOD_KO)
                break
        attacking = line[0].move.colour is not self.defender
        return Outcome(WIN if value > (SURVIVES_ATTACK if attacking else CAN_BE_SAVED) else LOSS)

    def follow(self, line: Line) -> list[OwlBranch] | None:
        """The branches along `line`, or None if the search has not been there."""
        path: list[OwlBranch] = []
        for move in line:
            choices = self.branches(path[-1].node if path else ROOT)
            branch = next((choice for choice in choices if choice.move == move), None)
            if branch is None:
                return None
            path.append(branch)
        return path

    def view(self, line: Line, path: list[OwlBranch]) -> NodeView:
        nodes = [ROOT, *(branch.node for branch in path)]
        node, result = self._nodes[nodes[-1]], self.result(nodes[-1])
        numbers = f"playouts {node['played']:.0%}"
        if node["network_value"] != NOT_JUDGED:
            numbers += f" network {node['judged']:.0%}"
        if node["escapes"]:
            numbers += f" escapes {node['escapes']}"
        reason = f"it lives in {self.value(nodes[-1]):.0%} of the reading so far"
        transposed = bool(path) and node["parent"] != nodes[-2]
        return NodeView(
            line,
            self._verdict(nodes[-1]),
            result != UNKNOWN,
            Fate.words(node["fate"]) or reason,
            int(node["visits"]),
            bool(self.branches(nodes[-1])),
            not path or self._matters(nodes[-2], path[-1]),
            "" if result != UNKNOWN else numbers,
            self._first_line_to(nodes[-1]) if transposed else None,
        )

    def _verdict(self, index: int) -> str:
        result = self.result(index)
        if result in (GOOD_KO, BAD_KO):
            return f"ko, good for {self.defender if result == GOOD_KO else self.defender.opponent}"
        return _VERDICTS.get(result, "open")

    def _matters(self, parent: int, branch: OwlBranch) -> bool:
        """The winning side needs only its best move, and the losing side all of its tries."""
        defending = branch.move.colour is self.defender
        return (self.value(parent) > ALIVE) != defending or branch == self.branches(parent)[0]

    def _first_line_to(self, index: int) -> Line | None:
        moves = []
        while index != ROOT:
            parent = int(self._nodes[index]["parent"])
            moves += [branch.move for branch in self.branches(parent) if branch.node == index][:1]
            if not moves or all(branch.node != index for branch in self.branches(parent)):
                return None  # the move has been dropped from its parent's list
            index = parent
        return tuple(reversed(moves))
