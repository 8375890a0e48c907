import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.commands.registry import run_line
from goterm.session.session import Session
from tests.diagrams import diagram


@pytest.fixture
def run():
    def run(*lines):
        return [run_line(run.session, line).text for line in lines][-1]

    run.session = Session()
    run("boardsize 5")
    return run


def test_a_problem_is_set_up_and_undone(run):
    run("edit_place b A4 B4 B5 E1", "edit_place w C5", "edit_remove E1", "edit_turn w")
    problem = diagram(". X O\nX X .", size=5, to_play=Colour.WHITE)
    assert run.session.position == problem
    run("edit_undo", "edit_undo")
    assert run("color E1") == "black"
    run("edit_redo", "edit_redo")
    assert run.session.position == problem


def test_a_stone_cannot_be_placed_without_liberties(run):
    with pytest.raises(GotermError, match="leave A1 without any"):
        run("edit_place b A1", "edit_place w A2 B1")


def test_variations_are_listed_promoted_and_deleted(run):
    run("move C3", "move B2", "go_back", "move D4", r"edit_comment better\nby far", "edit_promote")
    assert run("game_tree") == "2.W:D4*"
    assert run("go_start", "game_tree") == "start 1.B:C3\n  2.W:D4*\n  2.W:B2"
    assert run("go_move 1") == "Move 1: Black C3\nVariations: 1 White D4, 2 White B2"
    assert run("go_variation 2", "go_sibling") == "Move 2: White D4\nbetter\nby far"
    assert run("edit_delete") == "Move 1: Black C3"


def test_marks_and_labels_are_shown_and_exported(run, tmp_path):
    run("edit_mark A1", "edit_label B2 key", f"export_svg {tmp_path}/board.svg")
    assert run("where") == 'Move 0\nMarks: A1 triangle, B2 "key"'
    assert ">key<" in (tmp_path / "board.svg").read_text()


def test_an_exported_diagram_is_read_back(run, tmp_path):
    run("loadsgf sample_games/endgame.sgf", f"export_diagram {tmp_path}/board.txt")
    before = run.session.position
    run(f"loadsgf {tmp_path}/board.txt")
    assert run.session.position == before


def test_changes_survive_a_visit_to_another_game_of_the_collection(run, tmp_path):
    (tmp_path / "two.sgf").write_text("(;SZ[9]PB[Ann])(;SZ[13]PW[Bo])")
    run(f"loadsgf {tmp_path}/two.sgf", "edit_info white Cy", "go_game 2", "savesgf")
    assert run(f"loadsgf {tmp_path}/two.sgf", "list_games") == (
        "1 Ann against Cy, 9x9\n2 Black against Bo, 13x13"
    )
