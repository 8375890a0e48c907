import re

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.commands.registry import run_line
from tests.diagrams import at
from tests.engine.player.playing import ask, sitting

INFO = r"info move (\w+) visits \d+ winrate \d{1,5} prior \d{1,5} lcb \d{1,5} order \d+ pv \1\b"


def analysed(line):
    """The moves of the last line, when the analysis is stopped at its first."""
    session, control, lines = sitting(Position.empty(9)), Control(), []
    session.report = lambda text: (lines.append(text), text and control.stop.set())
    assert run_line(session, line, control).text == ""
    assert session.position == Position.empty(9)
    return re.findall(INFO, lines[-1])


def test_an_analysis_keeps_to_the_moves_that_it_is_allowed():
    assert set(analysed("lz-analyze b interval 1 allow b A1,B2,C3 1 avoid b C3 1")) <= {"A1", "B2"}
    assert len(analysed("lz-analyze 1 maxmoves 1 minmoves 1")) == 1


def test_a_move_with_analysis_is_played():
    session, lines = sitting(Position.empty(9)), []
    session.report = lines.append
    verb, move = ask(session, "lz-genmove_analyze white 0").split()
    assert (verb, session.position[at(move)]) == ("play", Colour.WHITE)
    assert re.findall(INFO, lines[-1])[0] == move


@pytest.mark.parametrize("options", ["interval", "b 1.5", "avoid b Z99 1", "green", "maxmoves x"])
def test_bad_options_are_refused_before_anything_is_sent(options):
    session, lines = sitting(Position.empty(9)), []
    session.report = lines.append
    with pytest.raises(GotermError):
        ask(session, f"lz-analyze {options}")
    assert not lines
