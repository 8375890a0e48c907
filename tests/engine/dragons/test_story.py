"""What the inspector says has to be true of the board, and agree with the status that it gives."""

import random
import re

import pytest

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move, Vertex
from goterm.engine.dragons.owl.result import OwlReading
from goterm.engine.dragons.proofs import Proofs
from goterm.engine.dragons.report import FIRST_LOOK, LONG_LOOK, Life, Space, Status
from goterm.engine.dragons.status import Finding
from goterm.engine.dragons.story import Story
from goterm.engine.dragons.survey import Survey
from goterm.engine.network.network import Network
from goterm.engine.solver.result import Basis
from goterm.engine.tactics.outcome import Outcome, Reading
from goterm.game.files import samples_folder
from goterm.game.formats.sgf import load_game
from tests.diagrams import at, diagram, vertices
from tests.engine.dragons.problems import STRAIGHT_THREE, inspector, judge

EFFORT = 0.1
POINT = r"\b[A-T]\d+\b"

L_GROUP = diagram(
    """
    . . . . . . . . . . . . .
    . . . X O . . . . . . . .
    . X X X O . . . . . . . .
    . O O O O . . . . . . . .
    """,
    size=13,
)


def words(found):
    return " ".join([found.summary + ".", *found.sentences])


def named(pattern, found, position):
    """The points in each part of the story that matches."""
    parts = re.findall(pattern, words(found))
    return [Vertex.parse(name, position.size) for name in re.findall(POINT, " ".join(parts))]


def walls(position, points):
    return {near for point in points for near in point.neighbours(position.size)} - points


def check_eyes(position, found):
    dragon, eyes = (
        found.dragon,
        named(
            rf"(?:an eye|(?<!false )(?<!half )eyes) at (?:{POINT}(?:, | and )?)+", found, position
        ),
    )
    for point in eyes:
        (eye,) = (each for each in found.eyes if point in each.points)
        assert walls(position, eye.points) <= dragon.stones
    if "has two eyes" in found.summary:
        assert found.status is Status.ALIVE
        assert len(eyes) >= 2
    if found.status is not Status.ALIVE and not found.spared:
        assert len(eyes) < 2
        assert found.eye_count != "2+"
    if "it can make two eyes" in found.summary:
        assert found.eye_count != "0" or found.basis != "read"
    if found.status is Status.DEAD:
        assert not re.search("room|it can (make|run|connect|capture)", words(found))


def check_stones(position, found):
    dragon = found.dragon
    assert ("in atari" in words(found)) <= (len(dragon.liberties) == 1)
    assert ("proved safe" in words(found)) == found.proved
    for stone in named(
        r"captured? \w+'s [^.]+|stands inside [^.]+|It keeps [^.]+", found, position
    ):
        assert position[stone] is dragon.colour.opponent or stone == found.threat
    for stone in named(r"connected to [^.]+|a base with [^.]+", found, position):
        assert position[stone] is dragon.colour
        assert stone not in dragon.stones
    assert (" in part (" in found.summary) == bool(found.spared)
    assert found.spared <= dragon.stones - dragon.strings[0]
    if found.status is Status.SEKI:
        open_points = {p for p in position.string(min(dragon.liberties)) if not position[p]}
        assert len(open_points) < 10
    for move in found.line:
        position = position.play(move, retake_ko=True)


def check_claims(judges, position, found, effort):
    def status_after(colour, vertex):
        after, heart = position.play(Move(colour, vertex), retake_ko=True), found.dragon.heart
        if not after[heart]:
            return Status.DEAD
        return judges.judge(after, judges.dragon_at(after, heart), Control(), effort).status.plain

    owner = found.dragon.colour
    for point in named(rf"{owner.opponent} kills with {POINT}", found, position):
        assert (point, status_after(owner.opponent, point)) == (found.attack, Status.DEAD)
    for point in named(rf"{owner} lives with {POINT}", found, position):
        assert (point, status_after(owner, point)) == (found.defence, Status.ALIVE)


def check_position(judges, position, effort):
    judged = list(judges.judgements(position, Control(), effort))
    for found in judged:
        assert found.summary.startswith(found.label), found.summary
        check_eyes(position, found)
        check_stones(position, found)
        check_claims(judges, position, found, effort)
    black, white = (
        {
            point
            for f in judged
            if f.dragon.colour is colour
            for eye in f.eyes
            for point in eye.points
        }
        for colour in Colour
    )
    # One side's space may hold the other's stones, with a small space of their own.
    assert all(len(position.string(point)) <= 7 for point in black & white if not position[point])
    return judged


@pytest.mark.parametrize(
    ("name", "seed"),
    [*(("against-gnugo", seed) for seed in range(5)), ("self-play", 0), ("self-play", 1)],
)
def test_every_story_of_a_real_game_is_true(name, seed):
    game = load_game(samples_folder() / f"{name}.sgf")
    game.to_end()
    game.go_to_move(random.Random(seed).randrange(game.move_number // 5, game.move_number))
    assert len(check_position(inspector(), game.position, EFFORT)) > 1


def test_the_l_group_has_eye_space_and_no_eyes():
    found = judge(L_GROUP, "B11")
    assert found.summary == "dead: it can neither make two eyes nor get out"
    assert [eye.kind for eye in found.eyes] == [Space.EYE_SPACE]
    assert "eyes" not in " ".join(found.sentences)


def test_a_bare_wall_has_neither_eyes_nor_false_eyes():
    found = judge(L_GROUP, "E11")
    assert found.status is Status.ALIVE
    assert not re.search("(has|make) two eyes|false eye", words(found))


def test_two_colours_do_not_share_a_corner():
    stones = {at("D16"): Colour.WHITE, at("C17"): Colour.BLACK, at("Q4"): Colour.BLACK}
    position = Position.empty(19).with_stones(stones)
    white, black = judge(position, "D16"), judge(position, "C17")
    assert "two eyes at" not in words(white) + words(black)
    assert not any(one.points & other.points for one in white.eyes for other in black.eyes)


def test_a_first_look_names_no_move():
    judges = inspector()
    dragon = judges.dragon_at(STRAIGHT_THREE, at("A8"))
    found = judges.judge(STRAIGHT_THREE, dragon, Control(), FIRST_LOOK)
    assert (found.summary, found.attack) == ("critical, at a first look", None)


def test_a_story_tells_of_the_eyes_that_the_saving_move_makes():
    assert judge(STRAIGHT_THREE, "A8").sentences[0] == "After B9, it has two eyes."


@pytest.mark.parametrize(
    ("claim", "summary"),
    [("A7", "weak: Black can attack at A7"), ("E9", "alive: it can make two eyes")],
)
def test_a_kill_that_is_not_borne_out_is_no_kill(monkeypatch, claim, summary):
    """The reader is made to claim that a move outside, or an illegal one, kills a straight four."""
    position = diagram(
        """
        . . . . O X . . .
        O O O O O X . . .
        . X X X X X . . .
        """,
        size=9,
    )
    judges = inspector()
    read = judges.reader.read

    def boast(asked, *arguments):
        if (asked.points, asked.to_play) == (position.points, Colour.BLACK):
            return OwlReading(Reading(Outcome.WIN, at(claim)), None)
        return read(asked, *arguments)

    monkeypatch.setattr(judges.reader, "read", boast)
    monkeypatch.setattr(Proofs, "is_safe", lambda *_: False)
    found = judges.judge(position, judges.dragon_at(position, at("A8")), Control(), 0.5)
    assert (found.status, found.attack) == (Status.ALIVE, None)
    assert found.summary == summary


def test_the_solver_has_the_last_word_at_a_long_look():
    judges = inspector()
    found = judges.judge(L_GROUP, judges.dragon_at(L_GROUP, at("B11")), Control(), LONG_LOOK)
    assert (found.status, found.basis) == (Status.DEAD, Basis.SOLVED)


def test_a_story_names_the_part_that_is_at_risk():
    position = diagram(
        """
        . . . . . . . . .
        . O O O . . . . .
        . . . . O O . . .
        """,
        size=9,
    )
    survey, move = Survey(Settings(), Network(Settings())), at("E8")
    works = OwlReading(Reading(Outcome.WIN, move), Life.EYES, (Move(Colour.WHITE, move),))
    found = Finding(Status.CRITICAL, works, works, spared=frozenset(vertices("E7 F7")))
    story = Story(position, survey, survey.dragon_at(position, at("B8")), found)
    assert story.summary().startswith("critical in part (the 3 stones at B8): White lives with E8")
    assert next(story.sentences(None)) == "The other part, the 2 stones at E7, can live without it."
