import pytest

from goterm.game.formats.sgf import load_game
from goterm.session.samples import samples


def test_the_tours_sample_comes_first():
    assert samples()[0].name == "endgame.sgf"


@pytest.mark.parametrize("path", samples(), ids=lambda path: path.stem)
def test_a_sample_is_clean_and_every_move_in_it_is_legal(path):
    game = load_game(path)
    assert game.warnings == []
    for node in list(game.root.walk()):
        if node.move:
            game.go_to(node.parent)
            assert game.is_legal(node.move)
