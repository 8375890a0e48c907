from itertools import islice

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control, position_after
from goterm.basics.vertex import Move
from goterm.commands.registry import run_line
from goterm.engine.search.tree import CAPACITY, NO_NODE, MctsTree, allocate
from tests.diagrams import ENDGAME, at, diagram
from tests.engine.player.playing import ask, choice, sitting

STRAIGHT_THREE = diagram("""
    . . . O X . . . .
    O O O O X . X . .
    X X X X X . . . .
    . . . . . . X X X
    X X X X X X X O O
    O O O O O O O O .
    . . . . . . . . .
    . . O . . . O . .
    . . . . . . . . .
""")


def test_a_group_that_is_safe_needs_no_timid_move():
    assert ask(sitting(ENDGAME, komi=7.5, playouts=500), "genmove white") == "A7"


@pytest.mark.parametrize("colour", ["black", "white"])
def test_both_players_take_the_vital_point(colour):
    chosen = choice(sitting(STRAIGHT_THREE, playouts=500), colour)
    assert str(chosen.vertex) == "B9"
    assert ("kills" if colour == "black" else "saves") in chosen.explanation


def game(size, moves, **settings):
    session = sitting(Position.empty(size), resign=False, **settings)
    return [ask(session, f"genmove {'bw'[number % 2]}") for number in range(moves)]


@pytest.mark.parametrize("way", [{"playouts": 30}, {"playouts": None, "level": 2}])
def test_a_seed_gives_the_same_game(way):
    assert game(9, 10, **way) == game(9, 10, **way) != game(9, 10, seed=2, **way)


@pytest.mark.parametrize("size", [2, 3, 5])
@pytest.mark.parametrize("way", [{"playouts": 10}, {"playouts": None, "level": 1}])
def test_games_on_tiny_boards_come_to_an_end(size, way):
    assert "PASS PASS" in " ".join(game(size, 4 * size * size, **way))


def test_the_next_search_starts_from_the_last_tree():
    session = sitting(Position.empty(9), playouts=200)
    choice(session)
    session.settings.playouts = 1
    assert choice(session, "white").playouts > 1
    ask(session, "komi 20")
    assert choice(session).playouts == 1


def test_threads_share_one_tree_and_lose_no_visit():
    session = sitting(Position.empty(9), playouts=300, threads=4)
    chosen = choice(session)
    assert sum(each.visits for each in chosen.candidates) == chosen.playouts <= 300
    for each in chosen.candidates:
        position_after(Position.empty(9), each.line)  # raises if a line is illegal


def test_a_full_tree_gives_out_no_more_nodes():
    tree = MctsTree.new()
    tree.counters[0] = CAPACITY - 3
    assert [allocate(tree, 2), allocate(tree, 2)] == [CAPACITY - 3, NO_NODE]


def test_a_stop_gives_the_best_so_far():
    session, control = sitting(Position.empty(25), playouts=10**8), Control()
    control.stop.set()
    assert run_line(session, "genmove black", control).result.vertex


def test_the_clock_overrules_the_playouts():
    session = sitting(Position.empty(9), playouts=10**8)
    ask(session, "time_settings 1 0 0")
    assert choice(session).vertex


def test_analysis_goes_on_while_it_is_read():
    session = sitting(ENDGAME)
    player, allowed = session.engine.player, session.game.legal_moves()
    choices = list(islice(player.analyse(ENDGAME, session.terms, allowed, Control()), 3))
    assert [each.colour for each in choices] == [Colour.WHITE] * 3
    assert choices[0].playouts <= choices[-1].playouts


def test_analysis_of_so_many_visits_ends_by_itself_and_maps_the_board():
    session = sitting(ENDGAME)
    question = ENDGAME, session.terms, session.game.legal_moves(), Control()
    *_, last = session.engine.player.analyse(*question, visits=50)
    (row, column), (white_row, white_column) = at("B2"), at("F1")
    assert last.playouts == 50
    assert last.ownership[white_row][white_column] < -0.5 < 0.5 < last.ownership[row][column]


def test_a_restricted_choice_is_not_played():
    session = sitting(ENDGAME)
    assert ask(session, "restricted_genmove white J9 A1 B8") in ("J9", "A1")
    assert ask(session, "restricted_genmove white B8") == "PASS"
    assert session.position.points == ENDGAME.points


def test_the_last_choice_is_listed_and_explained():
    session = sitting(ENDGAME)
    with pytest.raises(GotermError, match="no move has been chosen"):
        ask(session, "explain_move")
    move = ask(session, "reg_genmove white")
    assert ask(session, "top_moves").split()[0] == ask(session, "explain_move").split()[0] == move


def test_the_policy_lists_likely_moves_first():
    lines = [line.split() for line in ask(sitting(ENDGAME), "policy white 5").splitlines()]
    chances = [float(chance) for _, chance in lines]
    assert len(chances) == 5 and chances == sorted(chances, reverse=True)
    assert lines[0][0] in ("A7", "A8")


def test_a_game_that_stays_won_is_played_with_less_thought():
    def playouts_for_the_second_move(komi):
        session = sitting(Position.empty(9), komi, playouts=10, disabled=frozenset({"reuse"}))
        choice(session)
        session.game.play(Move(Colour.WHITE, at("A1")))
        session.settings.playouts = 2500
        return choice(session).playouts

    assert playouts_for_the_second_move(-40) == 250 < playouts_for_the_second_move(15)


@pytest.mark.parametrize(("komi", "colour"), [(-60, "black"), (60, "black"), (60, "white")])
def test_far_ahead_or_far_behind_it_still_plays_for_points(komi, colour):
    position = ENDGAME.with_stones({at("D1"): None, at("E1"): None})
    move = ask(sitting(position, komi, playouts=300), f"reg_genmove {colour}")
    assert move in ("A7", "A8", "D1", "E1")


def test_advice_is_searched_whatever_the_level_and_is_never_a_mirror():
    session = sitting(Position.empty(5), playouts=None, level=1, mirror=True)
    ask(session, "play black A1")
    ask_with = session.position, session.terms, session.game.legal_moves(), Control()
    assert session.engine.player.choose(*ask_with).vertex == at("E5")
    advice = session.engine.player.choose(*ask_with, advice=True)
    assert advice.playouts and advice.vertex != at("E5")
