"""The solver against a plain search that has no zones, no table of shapes and no ordering."""

import random
from contextlib import suppress
from functools import cache

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import to_point
from goterm.engine.dragons.cage import build_cage
from goterm.engine.dragons.cage_search import Solver, solve_cage
from goterm.engine.dragons.owl.arena import Arena
from goterm.engine.tactics.outcome import LOSS, WIN
from tests.diagrams import at, diagram, vertices

TARGET = at("B5")
ROOM = sorted(vertices("A7 B7 C7 D7 E7 B6 C6 D5 A6"))
WALLS = diagram(
    """
    . . . . . X .
    . . . O O X .
    O O O . X X .
    X X X X X . .
    """,
    size=7,
)
DEPTH = 9


def solved(position):
    arena, solver, board = Arena.new(), Solver.new(), board_from(position)
    arena.target, arena.defender, solver.limit = to_point(TARGET), Colour.WHITE, 100_000
    arena.open_to[list(map(to_point, ROOM))] = Colour.BLACK | Colour.WHITE
    assert build_cage(solver.cage, arena, board)
    return solve_cage(solver, board, 0, WIN)


@cache
def is_captured(position, depth):
    """Whether Black takes the target within so many moves, though White retakes kos at will."""
    if position[TARGET] is None or not depth:
        return position[TARGET] is None
    hunting = position.to_play is Colour.BLACK
    for vertex in ROOM if hunting else [None, *ROOM]:
        with suppress(IllegalMoveError):
            after = position.play(Move(position.to_play, vertex), retake_ko=not hunting)
            plain = Position(after.size, after.points, after.to_play, after.ko)
            if is_captured(plain, depth - 1) == hunting:
                return hunting
    return not hunting


def shapes(count):
    dice = random.Random(1)
    while count:
        stones = {vertex: dice.choice(list(Colour)) for vertex in dice.sample(ROOM, 4)}
        position = WALLS.with_stones(stones).with_turn(dice.choice(list(Colour)))
        if all(map(position.liberties, position.strings())):
            count -= 1
            yield position


def test_what_a_plain_search_captures_is_dead():
    captured = [position for position in shapes(25) if is_captured(position, DEPTH)]
    assert len(captured) >= 5
    assert {solved(position) for position in captured} == {LOSS}


def test_a_result_is_the_best_of_the_results_after_each_move():
    """Moves that a zone has pruned are searched here, so a zone that is too small shows."""
    for position in shapes(60):
        mover, results = position.to_play, []
        for vertex in [None, *ROOM] if mover is Colour.WHITE else ROOM:
            with suppress(IllegalMoveError):
                after = position.play(Move(mover, vertex))
                results.append(solved(after) if after[TARGET] else LOSS)
        best = max(results) if mover is Colour.WHITE else min(results, default=WIN)
        if abs(best) == WIN:
            assert solved(position) == best
