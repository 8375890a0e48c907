"""The count in the record: the players' marks, and an accepted count that is opened again."""

import json

import pytest

from goterm.game.formats.sgf import load_game
from goterm.session.recovery import recoverable
from tests.diagrams import vertices
from tests.session.test_autosave import recovered, sitting

# Black has the A to C files and a dead stone at F2. White has F and G, and a dead stone at B6.
STONES = "SZ[7]KM[0.5]RU[Japanese]AB[da:dg][ff]AW[ea:eg][bb]"
BLACKS, WHITES = "TB[aa:cg]", "TW[fa:gg]"


@pytest.fixture
def record(tmp_path):
    def record(last_nodes=";B[];W[]", info=""):
        path = tmp_path / "game.sgf"
        path.write_text(f"(;{STONES}{info}{last_nodes})")
        return f"loadsgf {path}"

    return record


def counted(*lines):
    return sitting(*lines, "score").in_progress.count()


def test_without_marks_the_count_is_goterms(record):
    count = counted(record())
    assert (count.dead, str(count), count.is_recorded) == (vertices("B6 F2"), "B+6.5", False)


@pytest.mark.parametrize("nodes", [";B[];W[]{}", ";B[]{};W[]", ";B[];W[];{}"])
def test_the_count_starts_from_the_players_marks(record, nodes):
    count = counted(record(nodes.format(BLACKS + "TW[]")))
    assert (count.dead, str(count), count.is_recorded) == (vertices("B6"), "B+21.5", True)


def test_marks_on_the_dead_stones_alone_are_enough(record):
    count = counted(record(";B[];W[]TB[bb]TW[ff]"))
    assert (str(count), count.is_recorded) == ("B+6.5", True)


def test_a_few_marks_that_illustrate_a_comment_are_no_count(record):
    count = counted(record(";B[];W[]TB[ag]"))
    assert (count.dead, count.is_recorded) == (vertices("B6 F2"), False)


def test_the_players_territory_stands_if_it_gives_their_result(record):
    marks = f";B[];W[]TB[aa:cf][ag:bg]{WHITES}"
    assert str(counted(record(marks, "RE[B+5.5]"))) == "B+5.5"
    assert str(counted(record(marks))) == "B+6.5"


def test_marks_do_not_outlive_the_stones_that_they_count(record):
    assert not counted(record(f";B[];W[]{BLACKS}TW[];B[aa]")).is_recorded


def test_an_accepted_count_opens_as_it_was_accepted(record, tmp_path):
    saved = tmp_path / "counted.sgf"
    session = sitting(record(), "score", "score_toggle F2", "score_accept", f"savesgf {saved}")
    accepted = session.in_progress.count()
    assert load_game(saved).root.text("RE") == str(accepted) == "B+21.5"
    session.autosave.close()
    for way in ("recover 1", f"loadsgf {saved}"):
        again = counted(way)
        assert (again.status, again.lead) == (accepted.status, accepted.lead)


def test_taking_an_accepted_count_back_restores_the_record(record):
    opening = record(f";B[];W[]{BLACKS}{WHITES}", "RE[B+6.5]")
    before = sitting(opening).game.node.territory
    session = sitting(opening, "score", "score_toggle F2", "score_accept", "resume")
    assert (session.game.node.territory, session.game.root.text("RE")) == (before, "B+6.5")


def test_corrections_that_are_not_yet_accepted_are_autosaved(record):
    sitting(record(), "score", "score_toggle F2").autosave.close()
    assert counted("recover 1").dead == vertices("B6")


def test_an_autosave_from_before_corrections_were_kept_still_opens(record):
    sitting(record(), "score").autosave.close()
    facts = recoverable()[0].record.with_suffix(".json")
    older = {name: fact for name, fact in json.loads(facts.read_text()).items() if name != "dead"}
    facts.write_text(json.dumps(older | {"version": 1}))
    assert recovered().game.both_passed
