import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Move
from goterm.game.formats.sgf import load_game, parse_game
from goterm.game.formats.showboard import draw_board
from tests.diagrams import ENDGAME, at, diagram


@pytest.mark.parametrize("size", [2, 9, 10, 19, 25])
def test_our_own_drawing_reads_back(size):
    position = Position.empty(size).with_stones({at("A1"): Colour.WHITE, at("B2"): Colour.BLACK})
    assert parse_game("= \n" + draw_board(position)).position == position


def test_the_words_round_a_drawing_may_say_whose_turn_it_is():
    assert parse_game(draw_board(ENDGAME) + "\nWhite to play...").position == ENDGAME


@pytest.mark.parametrize(
    "text",
    [
        ".X.\nXO.\n...",
        ".\x1b[1mX\x1b[0m.\nXO.\n...",
        " 3 . X . 3\r\n\r\n 2 X(O). 2\r\n 1 . . . 1",
        "|. x .|\n|x o .|\n|. . .|",
    ],
)
def test_plain_drawings(text):
    assert parse_game(text).position == diagram(". X .\nX O .\n. . .")


def test_a_corner_from_senseis_library():
    game = parse_game("""
        $$Wc A hane
        $$ . . . . . |
        $$ . , B O a |
        $$ . . 2 1 . |
        $$ ----------+
    """)
    assert game.size == 19
    assert (game.root.comment, game.root.labels) == ("A hane", {at("T2"): "a"})
    assert game.root.marks == {at("R2"): "CR"}
    game.to_end()
    assert game.moves() == [Move(Colour.WHITE, at("S1")), Move(Colour.BLACK, at("R1"))]
    assert "19x19" in game.warnings[0]


def test_four_edges_give_the_size():
    text = "$$\n$$ +-----+\n$$ | X . |\n$$ | . O |\n$$ +-----+"
    assert parse_game(text).position == diagram("X .\n. O")


@pytest.mark.parametrize(
    ("text", "cause"),
    [(". X .\n. O\n. . .", "row 2"), (". X .\n. O .", "not square"), ("3 . X\n2 . O", "numbered")],
)
def test_a_damaged_drawing_is_refused(text, cause):
    with pytest.raises(GotermError, match=cause):
        parse_game(text)


def test_saving_will_not_replace_a_drawing_with_sgf(tmp_path):
    (tmp_path / "board.txt").write_text(draw_board(ENDGAME))
    assert load_game(tmp_path / "board.txt").path is None
