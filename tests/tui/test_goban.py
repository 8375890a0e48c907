import pytest

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Move, all_vertices
from goterm.tui.goban.drawing import Drawing
from goterm.tui.goban.geometry import LARGE, MEDIUM, SMALL, Geometry
from goterm.tui.goban.scene import Mark, Scene, Shade
from goterm.tui.style.look import Look
from tests.diagrams import at, diagram

LOOKS = [Look(), Look(colours="16"), Look(colours="none"), Look(ascii=True, colours="none")]
CORNER = diagram(
    """
    . X O .
    X O . O
    . X O .
    """
)


def drawn(scene, look, pitch=SMALL):
    geometry = Geometry(scene.position.size, pitch)
    return [Drawing(geometry, look).line(y, scene.rows()) for y in range(geometry.height)]


def test_ascii_shows_the_last_move_the_ko_and_the_cursor():
    scene = Scene.of(CORNER.play(Move(Colour.BLACK, at("C3"))))
    scene.cursor = at("A1")
    assert [line.text.rstrip() for line in drawn(scene, Look(ascii=True))] == [
        "   A B C D",
        " 4 . X O . 4",
        " 3 X k(X)O 3",
        " 2 . X O . 2",
        " 1[.]. . . 1",
        "   A B C D",
    ]


@pytest.mark.parametrize("pitch", [SMALL, MEDIUM, LARGE])
@pytest.mark.parametrize("look", LOOKS)
def test_no_look_loses_information(look, pitch):
    empty, black, white = at("A1"), at("B4"), at("C4")
    scenes = [Scene(CORNER), *(Scene(CORNER, cursor=point) for point in (empty, black))]
    scenes += [Scene(CORNER, ownership={empty: share}) for share in (-1, -0.3, 0.3, 1)]
    scenes += [Scene(CORNER, shades={point: Shade.ZONE}) for point in (empty, black)]
    scenes += [Scene(CORNER, marks={empty: mark}) for mark in set(Mark) - {Mark.LAST, Mark.DEAD}]
    scenes += [Scene(CORNER, marks={white: mark}) for mark in Mark]
    for colour in (None, *Colour):
        scenes.append(Scene(CORNER.with_stones({empty: colour}), labels={empty: "12"}))
    pictures = {tuple(tuple(line) for line in drawn(scene, look, pitch)) for scene in scenes}
    assert len(pictures) == len(scenes)


@pytest.mark.parametrize("pitch", [SMALL, MEDIUM, LARGE])
@pytest.mark.parametrize("size", [2, 9, 25])
def test_a_click_finds_the_point_that_is_drawn_there(size, pitch):
    geometry = Geometry(size, pitch)
    for vertex in all_vertices(size):
        assert geometry.vertex_at(geometry.x(vertex.column), geometry.y(vertex.row)) == vertex
    assert geometry.vertex_at(0, 0) is None


def test_wide_labels_do_not_bend_the_board():
    scene = Scene(Position.empty(3), labels={at("C1"): "黒白黒白", at("A1"): "long"})
    for line in drawn(scene, Look()):
        assert sum(segment.cell_length for segment in line) == Geometry(3, SMALL).width


def test_cells_grow_with_the_window():
    assert Geometry.fitting(19, 44, 21, LARGE).pitch == SMALL
    assert Geometry.fitting(9, 44, 21, LARGE).pitch == MEDIUM
    assert Geometry.fitting(9, 100, 47, LARGE).pitch == LARGE
    assert Geometry.fitting(9, 100, 47, SMALL).pitch == SMALL
