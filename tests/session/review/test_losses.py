"""Which moves are searched again and named, with an analyst that answers from a table."""

from itertools import count

import numpy as np
import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError, StoppedError
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.analyst.result import Assessment
from goterm.game.formats.sgf import parse_game
from goterm.game.game import Game
from goterm.session.review import losses
from goterm.session.review.record import annotate, as_json
from goterm.session.review.reviewer import review
from goterm.session.review.summary import summarise
from tests.diagrams import at
from tests.tui.scripted import ScriptedEngine


def game_of(length):
    """Black fills the top rows and White the bottom ones, so no move is near the tenth line."""
    game = Game.new(19)
    for number in range(length):
        row, column = divmod(number // 2, 19)
        game.play(Move(game.position.to_play, Vertex(row if number % 2 else 18 - row, column)))
    return game


def reviewed(game, table, best=None, stake=None, seed=1):
    """`table` has the margin of each search of a move, or an error. The last goes on holding."""
    engine, asked = ScriptedEngine(Settings(threads=2, seed=seed)), {}
    numbers = {move: number for number, move in enumerate(game.moves(), start=1)}

    def assess(position, move, terms, control, effort, **hindsight):
        number = numbers[move]
        asked.setdefault(number, []).append(hindsight)
        margin = table.get(number, [0])[: len(asked[number])][-1]
        if isinstance(margin, Exception):
            raise margin
        better = Move(move.colour, at((best or {}).get(number, "K10"))) if margin > 0 else move
        gain = np.zeros((19, 19))
        gain[at(stake) if stake else better.vertex] = 1
        return Assessment(move, margin, (better,), (move,), 0.0, gain, "table")

    engine.analyst.assess = assess
    return [*review(engine, game, Control())][-1], asked


def named(found):
    return [(each.number, each.played.loss, each.misses) for each in found.findings]


def test_a_suspect_that_a_deeper_search_clears_is_not_named():
    found, asked = reviewed(game_of(30), {5: [50, 1], 20: [6]}, best={5: "A10"})
    assert named(found) == [(20, 6, (20,))]
    assert [len(asked[number]) for number in (4, 5, 20)] == [1, 2, 3]
    assert found.move_at(5).loss == 1


@pytest.mark.parametrize(("tick", "seed", "loss"), [(0, None, 3), (60, None, 30), (0, 1, 30)])
def test_spare_time_goes_to_a_fourth_search_unless_there_is_a_seed(monkeypatch, tick, seed, loss):
    monkeypatch.setattr(losses, "monotonic", count(0, tick).__next__)
    assert named(reviewed(game_of(9), {5: [30, 30, 30, 3]}, seed=seed)[0]) == [(5, loss, (5,))]


def test_a_loss_that_only_the_last_search_sees_is_discounted():
    assert named(reviewed(game_of(9), {5: [4, 4, 40]})[0]) == [(5, 22, (5,))]


def test_one_chance_missed_for_twenty_moves_is_one_finding():
    table = {number: [20] for number in range(11, 31)} | {15: [25], 18: [5]}
    found, _ = reviewed(game_of(40), table, best={18: "A10"})
    misses = tuple(number for number in range(11, 31) if number != 18)
    assert named(found) == [(15, 25, misses), (18, 5, (18,))]
    assert found.findings[0].repeats == "The chance was missed 19 times, from move 11 to 30."


def test_the_points_that_kill_and_save_one_group_are_one_chance():
    best = {5: "A10", 6: "T10"}
    assert named(reviewed(game_of(9), {5: [9], 6: [8]}, best, "K10")[0]) == [(5, 9, (5, 6))]
    assert len(reviewed(game_of(9), {5: [9], 6: [8]}, best)[0].findings) == 2


def test_a_chance_that_was_never_there_is_dropped_for_all_its_moves():
    found, asked = reviewed(game_of(40), {number: [50, 0] for number in range(11, 31)})
    assert (found.findings, max(each.loss for each in found.moves)) == ((), 0)
    assert sum(map(len, asked.values())) == 41


def test_an_answer_that_beats_the_analysts_is_tried_against_the_move_before():
    game = game_of(9)
    found, asked = reviewed(game, {5: [0, 12], 6: [-12]})
    assert asked[5][1]["reply"] == game.moves()[5]
    assert game.moves()[5].vertex in asked[5][1]["rivals"]
    assert named(found) == [(5, 12, (5,))]


def test_no_move_aborts_a_review():
    table = {2: [GotermError("no good")], 3: [IndexError()], 5: [9, IndexError()], 8: [7]}
    found, _ = reviewed(game_of(9), table, best={5: "A10"})
    assert found.finished
    assert [each["failure"] for each in as_json(found)["moves"][:3]] == [
        None,
        "no good",
        "IndexError",
    ]
    assert [each.number for each in found.findings] == [8]


@pytest.mark.parametrize("error", [GotermError("bad weights"), StoppedError()])
def test_an_engine_that_can_search_nothing_is_an_error(error):
    with pytest.raises(type(error)):
        reviewed(game_of(2), {1: [error], 2: [error]})


def test_the_summary_is_by_player_phase_and_size():
    best = {1: "A10", 3: "E10", 51: "O10"}
    found, _ = reviewed(game_of(60), {1: [12], 3: [3], 51: [6]}, best)
    black, white = (summarise(found, colour) for colour in Colour)
    assert black.by_phase == {"opening": 15 / 25, "middle_game": 6 / 5, "endgame": None}
    assert black.by_size == {"blunders": 1, "mistakes": 1, "inaccuracies": 1}
    assert (black.best_moves, white.best_moves, white.mean_loss) == (27, 30, 0)


def test_a_move_is_reviewed_though_a_comment_follows_it_in_a_node_of_its_own():
    game = parse_game("(;SZ[19];B[aa];C[Hm];W[ss];AB[as];B[ba])")
    game.to_end()
    found, _ = reviewed(game, {2: [5]})
    annotate(game, found)
    assert [each.move for each in found.moves] == game.moves()
    assert [child.move.vertex for child in found.nodes[1].children] == [at("T1"), at("K10")]
    assert "K10 is better" in found.nodes[1].children[0].comment
