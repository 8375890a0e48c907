"""The endgame: which moves are still worth making, when to pass, and when to resign.

By area, a move in settled territory costs nothing, so a search alone would never pass. Such moves
are charged a penalty in points: they are still played when they kill or save something.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.vertex import Vertex
from goterm.engine.board.board import Board, is_suicide, liberties, play, undo
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import to_point
from goterm.engine.dragons.regions import empty_regions
from goterm.jit.kernel import entry_point

# Ownership, as the owner sees it.
DEAD = -0.5  # a stone below this, whoever moves first, is taken for dead
CLAIMED = 0.4  # the mean that makes an enclosed region territory
FIRM = 0.8  # a point above this, whoever moves first, needs no move
WIDE_OPEN = 5  # a region over half the board is no territory with more points a border stone
# Penalties, in points.
LIGHT_PENALTY = 0.75  # for a move in territory, or a self-atari on a neutral point
HEAVY_PENALTY = 2.5  # for a move in territory that is beyond doubt
PASS_PENALTY = 4.0  # while a border is open, or stones are left to capture
FEW_OPEN_POINTS = 12  # with more, a pass is not even considered
LAST_POINTS_PRIOR = 0.3  # added to the last open point's prior; far less when there are several
# Resigning.
HOPELESS_WIN_RATE = 0.03
HOPELESS_SPREADS = 3.5  # it has to be behind by so many times the lead's uncertainty,
HOPELESS_POINTS = 5.0  # and by so many points more
PLAYED_OUT = 0.3  # the share of the board that has to be covered, so that handicap games are played

Grid = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Endgame:
    """What is left to play for, and the penalty of each move that gains nothing."""

    penalties: dict[Vertex | None, float]
    open_points: frozenset[Vertex]  # where there is still something to do
    to_capture: frozenset[Vertex]  # those of them that only take dead stones off

    @property
    def finished(self) -> bool:
        return not self.open_points

    def moves(self, priors: Mapping[Vertex, float], may_pass: bool) -> dict[Vertex | None, float]:
        """The moves to choose from, with priors that sum to 1: these, and perhaps the pass."""
        total = sum(priors.values()) or 1
        moves: dict[Vertex | None, float] = {
            vertex: prior / total
            + (LAST_POINTS_PRIOR / len(self.open_points) ** 2 if vertex in self.open_points else 0)
            for vertex, prior in priors.items()
        }
        if self.to_capture or len(self.open_points) > FEW_OPEN_POINTS:
            may_pass = False
        if may_pass or not moves:
            moves[None] = 1.0 if self.finished else LAST_POINTS_PRIOR / 10
        total = sum(moves.values())
        return {vertex: prior / total for vertex, prior in moves.items()}

    def cheapest(self, moves: Mapping[Vertex | None, float]) -> dict[Vertex | None, float]:
        """The moves that are charged least, for a player who does not search."""
        least = min(self.penalties.get(vertex, 0.0) for vertex in moves)
        return {v: prior for v, prior in moves.items() if self.penalties.get(v, 0.0) == least}


@dataclass(frozen=True, slots=True)
class OwnershipByTurn:
    """Ownership if the player to move plays, and if that player passes; +1 is Black's."""

    playing: Grid
    passing: Grid

    def least(self, colour: Colour) -> Grid:
        """Each point's ownership for `colour`, if its opponent gets the better of the two."""
        return np.minimum(colour.sign * self.playing, colour.sign * self.passing)

    def dead(self, position: Position) -> frozenset[Vertex]:
        taken = {colour: self.least(colour.opponent) for colour in Colour}
        return frozenset(
            stone
            for string in position.strings()
            if mean(taken[position.owner(min(string))], string) > -DEAD
            for stone in string
        )


def assess_endgame(
    position: Position,
    terms: Terms,
    allowed: Set[Vertex],
    by_turn: OwnershipByTurn,
    safe: Set[Vertex],
    vital: Set[Vertex],
    dead: Set[Vertex],
) -> Endgame:
    """`safe` has the stones proved safe, and `vital` the key moves of critical dragons."""
    player, board = position.to_play, board_from(position)
    held = {colour: by_turn.least(colour) for colour in Colour}
    penalties: dict[Vertex | None, float] = {}
    open_points, to_capture, connections = set[Vertex](), set[Vertex](), set[Vertex]()
    for region in empty_regions(position.with_stones(dict.fromkeys(dead))):
        points, border, owner = region.points, region.border, region.owner
        wide_open = len(points) > max(WIDE_OPEN * len(border), len(position.points) / 2)
        if owner is None or wide_open or mean(held[owner], points) < CLAIMED:
            sound = {p for p in points & allowed if not _is_self_atari(board, to_point(p))}
            open_points |= sound
            connections.update(_connections(position, points - sound - dead, dead))
            penalties |= dict.fromkeys(points - sound, LIGHT_PENALTY if len(points) <= 2 else 0.0)
            continue
        for point in points:
            around = [point, *point.neighbours(position.size)]
            firm = border <= safe or min(held[owner][other] for other in around) > FIRM
            penalties[point] = HEAVY_PENALTY if firm else LIGHT_PENALTY
        if terms.rules.capture_dead and owner is player:
            to_capture |= position.liberties(points & dead) & allowed
    if position.ko:  # any forcing move is a ko threat
        penalties = dict.fromkeys(penalties, 0.0)
    duties = to_capture | {point for point in connections.union(vital) if point in allowed}
    penalties |= dict.fromkeys(duties, 0.0)
    open_points |= duties
    penalties[None] = PASS_PENALTY if open_points else 0.0
    return Endgame(penalties, frozenset(open_points), frozenset(to_capture))


def _connections(position: Position, neutral: Set[Vertex], dead: Set[Vertex]) -> Iterator[Vertex]:
    """Where the player will have to connect, once the opponent has filled these points."""
    player = position.to_play
    for point in neutral:
        for stone in point.neighbours(position.size):
            if position[stone] is player and stone not in dead:
                left = position.liberties(position.string(stone)) - {point}
                if (
                    len(left) == 1
                    and not _is_self_atari(board_from(position), to_point(min(left)))
                    and not _is_self_atari(
                        board_from(position.with_turn(player.opponent)), to_point(point)
                    )
                ):
                    yield min(left)


def is_hopeless(position: Position, win_rate: float, lead: float, spread: float) -> bool:
    covered = 1 - position.points.count(0) / len(position.points)
    far_behind = lead < -HOPELESS_POINTS - HOPELESS_SPREADS * spread
    return far_behind and win_rate < HOPELESS_WIN_RATE and covered >= PLAYED_OUT


def mean(grid: Grid, points: Iterable[Vertex]) -> float:
    values = [grid[point] for point in points]
    return float(sum(values) / len(values))


@entry_point
def _is_self_atari(board: Board, point: int) -> bool:
    """Whether a move on the empty `point` captures nothing and leaves at most one liberty."""
    if is_suicide(board, point, board.to_play):
        return True
    play(board, point, board.to_play)
    bad = board.captured_count == 0 and liberties(board, point) == 1
    undo(board)
    return bad
