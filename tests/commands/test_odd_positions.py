"""No position that a file can set up may crash or hang a kernel, whatever is asked about it."""

from contextlib import suppress
from itertools import cycle

import pytest

from goterm.basics.errors import GotermError
from goterm.basics.settings import Settings
from goterm.basics.vertex import all_vertices
from goterm.commands.arguments import ArgumentType
from goterm.commands.registry import all_commands, run_line
from goterm.game.formats.sgf import parse_game
from goterm.session.session import Session

TOPICS = ("tactics", "semeai", "cuts", "dragons", "overview", "safety", "scoring", "moves")
TOPICS += ("life_and_death",)
RECORDS = {
    "the smallest board": "(;SZ[2]AB[aa]AW[bb])",
    "one empty point": "(;SZ[2]AB[aa][ab][ba])",
    "no empty point": "(;SZ[4]AB[aa:bd]AW[ca:dd])",
    "stones without liberties": "(;SZ[7]AW[aa][dd][ee]AB[ab][ba][cd][ed][dc][de])",
    "the largest strings": "(;SZ[25]AB[aa:yl]AW[am:yy];AE[aa][yy][ml])",
}


def question(command, position):
    stones = [vertex for vertex in all_vertices(position.size) if position[vertex]]
    ends, words = cycle([stones[0], stones[-1]]), [command.name]
    for parameter in command.parameters:
        if parameter.kind is ArgumentType.STONE:
            words.append(next(ends))
        elif parameter.is_point:
            words.append([*position.stones(None), *stones][0])
        elif not parameter.optional:
            words.append(parameter.choices[0])
    return " ".join(map(str, words))


@pytest.mark.parametrize("name", RECORDS)
def test_every_question_is_answered_or_refused(name):
    settings = Settings(threads=1, seed=1, playouts=10, safety_nodes=200, solve_seconds=0.2)
    session, answered = Session(settings), set()
    for command in all_commands().values():
        if command.topic in TOPICS and not any(each.is_file for each in command.parameters):
            session.open(parse_game(RECORDS[name]))
            session.game.to_end()
            with suppress(GotermError):
                run_line(session, question(command, session.position)).text  # noqa: B018
                answered.add(command.name)
    assert "policy" in answered
    start = parse_game(RECORDS[name])
    start.to_end()
    if all(map(start.position.liberties, start.position.strings())):
        assert {"estimate_score", "final_score", "genmove", "dragon_status"} <= answered


def test_a_string_without_liberties_is_named():
    session = Session()
    session.open(parse_game(RECORDS["stones without liberties"]))
    with pytest.raises(GotermError, match="illegal position: the string at A7 has no liberty"):
        run_line(session, "defend A7")
