"""The conditions that make a file a proof. Each node is checked with only its own zone known."""

from dataclasses import dataclass

from goterm.basics.errors import GotermError
from goterm.engine.solver.checker.board import PartialBoard, Point
from goterm.engine.solver.checker.record import ProofNode, read_proof

MAX_PLIES = 800  # far longer than any line that the search follows
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


class BrokenProofError(GotermError):
    def __init__(self, line: list[Point | None], fault: str) -> None:
        place = f"after {' '.join(map(_name, line))}" if line else "at the root"
        super().__init__(f"broken proof: {place}, {fault}")


@dataclass(frozen=True)
class Checked:
    target: str
    nodes: int

    def __str__(self) -> str:
        return f"the proof holds: {self.target} is safe ({self.nodes} nodes checked)"


def check_proof(data: bytes) -> Checked:
    """Raises GotermError, naming the line of play and the fault, unless `data` is a sound proof."""
    record = read_proof(data)
    for string in (*record.board.parts(record.board.own), *record.board.parts(record.board.other)):
        if not record.board.around(string) & record.board.empty:
            raise BrokenProofError([], f"the string at {_name(min(string))} has no liberty")
    checker = _Checker(record.target)
    checker.check(record.root, record.board, None, [])
    return Checked(_name(record.target), checker.nodes)


class _Checker:
    def __init__(self, target: Point) -> None:
        self.target, self.nodes = target, 0
        # A node is entered here only when all below it is checked, so no proof can be circular.
        self._finished: dict[str, tuple[ProofNode, PartialBoard]] = {}

    def check(
        self, node: ProofNode, board: PartialBoard, ko: Point | None, line: list[Point | None]
    ) -> None:
        """Check that the defender wins on every board that agrees with `board` in the zone."""
        self.nodes += 1
        if unsettled := node.zone - board.known:
            fault = f"the zone is too small to settle {_name(min(unsettled))} after the next move"
            raise BrokenProofError(line[:-1], fault)
        board = board.within(node.zone)
        if fault := self._fault(node, board, ko, len(line)):
            raise BrokenProofError(line, fault)
        for child in node.children:
            next_ko = None if child.by_defender else board.possible_ko(child.move)
            self.check(child, board.after(child.move)[0], next_ko, [*line, child.move])
        if node.name and not node.reference:
            self._finished[node.name] = node, board

    def _fault(self, node: ProofNode, board: PartialBoard, ko: Point | None, ply: int) -> str:
        stones = board.other if node.by_defender else board.own
        if self.target not in stones:
            return "the target is captured, or is outside the zone"
        if ply > MAX_PLIES:
            return f"the line is longer than {MAX_PLIES} moves"
        if node.reference:
            return self._reference_fault(node, board, ko)
        if not node.children:
            alive = self.target in board.pass_alive(stones)
            return (
                "" if alive else "the line ends, but the zone does not show the target pass-alive"
            )
        for child in node.children:
            if child.by_defender == node.by_defender:
                return "the same player moves twice"
            if child.move is not None and child.move not in board.empty:
                return f"{_name(child.move)} is not an empty point of the zone"
        return _attack_fault(node, board) if node.by_defender else _defence_fault(node, board, ko)

    def _reference_fault(self, node: ProofNode, board: PartialBoard, ko: Point | None) -> str:
        if node.children or node.reference not in self._finished:
            return (
                f"the reference to node {node.reference!r} does not end the line at a proved node"
            )
        twin, twin_board = self._finished[node.reference]
        if twin.by_defender != node.by_defender or board.within(twin.zone) != twin_board:
            return f"the position differs from that of node {node.reference!r} in its zone"
        return _ko_fault(twin, ko)


def _defence_fault(node: ProofNode, board: PartialBoard, ko: Point | None) -> str:
    if len(node.children) > 1:
        return "the defender has more than one move"
    move = node.children[0].move
    if move is not None and not board.is_surely_legal(move):
        return f"the zone does not show that {_name(move)} is legal"
    return _ko_fault(node, ko)


def _ko_fault(node: ProofNode, ko: Point | None) -> str:
    if ko is not None and any(child.move == ko for child in node.children):
        return f"the defender's {_name(ko)} may retake a ko"
    return ""


def _attack_fault(node: ProofNode, board: PartialBoard) -> str:
    """Every attack has a branch, is suicide, or leaves the zone of the pass as it is."""
    branches = {child.move: child for child in node.children}
    if None not in branches:
        return "the branch for the attacker's pass is missing"
    quiet_zone = branches[None].zone
    unanswered = board.empty - set(branches)
    for point in sorted(unanswered & quiet_zone):
        if not board.is_surely_suicide(point):
            return f"the branch for the attack at {_name(point)} is missing"
    for string in board.parts(board.other):
        liberties = board.around(string) & board.empty
        at_risk = string & quiet_zone and len(liberties) < 2 and liberties <= unanswered
        if at_risk and not any(map(board.is_surely_suicide, liberties)):
            return f"no branch answers an attack that may capture {_name(min(string))}"
    return ""


def _name(point: Point | None) -> str:
    return "pass" if point is None else f"{COLUMNS[point[1]]}{point[0] + 1}"
