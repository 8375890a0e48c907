import numpy as np
import pytest
from sgfmill.boards import Board as SgfmillBoard

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.position import Position
from goterm.basics.vertex import Move, all_vertices
from goterm.engine.board.benson import pass_alive, pass_alive_with_eyes
from goterm.engine.board.board import is_legal, liberties, play, string_size, undo
from goterm.engine.board.convert import as_grid, board_from
from goterm.engine.board.light_playout import LightPlayouts, run_light_playouts
from goterm.engine.board.points import BLACK, WHITE, to_move_vertex, to_point, to_vertex
from goterm.engine.board.strings import find_liberties
from goterm.jit.dice import seed_dice
from tests.diagrams import at, diagram, vertices
from tests.plain_benson import plain_pass_alive
from tests.random_games import random_game

GAMES = [(2, 40), (3, 80), (5, 200), (7, 250), (9, 250)]


def assert_agrees(board, position):
    assert as_grid(board.colour, position.size).tobytes() == position.points
    assert (to_move_vertex(board.ko), board.to_play) == (position.ko, position.to_play)
    assert board.key == board_from(position).key
    found = np.zeros(625, np.int16)
    for string in position.strings():
        stone = to_point(min(string))
        assert string_size(board, stone) == len(string)
        assert liberties(board, stone) == len(position.liberties(string))
        count = find_liberties(board, stone, found)
        assert set(map(to_vertex, found[:count])) == position.liberties(string)


@pytest.mark.parametrize(("size", "moves"), [*GAMES, (25, 30)])
def test_play_and_undo_keep_strings_liberties_ko_and_key(size, moves):
    positions = [Position.empty(size), *random_game(size, moves, seed=size)]
    board, peer = board_from(positions[0]), SgfmillBoard(size)
    for position in positions[1:]:
        colour, vertex = position.last_move
        play(board, to_point(vertex), int(colour))
        if vertex:
            assert peer.play(*vertex, colour.letter.lower()) == position.ko
        assert {point for _, point in peer.list_occupied_points()} == {
            stone for side in Colour for stone in position.stones(side)
        }
        assert_agrees(board, position)
    for position in reversed(positions[:-1]):
        undo(board)
        assert_agrees(board, position)


def test_legality_agrees_with_the_plain_position():
    for position in random_game(4, 150, seed=1):
        board = board_from(position)
        for vertex in all_vertices(4):
            for colour in Colour:
                try:
                    legal = bool(position.play(Move(colour, vertex)))
                except IllegalMoveError:
                    legal = False
                assert is_legal(board, to_point(vertex), int(colour)) == legal


def test_a_ko_binds_only_the_player_who_lost_the_stone():
    board = board_from(
        diagram("""
            . X O .
            X O . O
            . X O .
        """)
    )
    play(board, to_point(at("C3")), BLACK)
    assert not is_legal(board, to_point(at("B3")), WHITE)
    assert is_legal(board, to_point(at("B3")), BLACK)


def test_pass_alive_agrees_with_a_plain_benson():
    living = 0
    for size, moves in GAMES:
        for position in list(random_game(size, moves, seed=7))[::3]:
            expected = set().union(*(plain_pass_alive(position, colour) for colour in Colour))
            assert pass_alive(position) == expected
            living += bool(expected)
    assert living > 10


def test_two_eyes_are_pass_alive_and_a_false_eye_is_not():
    real = diagram(". O . O X\nO O O O X\nX X X X X")
    false = diagram(". O . O X\nO O O X X\nX X X X X")
    assert pass_alive_with_eyes(real, Colour.WHITE)[1] == vertices("A5 C5")
    assert pass_alive_with_eyes(false, Colour.WHITE) == (set(), set())


def test_light_playouts_never_lose_a_group_with_two_eyes():
    state = LightPlayouts.new()
    seed_dice(state.dice, 1)
    run_light_playouts(board_from(diagram(". O . O X\nO O O O X\nX X X X X", 9)), state, 200)
    balance = as_grid(state.balance, 9)
    assert balance[at("A9")] == balance[at("B8")] == -200
    assert -200 < balance[at("J1")] < 200
