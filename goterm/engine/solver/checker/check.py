"""The conditions that make a file a proof. Each node is checked with only its own zone known."""

from goterm.basics.errors import GotermError
from goterm.engine.solver.checker.board import PartialBoard
from goterm.engine.solver.checker.death import has_no_room_for_two_eyes, room_of
from goterm.engine.solver.checker.grid import PASS, Grid, each
from goterm.engine.solver.checker.life import pass_alive
from goterm.engine.solver.checker.record import ProofNode, ProofRecord, read_proof
from goterm.engine.solver.checker.threats import ANY, LIFE, in_words, when_barred
from goterm.engine.solver.checker.verdict import Checked


class BrokenProofError(GotermError):
    """The file is well formed, but does not prove what it claims."""


class _FaultError(Exception):
    """What is wrong at the node being checked."""


def check_proof(data: bytes) -> Checked:
    """Raises GotermError, naming the line of play and the fault, unless `data` is a sound proof."""
    records = read_proof(data)
    needs, nodes = {}, 0
    for record in records:
        checker = _Checker(record)
        try:
            needs[record.defender_wins] = checker.check()
        except _FaultError as fault:
            line = " ".join(map(checker.grid.name, checker.line[1:]))
            place = f"after {line}" if line else "at the root"
            if len(records) > 1:
                place += f" in the {'defender' if record.defender_wins else 'attacker'}'s game"
            raise BrokenProofError(f"broken proof: {place}, {fault}") from None
        nodes += checker.nodes
    return Checked(records[0].problem, needs.get(True), needs.get(False), nodes)


class _Checker:
    """Checks that each node's claim follows from those of its children."""

    def __init__(self, record: ProofRecord) -> None:
        self._problem, self._root, self._frame = record.problem, record.root, record.problem.frame
        self._defender_wins = record.defender_wins
        self._loser, self._losing_move = (
            ("attacker", "attack") if record.defender_wins else ("defender", "defence")
        )
        self._named: dict[ProofNode, PartialBoard] = {}
        self._ends_in_seki = False
        self.grid, self.nodes = Grid(record.problem.size), 0
        self.line: list[int] = []  # the moves that lead to the node in hand, the root's first

    def check(self) -> float:
        """The winner's need at the start. The defender's is ENDLESS only if it wins for life."""
        root, problem = self._root, self._problem
        pending = [(root, self._first_board(), 0)]
        if root.reference:
            raise _FaultError("the root refers to another node")
        self._check_conditions(root, problem.targets, problem.barred)
        while pending:
            node, board, depth = pending.pop()
            self.line[depth:] = [node.move]
            self.nodes += 1
            if node.reference:
                self._check_reference(node, board)
                continue
            if node.name:
                self._named[node] = board
            self._check_node(node, board)
            steps = [(child, self._step(node, board, child), depth + 1) for child in node.children]
            pending += reversed(steps)
        need = self._need(root, problem.barred)
        return max(need, ANY) if self._ends_in_seki else need

    def _first_board(self) -> PartialBoard:
        problem, frame, grid = self._problem, self._frame, self.grid
        empty = grid.all & ~(problem.attackers | problem.defenders)
        outsides = frame.attacker_outside, frame.defender_outside
        board = PartialBoard(grid, problem.attackers, problem.defenders, empty, *outsides)
        board = (board.after(PASS) if problem.defender_first else board).within(frame.in_play)
        if stones := board.without_liberty() | board.after(PASS).without_liberty():
            raise _FaultError(f"the string at {grid.name(stones)} has no liberty")
        if (ko := problem.barred) and not (ko & board.empty and board.sure_ko(ko, board.after(ko))):
            raise _FaultError(f"there is no ko at {grid.name(ko)} to bar the first player")
        if stray := self._root.zone & ~frame.in_play:
            raise _FaultError(f"{grid.name(stray)} is in the zone, but out of play")
        return board.within(self._root.zone)

    def _check_reference(self, node: ProofNode, board: PartialBoard) -> None:
        twin = _claimant(node)
        if twin.defender_to_move != node.defender_to_move or board != self._named[twin]:
            raise _FaultError(
                f"the position differs from that of node {node.reference!r} in its zone"
            )

    def _check_node(self, node: ProofNode, board: PartialBoard) -> None:
        if self._defender_wins:
            if not node.targets or node.targets & ~_sides(node, board)[1]:
                raise _FaultError("the target is captured, or is outside the zone")
            if node.need == LIFE:
                raise _FaultError("only the attacker can have the need `life`")
        for child in node.children:
            if child.defender_to_move == node.defender_to_move:
                raise _FaultError("the same player moves twice")
            if child.move & ~board.empty:
                raise _FaultError(f"{self.grid.name(child.move)} is not an empty point of the zone")
        if self._is_winners_turn(node):
            if node.waits or len(node.children) > 1:
                raise _FaultError("the winner has more than one move, or waits on its own turn")
        elif node.waits:
            self._check_waiting(node, board)
        elif node.children:
            self._check_branches(node, board)
        if not node.children and not node.waits:
            self._check_leaf(node, board)

    def _step(self, node: ProofNode, board: PartialBoard, child: ProofNode) -> PartialBoard:
        """Check that the child's claim applies after its move, and return the child's board."""
        claim, move, name = _claimant(child), child.move, self.grid.name
        after = board.after(move)
        if unsettled := claim.zone & ~after.known:
            raise _FaultError(
                f"the zone is too small to settle {name(unsettled)} after {name(move)}"
            )
        standing, allowed = node.targets, node.need
        if self._is_winners_turn(node):
            if move != PASS and not board.is_surely_legal(move, after):
                raise _FaultError(f"the zone does not show that {name(move)} is legal")
            if not self._defender_wins:
                standing = self._left_standing(standing, after.empty & board.other)
            elif move == PASS:
                allowed = min(allowed, 0)
            ko = board.sure_ko(move, after) if claim.ko else 0
        else:
            if node.waits and move == PASS and not self._defender_wins:
                allowed = max(allowed, 0)
            elif move != PASS and move == _bar(node):
                allowed += 1
            ko = board.possible_ko(move, after)
        self.line.append(move)
        self._check_conditions(claim, standing, ko)
        if (need := self._need(claim, ko)) > allowed:
            cause = "" if need == claim.need else "the reply may retake a ko, so "
            raise _FaultError(
                f"{cause}the need for ko threats is {in_words(need)}, "
                f"where the node before allows {in_words(allowed)}"
            )
        self.line.pop()
        return after.within(claim.zone)

    def _check_conditions(self, node: ProofNode, standing: int, ko: int) -> None:
        if not self._defender_wins and (left_out := standing & ~node.targets):
            raise _FaultError(f"the target {self.grid.name(left_out)} may still be standing")
        if self._defender_wins and (gone := node.targets & ~standing):
            raise _FaultError(f"the target {self.grid.name(gone)} may have been captured")
        if node.ko and node.ko != ko and not self._is_winners_turn(node):
            raise _FaultError(f"nothing shows that a ko bars {self.grid.name(node.ko)}")

    def _need(self, node: ProofNode, ko: int) -> float:
        """The node's need, if the side to move there may be barred from `ko`."""
        if ko and self._is_winners_turn(node) and any(c.move == ko for c in node.children):
            return when_barred(node.need)
        return node.need

    def _left_standing(self, targets: int, captured: int) -> int:
        if escaped := self.grid.reach(self._frame.exits, captured) & targets:
            raise _FaultError(f"the target {self.grid.name(escaped)} has escaped")
        return targets & ~captured

    def _check_leaf(self, node: ProofNode, board: PartialBoard) -> None:
        attackers, defenders = _sides(node, board)
        if self._defender_wins:
            if not self._is_out(node.targets, defenders) and not node.targets & pass_alive(
                self.grid, defenders, board.empty, board.known
            ):
                raise _FaultError("the line ends, but the zone does not show the target pass-alive")
        elif node.targets and not has_no_room_for_two_eyes(
            self.grid, self._frame, attackers, defenders, node.targets
        ):
            raise _FaultError("the line ends, but the zone leaves room for two eyes")

    def _check_branches(self, node: ProofNode, board: PartialBoard) -> None:
        """Each of the loser's moves is answered, or leaves the zone of the pass as it is."""
        grid = self.grid
        passing = next((child for child in node.children if child.move == PASS), None)
        if passing is None:
            raise _FaultError(f"the branch for the {self._loser}'s pass is missing")
        quiet_zone = _claimant(passing).zone
        self._check_answered(node, board, quiet_zone & board.empty)
        safe = grid.reach(grid.around(board.other_outside | quiet_zone & board.empty), board.other)
        for string in grid.parts(grid.reach(quiet_zone, board.other & ~safe)):
            liberties = grid.around(string) & board.empty
            if liberties.bit_count() < 2 and liberties == self._unanswered(node, board, liberties):
                raise _FaultError(f"no branch answers a move that may capture {grid.name(string)}")

    def _check_waiting(self, node: ProofNode, board: PartialBoard) -> None:
        """No move outside the zone can change it, and the loser gains nothing by passing."""
        self._check_answered(node, board, board.empty)
        if stones := board.without_liberty():
            raise _FaultError(f"a move outside the zone may capture {self.grid.name(stones)}")
        if any(child.move == PASS for child in node.children):
            return
        if self._defender_wins:
            if node.need > 0:
                raise _FaultError("the defender waits, so it cannot count on ko threats")
            self._ends_in_seki = True
        elif node.need != LIFE:
            raise _FaultError("the branch for the defender's pass is missing")
        else:
            self._check_not_alive(node, board)

    def _check_not_alive(self, node: ProofNode, board: PartialBoard) -> None:
        attackers, defenders = _sides(node, board)
        if unknown := room_of(self.grid, self._frame, attackers, node.targets) & ~board.known:
            raise _FaultError(f"a target can reach {self.grid.name(unknown)}, outside the zone")
        # On the real board the defender's outside is living stones, which can be an eye's wall.
        outside = self._frame.defender_outside
        alive = pass_alive(self.grid, defenders, board.empty, board.known, outside)
        if node.targets & alive or self._is_out(node.targets, defenders):
            raise _FaultError("the attacker waits, but a target is alive")

    def _check_answered(self, node: ProofNode, board: PartialBoard, points: int) -> None:
        if missing := self._unanswered(node, board, points):
            raise _FaultError(
                f"the branch for the {self._losing_move} at {self.grid.name(missing)} is missing"
            )

    def _unanswered(self, node: ProofNode, board: PartialBoard, points: int) -> int:
        """Those of the empty `points` that have no branch, and may be of use to the loser."""
        for child in node.children:
            points &= ~child.move
        if node.need >= 0:
            points &= ~_bar(node)
        for move in each(points):
            after = board.after(move)
            if board.is_surely_suicide(move, after) or (
                node.need == LIFE and board.sure_ko(move, after)
            ):
                points ^= move
        return points

    def _is_out(self, targets: int, defenders: int) -> bool:
        """Whether a target has escaped, or is joined to the defender's outside."""
        goals = self._frame.exits | self.grid.around(self._frame.defender_outside)
        return bool(self.grid.reach(goals, defenders) & targets)

    def _is_winners_turn(self, node: ProofNode) -> bool:
        return node.defender_to_move == self._defender_wins


def _claimant(node: ProofNode) -> ProofNode:
    """The node whose zone and conditions stand for this one's."""
    if not node.reference:
        return node
    if node.children or node.twin is None:
        raise _FaultError(
            f"the reference to node {node.reference!r} does not end the line at a proved node"
        )
    return node.twin


def _bar(node: ProofNode) -> int:
    """The point from which the loser is barred. A ko does not outlast a wait."""
    return 0 if node.waits else node.ko


def _sides(node: ProofNode, board: PartialBoard) -> tuple[int, int]:
    """The attacker's stones, and the defender's."""
    return (board.other, board.own) if node.defender_to_move else (board.own, board.other)
