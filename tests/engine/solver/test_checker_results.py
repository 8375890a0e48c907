"""Proofs of death, seki and ko, and the changes that must break them."""

from dataclasses import replace

import pytest

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.solver.checker.check import BrokenProofError, check_proof
from goterm.engine.solver.checker.grid import Grid, each
from tests.engine.solver import written_proofs as written
from tests.engine.solver.brute_force import Game
from tests.engine.solver.test_checker import cut_branch, damaged, end_early
from tests.engine.solver.written_proofs import game


def check(text):
    return check_proof(text.encode())


def brute_force(problem):
    grid, frame = Grid(problem.size), problem.frame

    def vertices(points):
        return [Vertex(*grid.place(point)) for point in each(points)]

    stones = dict.fromkeys(vertices(problem.attackers), Colour.BLACK)
    stones |= dict.fromkeys(vertices(problem.defenders), Colour.WHITE)
    first = Colour.WHITE if problem.defender_first else Colour.BLACK
    position = Position.empty(problem.size).with_stones(stones).with_turn(first)
    position = replace(position, ko=min(vertices(problem.barred), default=None))
    parts = problem.targets, frame.in_play, frame.defender_outside, frame.exits
    return Game(position, *map(vertices, parts)).result(first)


@pytest.mark.parametrize(
    ("name", "result", "first"),
    [
        ("DEATH", "dead", "Black"),
        ("SEKI", "seki", "Black"),
        ("KO", "ko", "White"),
        ("BENT_FOUR", "dead", "White"),
        ("BOTH_CAPTURED", "dead", "Black"),
    ],
)
def test_a_proof_gives_the_result_that_brute_force_does(name, result, first):
    checked = check(getattr(written, name))
    assert (checked.result, checked.first, checked.basis) == (result, first, "solved")
    assert brute_force(checked.problem) == result


@pytest.mark.parametrize(
    ("name", "bound"),
    [
        ("NOT_CAPTURED", "cannot be captured"),
        ("NOT_ALIVE", "cannot be made safe"),
        ("FUTILE_KO", "cannot be made safe"),
        ("WHITE_WINS_KO", "is ko or better"),
        ("BLACK_WINS_KO", "is ko or dead"),
    ],
)
def test_one_claim_alone_gives_a_bound(name, bound):
    assert check(getattr(written, name)).result == bound


def test_a_wait_for_ever_is_never_life():
    assert check(written.NOT_CAPTURED.replace("XT[any]", "")).result == "cannot be captured"


def test_the_text_gives_the_threats_and_the_frame():
    assert str(check(written.KO)).splitlines() == [
        "the proof holds: with White to play, B6 is ko (solved, 13 nodes checked)",
        "White survives, if Black has no ko threat.",
        "Black captures it, given 1 ko threat.",
        "The frame has 4 points in play:",
        "     A B C D",
        "   7 @ X . #",
        "   6 # O #",
        "   5 # . #",
        "   4   #",
        "Each # is out of play, and is taken to be a living black stone.",
        "Each @ is out of play, and is taken to be a living white stone.",
    ]


def test_a_limit_on_the_threats_is_stated():
    assert "shown only against up to 6 ko threats" in str(check(written.RETAKE))
    assert "threat" not in str(check(written.BENT_FOUR))


def test_a_frame_proves_only_if_its_outside_is_pass_alive():
    two_eyes = written.DEATH.replace("AB", "AB[ad:fd][ae][ce][ee][af:ff]AB", 1)
    assert check(two_eyes).basis == "proved"
    assert check(two_eyes.replace("[ce]", "", 1)).basis == "solved"


def test_eyes_that_are_in_play_do_not_prove_a_frame():
    walled = written.DEATH.replace("AB", "AB[ad:fd][ae][ce][ee][af:ff]AB", 1)
    assert check(walled.replace("XP", "XA[bd][ae][ce][bf]XP[be]XP", 1)).basis == "solved"


def test_reaching_an_exit_is_life_only_given_the_frame():
    checked = check(game(written.THREE, "XW[W]PL[W]XE[aa];W[aa]"))
    assert (checked.result, checked.basis) == ("alive", "solved")
    assert "escaped if it reaches any of A7" in str(checked)


def test_life_on_the_whole_board_keeps_its_short_wording():
    text = "(;SZ[3]XV[2]XW[W]PL[B]TR[ba]AW[ba][ab:cb]SQ[aa:cb])"
    assert str(check(text)) == "the proof holds: B3 is safe (1 nodes checked)"


def test_a_line_may_be_longer_than_pythons_stack():
    passes = ";B[];W[]" * 2000
    assert check(game("T X #\n. # -\n# - -", f"XW[B]PL[B]{passes};B[ab]XS[]")).nodes == 4002


@pytest.mark.parametrize("name", ["NOT_CAPTURED", "NOT_ALIVE", "WHITE_WINS_KO"])
@pytest.mark.parametrize("damage", [cut_branch, end_early])
def test_no_branch_can_be_spared(name, damage):
    copies = list(damaged(getattr(written, name).encode(), damage))
    assert len(copies) >= 4
    for copy in copies:
        with pytest.raises(BrokenProofError):
            check_proof(copy)


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("DEATH", "B[ba]", "B[aa]", "room for two eyes"),
        ("DEATH", "B[ba]", "B[ba]XS[]", "A6 may still be standing"),
        ("DEATH", "PL[B]", "PL[B]XE[aa]", "room for two eyes"),
        ("DEATH", "XA[ea]", "XD[ea]XA", "room for two eyes"),
        ("DEATH", "PL[B]", "PL[B]SQ[ea]", "E7 is in the zone, but out of play"),
        ("DEATH", "PL[B]", "PL[B]XB[aa]", "no ko at A7"),
        ("DEATH", "PL[B]", "PL[W]", "moves twice"),
        ("DEATH", "XW[B]", "XW[W]", "pass is missing"),
        ("NOT_CAPTURED", "XT[any]", "XT[1]", "cannot count on ko threats"),
        ("NOT_CAPTURED", "XT[any]", "XT[life]", "only the attacker"),
        ("NOT_CAPTURED", "XT[any]", "XS[]", "outside the zone"),
        ("NOT_ALIVE", "XT[life]", "XT[6]", "pass is missing"),
        ("NOT_ALIVE", "PL[B]XT[life]", "PL[B]", "need for ko threats is life"),
        ("NOT_ALIVE", "PL[B]", "PL[B]XE[fa]", "a target is alive"),
        ("WHITE_WINS_KO", "XT[0]", "XT[-1]", "attack at B7 is missing"),
        ("WHITE_WINS_KO", "XK[ba]", "", "attack at B7 is missing"),
        ("WHITE_WINS_KO", "XK[ba]", "XK[ba]XC[]", "attack at B7 is missing"),
        ("WHITE_WINS_KO", "XK[ba]", "XK[bc]", "nothing shows that a ko bars B5"),
        ("WHITE_WINS_KO", "PL[W]", "PL[W]XK[ca]XC[]", "waits on its own turn"),
        ("BLACK_WINS_KO", "XT[1]", "XT[0]", "may retake a ko"),
        ("BLACK_WINS_KO", "XT[1]", "XT[life]XK[ca]", "nothing shows that a ko bars C7"),
        ("FUTILE_KO", "XT[life]", "XT[9]", "defence at C7 is missing"),
        ("RETAKE", "XT[-5]", "XT[-4]", "is -4, where the node before allows -5"),
        ("RETAKE", "XT[-6]", "XT[any]", "allows any"),
        ("RETAKE", "XB[ba]", "", "nothing shows that a ko bars B7"),
        ("BENT_FOUR", "XC[]", "", "is 0, where the node before allows none"),
        ("BENT_FOUR", "XT[0]", "XT[1]", "is 1, where the node before allows 0"),
        ("BENT_FOUR", "B[aa]XR", "B[]XR", "differs from that of node 'vital'"),
        ("BOTH_CAPTURED", "XS[da]", "XS[]", "D7 may still be standing"),
        ("BOTH_CAPTURED", "PL[B]", "PL[B]XE[aa]", "A7 has escaped"),
    ],
)
def test_a_false_step_is_refused(name, old, new, fault):
    text = getattr(written, name)
    assert old in text
    with pytest.raises(BrokenProofError, match=fault):
        check(text.replace(old, new))


def test_a_barred_first_move_costs_a_threat():
    assert check(written.WHITE_WINS_KO.replace("PL[W]", "PL[W]XB[ca]")).defender_need == 1


def test_the_defenders_threats_do_not_outlast_its_pass():
    text = game(written.THREE, "XW[W]PL[W]XE[ab]XT[1];W[]XT[1]")
    with pytest.raises(BrokenProofError, match="is 1, where the node before allows 0"):
        check(text)


def test_the_attacker_may_not_wait_unless_it_sees_the_whole_room():
    with pytest.raises(BrokenProofError, match="can reach A7, outside the zone"):
        check(game(written.THREE, "XW[B]PL[W]XT[life]XC[]SQ[ab:db]"))


def test_a_waiting_string_needs_a_liberty_in_the_zone():
    with pytest.raises(BrokenProofError, match="outside the zone may capture A6"):
        check(game(written.THREE, "XW[W]PL[B]XC[]SQ[ab:db]"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (written.DEATH * 2, "same winner"),
        (written.NOT_CAPTURED + written.DEATH, "games differ"),
        (written.DEATH.replace("XA[ea]", "XA"), "E7 is next to the play"),
        (written.DEATH.replace("XW[B]", ""), r"needs XW\[B\]"),
        (written.DEATH.replace("XW[B]", "XW[B]XT[many]"), "XT takes a number"),
        (written.DEATH.replace("B[ba]", "B[zz]"), "not on the board"),
        (written.DEATH[:-1], "cut short"),
    ],
    ids=range(7),
)
def test_a_malformed_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(GotermError, match=f"^not a proof: .*{cause}"):
        check(text)
