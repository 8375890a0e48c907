"""Sends the terminal only the cells that changed, which is what keeps a slow link quick.

Textual repaints from the left edge of a widget, and restates the whole style for each run.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.color import Color, ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

Pen = tuple[str, str, str]  # the SGR codes of the effects, the foreground and the background
Cell = tuple[str, Pen]  # the right half of a wide character is ""

PLAIN: Pen = ("", "39", "49")
EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
NUMBERS = {Color.from_ansi(number).get_truecolor(): number for number in range(16, 256)}
CHEAPER_THAN_A_JUMP = 4  # unchanged cells


class Painter:
    """Remembers what the terminal shows."""

    def __init__(self) -> None:
        self._lines: dict[int, dict[int, Cell]] = {}

    def forget(self) -> None:
        """The terminal's contents are unknown, as after a resize."""
        self._lines.clear()

    def paint(self, strips: Iterable[tuple[int, int, Strip]], system: ColorSystem) -> str:
        """The escape sequences that put each strip at its x and y."""
        output, pen, place = [], PLAIN, (-1, -1)
        for left, y, strip in strips:
            shown = self._lines.setdefault(y, {})
            for x, cell in enumerate(_cells(strip, system), start=left):
                if shown.get(x) == cell:
                    continue
                shown[x] = glyph, _ = cell
                if not glyph:
                    continue
                if place != (x, y):
                    output.append(_travel(place, x, y, shown, pen))
                wanted = _pen_for(cell, pen)
                output.append(_change(pen, wanted) + glyph)
                pen, place = wanted, (x + cell_len(glyph), y)
        return "".join(output) + ("\x1b[0m" if pen != PLAIN else "")


class Difference(CompositorUpdate):
    """One of Textual's updates, less what is on the screen already."""

    def __init__(self, painter: Painter, update: LayoutUpdate | ChopsUpdate) -> None:
        self._painter, self._update = painter, update

    def render_segments(self, console: Console) -> str:
        system = COLOR_SYSTEMS[console.color_system or "standard"]
        return self._painter.paint(self._strips(), system)

    def _strips(self) -> Iterator[tuple[int, int, Strip]]:
        update = self._update
        if isinstance(update, LayoutUpdate):
            for y, line in enumerate(update.strips, start=update.region.y):
                yield update.region.x, y, Strip.join(line)
            return
        for y, start, stop in update.spans:
            for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if strip is not None and x < stop and end > start:
                    yield x, y, strip


def _cells(segments: Iterable[Segment], system: ColorSystem) -> Iterator[Cell]:
    for text, style, _ in segments:
        pen = _pen(style, system) if style else PLAIN
        if text.isascii():
            blank = (" ", pen if pen[0] else ("", PLAIN[1], pen[2]))
            yield from (blank if glyph == " " else (glyph, pen) for glyph in text)
            continue
        for start, end, width in split_graphemes(text)[0]:
            yield from [(text[start:end], pen), ("", pen)][:width]


def _briefest(colour: Color, system: ColorSystem) -> Color:
    """A colour that is one of the 256 has a code of half the length."""
    if colour.triplet and colour.triplet in NUMBERS:
        colour = Color.from_ansi(NUMBERS[colour.triplet])
    return colour.downgrade(system)


@lru_cache(maxsize=1024)
def _pen(style: Style, system: ColorSystem) -> Pen:
    ink, paper = (
        ";".join(_briefest(colour, system).get_ansi_codes(foreground)) if colour else default
        for colour, foreground, default in ((style.color, True, "39"), (style.bgcolor, False, "49"))
    )
    return ";".join(code for name, code in EFFECTS.items() if getattr(style, name)), ink, paper


def _pen_for(cell: Cell, pen: Pen) -> Pen:
    """The pen nearest to `pen` that draws the cell. A plain blank shows only its background."""
    glyph, wanted = cell
    if glyph == " " and not wanted[0] and pen[0] in ("", EFFECTS["bold"]):
        return pen[0], pen[1], wanted[2]
    return wanted


def _change(old: Pen, new: Pen) -> str:
    codes = []
    if old[0] not in ("", new[0]):
        codes, old = ["0"], PLAIN
    codes += [code for was, code in zip(old, new, strict=True) if code != was]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _travel(place: tuple[int, int], x: int, y: int, shown: dict[int, Cell], pen: Pen) -> str:
    if place[1] != y or place[0] > x:
        return f"\x1b[{y + 1};{x + 1}H"
    if x - place[0] <= CHEAPER_THAN_A_JUMP:
        between = [shown.get(column, ("", PLAIN)) for column in range(place[0], x)]
        if all(cell[0] and cell[0].isascii() and _pen_for(cell, pen) == pen for cell in between):
            return "".join(glyph for glyph, _ in between)
    return f"\x1b[{x + 1}G"
