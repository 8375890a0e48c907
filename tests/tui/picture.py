"""The app's screen as SVG. Blocks and lines are drawn as shapes, as terminals draw them."""

from collections import defaultdict
from html import escape
from itertools import groupby

from rich.cells import cell_len
from rich.terminal_theme import MONOKAI

WIDTH, HEIGHT = 8, 16  # of a cell
NO_BREAK = "\N{NO-BREAK SPACE}"
THIN = "─lr │ud ┌rd ┐ld └ru ┘lu ├udr ┤udl ┬lrd ┴lru ┼lrud ╭rd ╮ld ╰ru ╯lu"
THICK = "━LR ┃UD ╋LRUD"
ARMS = {entry[0]: entry[1:] for entry in f"{THIN} {THICK}".split()}
BLOCKS = {
    **{glyph: (0, 16 - 2 * n, 8, 2 * n) for n, glyph in enumerate("▁▂▃▄▅▆▇█", start=1)},
    **{"▀": (0, 0, 8, 8), "▌": (0, 0, 4, 16), "▐": (4, 0, 4, 16)},
}
CORNERS = {"▛": "▀▌", "▜": "▀▐", "▙": "▄▌", "▟": "▄▐"}


def lines_of(app):
    return app.screen._compositor.render_strips()


def text_of(app):
    """The screen's characters alone."""
    return "\n".join(strip.text for strip in lines_of(app))


def picture_of(app):
    papers, shapes, words = defaultdict(list), defaultdict(list), []
    for row, strip in enumerate(lines_of(app)):
        x, y = 0, row * HEIGHT
        cells = [(glyph, *_colours(style)) for text, style, _ in strip for glyph in text]
        for paper, run in groupby(cells, key=lambda cell: cell[2]):
            start = x
            for (ink, attributes), same in groupby(run, key=lambda cell: (cell[1], cell[3])):
                left, text = x, ""
                for glyph, *_ in same:
                    boxes = _boxes(glyph)
                    shapes[ink] += [(x + across, y + down, w, h) for across, down, w, h in boxes]
                    text += " " if boxes else glyph
                    x += WIDTH * cell_len(glyph)
                if word := text.strip():
                    left += WIDTH * text.index(word)
                    words.append(
                        f'<text x="{left}" y="{y + 12}" textLength="{WIDTH * cell_len(word)}" '
                        f'fill="{ink}"{attributes}>{escape(word).replace(" ", NO_BREAK)}</text>'
                    )
            papers[paper].append((start, y, x - start, HEIGHT))
    width, height = app.size.width * WIDTH, app.size.height * HEIGHT
    paths = [_path(*entry) for entry in (*papers.items(), *shapes.items()) if entry[1]]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13.3">',
            *paths,
            *words,
            "</svg>\n",
        ]
    )


def _colours(style):
    ink = style.color.get_truecolor(MONOKAI).hex if style and style.color else "#d9d9d9"
    paper = (
        style.bgcolor.get_truecolor(MONOKAI, False).hex if style and style.bgcolor else "#0c0c0c"
    )
    attributes = ' font-weight="bold"' if style and style.bold else ""
    attributes += ' text-decoration="underline"' if style and style.underline else ""
    return (paper, ink, attributes) if style and style.reverse else (ink, paper, attributes)


def _boxes(glyph):
    if glyph in BLOCKS or glyph in CORNERS:
        return [BLOCKS[half] for half in CORNERS.get(glyph, glyph)]
    arms = ARMS.get(glyph, "")
    thick = 2 if arms.isupper() else 1
    left, top, arms = 4 - thick / 2, 8 - thick / 2, arms.lower()
    boxes = []
    if "l" in arms or "r" in arms:
        start, end = 0 if "l" in arms else left, WIDTH if "r" in arms else left + thick
        boxes.append((start, top, end - start, thick))
    if "u" in arms or "d" in arms:
        start, end = 0 if "u" in arms else top, HEIGHT if "d" in arms else top + thick
        boxes.append((left, start, thick, end - start))
    return boxes


def _path(colour, boxes):
    joined = []
    for x, y, w, h in sorted(boxes, key=lambda box: (box[1], box[3], box[0])):
        if joined and joined[-1][1::2] == [y, h] and joined[-1][0] + joined[-1][2] == x:
            joined[-1][2] += w
        else:
            joined.append([x, y, w, h])
    outline = "".join(f"M{x:g} {y:g}h{w:g}v{h:g}h-{w:g}z" for x, y, w, h in joined)
    return f'<path fill="{colour}" shape-rendering="crispEdges" d="{outline}"/>'
