"""Real proofs, damaged in every way that we can think of."""

from pathlib import Path

import pytest
from sgfmill import sgf

from goterm.basics.errors import GotermError
from goterm.engine.solver.checker.check import check_proof
from tests.diagrams import ENDGAME, at
from tests.engine.solver.problems import STRAIGHT_FOUR, safety_proof, searched

# A version 1 file, as released: it has to verify for good.
STORED = b"""(;FF[4]SZ[4]XV[1]TR[ab]AW[ab:db][ba]PL[B]SQ[aa:db]
(;B[]SQ[aa:db])(;B[ca]SQ[aa:db])(;B[da]SQ[aa:db]))"""


def proof(position=STRAIGHT_FOUR, name="A7"):
    return safety_proof(position, name, searched(position, name).strategy())


def nodes(node):
    yield node
    for child in node:
        yield from nodes(child)


def damaged(data, damage):
    """A copy of the proof for each node at which `damage` does something."""
    for index in range(len(list(nodes(sgf.Sgf_game.from_bytes(data).get_root())))):
        game = sgf.Sgf_game.from_bytes(data)
        if damage(list(nodes(game.get_root()))[index]):
            yield game.serialise()


def cut_branch(node):
    if node.parent is not None:
        node.delete()
        return True
    return False


def end_early(node):
    children = list(node)
    for child in children:
        child.delete()
    return children


def shrink_zone(node):
    if not node.has_property("SQ"):
        return False
    zone = node.get("SQ")
    node.set("SQ", zone - {max(zone)})
    return True


def pass_instead(node):
    colour, move = node.get_move()
    if colour == "w" and move:
        node.set_move(colour, None)
        return True
    return False


@pytest.mark.parametrize("question", [(STRAIGHT_FOUR, "A7"), (ENDGAME, "E2")], ids=["four", "E2"])
@pytest.mark.parametrize("damage", [cut_branch, end_early, shrink_zone, pass_instead])
def test_damage_anywhere_is_found_and_placed(question, damage):
    data = proof(*question)
    assert check_proof(data).target == question[1]
    copies = list(damaged(data, damage))
    assert len(copies) >= 3
    for copy in copies:
        with pytest.raises(GotermError, match=r"^broken proof: (at the root|after \w)"):
            check_proof(copy)


def test_a_missing_attack_is_named():
    game = sgf.Sgf_game.from_bytes(proof())
    next(child for child in game.get_root() if child.get_move()[1] == at("B8")).delete()
    with pytest.raises(
        GotermError, match="at the root, the branch for the attack at B8 is missing"
    ):
        check_proof(game.serialise())


def test_a_proof_does_not_hold_on_a_board_that_differs_in_its_zone():
    game = sgf.Sgf_game.from_bytes(proof())
    root = game.get_root()
    root.set("AW", root.get("AW") - {at("E8")})
    with pytest.raises(GotermError, match="broken proof"):
        check_proof(game.serialise())


def test_a_node_may_not_rest_on_itself():
    circle = b"(;SZ[4]XV[1]TR[aa]AW[aa]SQ[aa]N[1];B[]SQ[aa];W[]SQ[aa]XR[1])"
    with pytest.raises(GotermError, match="broken proof"):
        check_proof(circle)


def test_a_proof_with_references_verifies():
    data = proof(ENDGAME, "B8")
    assert b"XR[" in data
    assert check_proof(data).target == "B8"


def test_the_first_format_verifies():
    assert check_proof(STORED).nodes == 4


def test_a_proof_that_the_first_release_wrote_verifies():
    checked = check_proof(Path(__file__).with_name("version_1.sgf").read_bytes())
    assert (checked.target, checked.result, checked.basis) == ("B8", "alive", "proved")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a proof"),
        (b"(;SZ[9];B[aa])", "no XV property"),
        (STORED.replace(b"XV[1]", b"XV[99]"), "version '99'"),
        (STORED.replace(b"TR[ab]", b""), "a triangle on one stone"),
    ],
)
def test_what_is_no_proof_is_refused_with_the_cause(data, cause):
    with pytest.raises(GotermError, match=cause):
        check_proof(data)
