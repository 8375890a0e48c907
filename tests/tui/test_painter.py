import random

import pyte
import pytest
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from goterm.tui.terminal.painter import Painter

WIDTH, HEIGHT = 24, 4
STYLES = [
    "none",
    "bold",
    "red on #c99c57",
    "reverse blue",
    "underline #102030",
    "#af0000",
    "on green",
]


def random_line(rng):
    segments = [
        Segment(rng.choice(["a", "  ", "●─", "碁", "xyz "]), Style.parse(rng.choice(STYLES)))
        for _ in range(WIDTH)
    ]
    return Strip(segments).crop(0, WIDTH)


def shown(screen):
    """What a person sees: a plain blank has no foreground and no weight."""
    cells = (screen.buffer[y][x] for y in range(HEIGHT) for x in range(WIDTH))
    return [
        cell._replace(fg="", bold=False)
        if cell.data == " " and not (cell.reverse or cell.underscore)
        else cell
        for cell in cells
    ]


@pytest.mark.parametrize("seed", range(5))
def test_sending_the_differences_shows_what_repainting_would(seed):
    rng, painter, screen = random.Random(seed), Painter(), pyte.Screen(WIDTH, HEIGHT)
    console = Console(color_system="truecolor", force_terminal=True)
    lines = [random_line(rng) for _ in range(HEIGHT)]
    for _ in range(20):
        y, cut = rng.randrange(HEIGHT), rng.randrange(WIDTH)
        lines[y] = Strip.join([lines[y].crop(0, cut), random_line(rng).crop(cut, WIDTH)])
        strips = [(0, y, line) for y, line in enumerate(lines)]
        pyte.Stream(screen).feed(painter.paint(strips, ColorSystem.TRUECOLOR))
        repainted = pyte.Screen(WIDTH, HEIGHT)
        for _, y, line in strips:
            pyte.Stream(repainted).feed(f"\x1b[{y + 1}H{line.render(console)}")
        assert shown(screen) == shown(repainted)


def test_an_unchanged_line_is_not_sent_until_the_screen_is_forgotten():
    painter, strips = Painter(), [(2, 1, Strip([Segment("ko")]))]
    assert painter.paint(strips, ColorSystem.STANDARD) == "\x1b[2;3Hko"
    assert painter.paint(strips, ColorSystem.STANDARD) == ""
    painter.forget()
    assert painter.paint(strips, ColorSystem.STANDARD) == "\x1b[2;3Hko"
