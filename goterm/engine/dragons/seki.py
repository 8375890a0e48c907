"""Seki: groups that face each other, shut in and without two eyes, and that live all the same.

`_standoffs` finds that shape. The count is told who lives, and so needs no more than the shape.
The judge is not, and asks the solver whether either side can break it.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.memo import Memo
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Move, Vertex
from goterm.engine.dragons.eyes.spaces import eye_spaces
from goterm.engine.dragons.regions import EmptyRegion, empty_regions
from goterm.engine.solver.frames.framing import frame_of_region
from goterm.engine.solver.result import Problem, Result
from goterm.engine.solver.solver import Solver

# A group that is shut in can reach at most so many neutral points that touch no enemy stone.
MOST_ROOM = 2
NODES = 20_000  # for each side to move
ANSWERS_KEPT = 256


@dataclass(frozen=True, slots=True)
class _Group:
    """Strings that share territory, or that one move on a neutral point would join."""

    colour: Colour
    stones: frozenset[Vertex]
    liberties: frozenset[Vertex]


def find_seki(
    cleared: Position, dead: Set[Vertex], safe: Set[Vertex] = frozenset()
) -> frozenset[Vertex]:
    """The stones that live in seki. `cleared` is the position with the `dead` stones taken off.

    It reads nothing: every stone on `cleared` is taken to be alive, and this tells how it lives.
    The `safe` stones are known to make two eyes, whatever their shape is now.
    """
    return frozenset[Vertex]().union(*_standoffs(cleared, dead, safe))


class SekiSolver:
    """Reading one dragon takes its neighbours' lives for granted, and so cannot see a seki whole.

    Here every group of it is in play, and only the stones round them all are taken to live.
    """

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._shapes = Memo[list[frozenset[Vertex]]](ANSWERS_KEPT)
        self._answers = Memo[tuple[bool, Move]](ANSWERS_KEPT)

    def holds(self, position: Position, stone: Vertex, control: Control, effort: float) -> bool:
        """Whether `stone` is in a seki that stands whoever moves first. Raises StoppedError."""
        return all(self._ask(position.with_turn(c), stone, control, effort) for c in Colour)

    def saving_move(
        self, position: Position, stone: Vertex, control: Control, effort: float
    ) -> Vertex | None:
        """The move with which the largest group of a standoff makes it a seki, if it is that of
        `stone` and of the side to move. Raises StoppedError."""
        found = self._ask(position, stone, control, effort)
        is_its_own = found and found.colour is position[stone] is position.to_play
        return found.vertex if found and is_its_own else None

    def _ask(
        self, position: Position, stone: Vertex, control: Control, effort: float
    ) -> Move | None:
        """If best play comes to a seki: the largest group's colour, and the first move."""
        board = Position(position.size, position.points)
        shapes = self._shapes.get(board, lambda: _standoffs(board, set(), set()))
        if not (stones := next((each for each in shapes if stone in each), None)):
            return None
        question = board.with_turn(position.to_play), stones, max(1, round(NODES * effort))
        is_seki, move = self._answers.get(question, lambda: self._solve(*question, control))
        return move if is_seki else None

    def _solve(
        self, position: Position, stones: frozenset[Vertex], nodes: int, control: Control
    ) -> tuple[bool, Move]:
        """The largest string is asked about: smaller ones may be captured, at the captor's cost."""
        strings = position.strings()
        target = max((string for string in strings if string <= stones), key=len)
        owner = position.owner(min(target))
        empty = {p for r in empty_regions(position) if r.border & stones for p in r.points}
        region = empty.union(stones, *(s for s in strings if position.liberties(s) <= empty))
        frame = frame_of_region(position, target, region, frozenset(position.stones(owner)))
        problem = Problem(position, (min(target),), frame)
        answer = self._solver.solve([problem], Control(control.stop), nodes=nodes, brief=True)
        # A seki that rests on a cycle has no proof, so a search that ends in time has to do.
        return answer.result is Result.SEKI and answer.nodes < nodes, Move(owner, answer.move)


def _standoffs(cleared: Position, dead: Set[Vertex], safe: Set[Vertex]) -> list[frozenset[Vertex]]:
    """The stones of each set of groups that hold one another in the shape of a seki."""
    regions = list(empty_regions(cleared))
    groups = [group for c in Colour for group in _without_two_eyes(cleared, c, regions, dead)]
    groups = [group for group in groups if not group.stones & safe]
    inside = {stone for group in groups for stone in group.stones}
    # A stone from outside can fill these at no risk. Two other liberties have to be left.
    outer = cleared.liberties({stone for region in regions for stone in region.border} - inside)
    groups = [group for group in groups if len(group.liberties - outer) >= 2]
    found: list[frozenset[Vertex]] = []
    for group in groups:
        if rivals := [other.stones for other in groups if _faces(group, other, cleared.size)]:
            stones = group.stones.union(*rivals)
            apart = [each for each in found if not each & stones]
            found = [*apart, stones.union(*(each for each in found if each & stones))]
    return found


def _without_two_eyes(
    cleared: Position, colour: Colour, regions: list[EmptyRegion], dead: Set[Vertex]
) -> Iterator[_Group]:
    """The groups of one colour that are shut in, and cannot make two eyes even by moving first."""
    own = {point for region in regions if region.owner is colour for point in region.points}
    nakade = dead & own  # whoever takes these stones off may be left with one eye
    spaces = eye_spaces(cleared.with_stones(dict.fromkeys(nakade, colour.opponent)), colour, nakade)
    linked = cleared.with_stones(dict.fromkeys(_connections(cleared, colour) - own, colour))
    # A string with just one point of territory, and that shared, may have to connect there.
    lone = [
        (string, points)
        for string in linked.strings()
        if len(points := linked.liberties(string) & own) == 1
    ]
    false = [p for s, p in lone if not s >= set(min(p).neighbours(cleared.size))]
    spaces = [eye for eye in spaces if eye.points not in false]
    contested = cleared.liberties(cleared.stones(colour.opponent))
    for points in linked.with_stones(dict.fromkeys(own, colour)).strings():
        stones = frozenset(point for point in points if cleared[point] is colour)
        eyes = sum(eye.most for eye in spaces if eye.points <= own & points)
        neutral = (r.points for r in regions if not r.owner and r.border & stones)
        if stones and eyes < 2 and sum(len(each - contested) for each in neutral) <= MOST_ROOM:
            yield _Group(colour, stones, cleared.liberties(stones))


def _connections(cleared: Position, colour: Colour) -> set[Vertex]:
    """The empty points next to two strings of that colour."""
    seen, shared = set[Vertex](), set[Vertex]()
    for string in cleared.strings():
        if cleared[min(string)] is colour:
            shared |= seen & (liberties := cleared.liberties(string))
            seen |= liberties
    return shared


def _faces(group: _Group, other: _Group, size: int) -> bool:
    """Enemies share a liberty, or they touch, as in a double ko."""
    beside = {point for stone in group.stones for point in stone.neighbours(size)}
    return group.colour is not other.colour and bool(beside & (other.stones | other.liberties))
