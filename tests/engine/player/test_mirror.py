import pytest

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Move
from goterm.engine.player.mirror import is_being_mirrored, is_symmetric, mirror_move, opposite
from tests.diagrams import at
from tests.engine.player.playing import ask, choice, sitting


def played(size, moves):
    position = Position.empty(size)
    for name in moves.split():
        position = position.play(Move(position.to_play, at(name)))
    return position


def answer(position, limit=None):
    return mirror_move(position, set(position.stones(None)), limit)


def test_the_answer_is_opposite_the_last_move():
    assert answer(played(9, "C4")) == at("G6")
    assert answer(played(8, "C4")) == at("F5")


def test_the_centre_cannot_be_mirrored():
    assert answer(played(9, "E5")) is None


def test_a_broken_symmetry_is_not_mirrored():
    assert answer(played(9, "C4 C6 D2")) is None


def test_with_no_last_move_any_move_that_makes_the_board_symmetric_will_do():
    assert answer(Position.empty(9)) == at("E5")
    assert answer(Position.empty(8)) is None
    assert answer(Position.empty(9).with_stones({at("B3"): Colour.WHITE})) == at("H7")


def test_the_limit_counts_the_stones_on_the_board():
    position = played(9, "C4 G6 D2")
    assert (answer(position, 3), answer(position, 2)) == (at("F8"), None)


def test_handicap_stones_are_symmetric_enough():
    session = sitting(Position.empty(9), mirror=True)
    ask(session, "fixed_handicap 4")
    ask(session, "play white E2")
    assert ask(session, "genmove black") == "E8"
    assert "mirrors" in ask(session, "explain_move")


def test_two_copied_moves_are_a_coincidence():
    assert not is_being_mirrored(played(9, "C3 G7 C7 G3"))
    assert is_being_mirrored(played(9, "C3 G7 C7 G3 E2 E8"))


def mirrored_opening(size, colour, **settings):
    session = sitting(Position.empty(size), **settings)
    if colour is Colour.WHITE:
        session.game.play(Move(Colour.BLACK, at("E5")))
    for name in ("C3", "C7", "E2"):
        session.game.play(Move(colour, at(name)))
        session.game.play(Move(colour.opponent, opposite(at(name), size)))
    return session


@pytest.mark.parametrize(
    ("size", "colour"), [(9, Colour.BLACK), (9, Colour.WHITE), (10, Colour.BLACK)]
)
def test_a_mirror_is_noticed_and_broken_with_profit(size, colour):
    session, said = mirrored_opening(size, colour), []
    session.report, evaluate = said.append, session.engine.network.evaluate
    before = evaluate(session.position, 8).lead
    for _ in range(20):
        assert "mirror go" in choice(session, colour.letter).explanation
        copy = answer(session.position)
        if copy is None:
            break
        session.game.play(Move(colour.opponent, copy))
    assert copy is None
    assert len(said) == 1 and "mirroring" in said[0]
    gain = evaluate(session.position, 8).lead - before
    assert (gain if colour is Colour.BLACK else -gain) > 2


def test_anti_mirror_can_be_switched_off():
    session = mirrored_opening(9, Colour.BLACK, anti_mirror=False)
    assert is_symmetric(session.position)
    assert "mirror" not in choice(session).explanation
