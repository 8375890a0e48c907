import random
from collections import Counter

import numpy as np
import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import StoppedError
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, all_vertices
from goterm.engine.board.convert import as_grid, board_from
from goterm.engine.board.points import PASS, to_move_vertex, to_point
from goterm.engine.playout import features
from goterm.engine.playout.playout import next_move, play_out
from goterm.engine.playout.sampling import OwnershipSampler
from goterm.engine.playout.self_atari import self_atari_kind
from goterm.engine.playout.state import Playout, begin
from goterm.engine.playout.weights import load_policy
from goterm.jit.dice import seed_dice
from tests.diagrams import at, diagram, vertices


def new_state():
    state = Playout.new()
    seed_dice(state.dice, 1)
    return state


def answers(position, move):
    """How often each answer to Black's `move` is drawn, out of 100."""
    state, found = new_state(), Counter()
    board = board_from(position.play(Move(Colour.BLACK, at(move))))
    for _ in range(100):
        begin(state, load_policy(), board, to_point(at(move)), PASS)
        found[str(to_move_vertex(next_move(state, load_policy())))] += 1
    return found


def ownership(position, protected=frozenset(), **settings):
    return OwnershipSampler(position, Settings(**settings), protected).run(200, Control())


def self_atari_at(position, name):
    return self_atari_kind(
        board_from(position), to_point(at(name)), new_state().local_replies.space
    )


def test_an_atari_is_answered_by_running():
    position = diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . X X . . . .
        . . X O O . . . .
        . . . X . . . . .
    """)
    assert answers(position, "E5")["F6"] > 80


def test_an_atari_is_answered_by_capturing():
    position = diagram("""
        . O O . . . . . .
        O X X O . . . . .
        . . . . . . . . .
    """).with_stones({at("C7"): Colour.WHITE})
    found = answers(position, "D9")
    assert found["B7"] + found["E9"] > 90


def test_three_in_a_row_is_killed_at_the_centre():
    position = diagram("""
        . . . . O . . . .
        X X X X O . . . .
        O O O O O . . . .
    """)
    assert answers(position, "D9")["B9"] > 60


def test_running_is_futile_only_while_the_ladder_works():
    ladder = diagram(
        """
        . . . . . . . . .
        . . X . . . . . .
        . X O X . . . . .
        . X . . . . . . .
    """,
        to_play=Colour.WHITE,
    )
    assert self_atari_at(ladder, "C6") == features.RUNS_INTO_LADDER
    assert self_atari_at(ladder.with_stones({at("F3"): Colour.WHITE}), "C6") == features.SOUND


SEKI = diagram("""
    . X X X . O X . .
    O O O O O O X . X
    X X X X X X X X .
    X X X X X X X X X
    O O O O O O O O O
    . O . O . O . O .
    O O O O O O O O O
    . O . O . O . O .
    O O O O O O O O O
""").with_stones({at("H8"): Colour.BLACK})


def test_a_killing_shape_may_be_sacrificed_but_a_seki_may_not():
    assert self_atari_at(SEKI, "A9") == features.FORBIDDEN
    shorter = SEKI.with_stones({at("D9"): None, at("E9"): Colour.WHITE})
    assert self_atari_at(shorter, "A9") == features.SACRIFICE
    assert ownership(shorter)[at("A8")] > 0.9


def test_a_seki_is_left_alone():
    owned = ownership(SEKI)
    assert [owned[at(name)] for name in ("A9", "B9", "E9", "A8")] == [0, 1, 0, -1]


def test_protected_stones_are_never_lost():
    position = diagram("""
        O . X . .
        X X X . .
    """)
    assert ownership(position)[at("A5")] > 0.5
    assert ownership(position, vertices("A5"))[at("A5")] == -1


def test_the_map_does_not_depend_on_the_number_of_threads():
    empty = Position.empty(9)
    assert (ownership(empty, threads=1) == ownership(empty, threads=3)).all()
    assert (ownership(empty, seed=1) != ownership(empty, seed=2)).any()


def test_damping_keeps_play_away():
    state, board = new_state(), board_from(Position.empty(9))
    as_grid(state.damping, 9)[:, :4] = 40
    columns = []
    for _ in range(50):
        begin(state, load_policy(), board, PASS, PASS)
        columns.append(to_move_vertex(next_move(state, load_policy())).column)
    assert np.mean(np.array(columns) < 4) < 0.1


def test_a_stop_is_noticed():
    control = Control()
    control.stop.set()
    with pytest.raises(StoppedError):
        OwnershipSampler(Position.empty(19), Settings(), set()).run(10**5, control)


@pytest.mark.parametrize("size", [2, 3, 4, 9, 25])
def test_the_moves_of_a_playout_are_legal_and_lead_to_its_result(size):
    state, position = new_state(), Position.empty(size)
    lead = play_out(state, load_policy(), board_from(position), PASS, PASS)
    for change in state.board.history[: state.board.depth]:
        position = position.play(Move(Colour(change["colour"]), to_move_vertex(change["point"])))
    owner = as_grid(state.owner, size)
    assert lead == owner.sum()
    assert all(owner[stone] == 1 for stone in position.stones(Colour.BLACK))
    assert all(owner[stone] == -1 for stone in position.stones(Colour.WHITE))


@pytest.mark.parametrize("seed", range(40))
def test_any_stones_at_all_can_be_played_out(seed):
    """Set-up may leave strings with no liberty, and any of them may be protected."""
    dice = random.Random(seed)
    size = dice.choice([2, 3, 5, 9, 25])
    contents = [*Colour, *[None] * dice.randrange(3)]
    stones = {vertex: dice.choice(contents) for vertex in all_vertices(size)}
    position = Position.empty(size).with_stones(stones)
    protected = {vertex for vertex in stones if stones[vertex] and dice.random() < 0.1}
    owned = OwnershipSampler(position, Settings(threads=1), protected).run(1, Control())
    assert all(owned[stone] == (1 if stones[stone] is Colour.BLACK else -1) for stone in protected)
