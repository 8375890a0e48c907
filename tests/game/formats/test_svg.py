from xml.etree import ElementTree

from goterm.basics.colour import Colour
from goterm.game.formats.svg import board_svg
from tests.diagrams import ENDGAME, at, diagram


def shapes(svg, kind):
    return [shape for shape in ElementTree.fromstring(svg) if shape.get("class") == kind]


def test_every_stone_is_drawn():
    svg = board_svg(ENDGAME)
    assert len(shapes(svg, "black")) == len(ENDGAME.stones(Colour.BLACK))
    assert len(shapes(svg, "white")) == len(ENDGAME.stones(Colour.WHITE))


def test_a_dead_stone_is_shaded_and_a_living_one_is_not():
    svg = board_svg(diagram("X .\n. O"), ownership=[[0, 1], [1, 0]])
    (shade,), (stone,) = shapes(svg, "shade"), shapes(svg, "white")
    assert float(shade.get("x")) < float(stone.get("cx"))
    assert float(shade.get("y")) + float(shade.get("height")) / 2 == float(stone.get("cy"))


def test_text_stays_text():
    svg = board_svg(ENDGAME, labels={at("A1"): "<&>"}, caption="</svg>\x00")
    texts = [element.text for element in ElementTree.fromstring(svg)]
    assert "<&>" in texts
    assert texts[-1].startswith("</svg>")
