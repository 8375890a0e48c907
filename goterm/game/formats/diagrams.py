"""Positions drawn as text: in the style of GNU Go's `showboard`, or of Sensei's Library."""

import re
from collections.abc import Sequence

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import COLUMNS, MAX_SIZE, Move, Vertex
from goterm.game.formats.charsets import Warn
from goterm.game.formats.header import DEFAULT_SIZE
from goterm.game.game import Game

LONGEST_DIAGRAM = 100_000  # characters, with any text round it

_BLACK, _WHITE, _EMPTY = "Xx#●", "Oo0○", ".+,*·"
_ROW = re.compile(
    r"\s*+(?P<number>\d\d?(?=[ |(]))?[ |(]*+"
    rf"(?P<points>(?:[{_BLACK}{_WHITE}{_EMPTY}][ ()]*+){{2,}}?)"
    r"\|?\s*+(?:(?P=number)\b.*|(?:WHITE|BLACK).*|(?(number)\d*))"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # in a drawing captured from a terminal
_WHITE_TO_PLAY = re.compile(r"white\s+to\s+(play|move)", re.IGNORECASE)

_SENSEI_TITLE = re.compile(r"(?P<colour>[BW]?)c?(?P<size>\d{0,3})(?:m\d+)?(?:\s+(?P<title>.*))?")
_SENSEI_ROW = re.compile(r"[|+-]?[.,XOBW#@YQZPCSM*?_0-9a-z]+[|+-]?")
_SENSEI_STONES = dict.fromkeys("XB#YZ", Colour.BLACK) | dict.fromkeys("OW@QP", Colour.WHITE)
_SENSEI_MARKS = {"CR": "BWC", "SQ": "#@S", "TR": "YQ", "MA": "ZPM"}


def read_diagram(text: str, warn: Warn) -> Game | None:
    """The position drawn in `text`, or None if there is no drawing. Raises GotermError."""
    text = _COLOUR_CODE.sub("", text[:LONGEST_DIAGRAM])
    lines = text.replace("\t", " ").replace("\xa0", " ").splitlines()
    lines = [line for line in lines if line.strip()]
    if sensei := [line.strip()[2:] for line in lines if line.lstrip().startswith("$$")]:
        return _read_sensei(sensei, warn)
    rows = [row for line in lines if (row := _ROW.fullmatch(line))]
    if len(rows) < 2:
        return None
    rows = [row for row in rows if row["number"]] or rows
    grid = [re.sub("[ ()]", "", row["points"]) for row in rows]
    _check_even(grid)
    if len(grid) != len(grid[0]):
        raise GotermError(f"the diagram has {len(grid)} rows of {len(grid[0])} points: not square")
    if rows[0]["number"] and [int(row["number"]) for row in rows] != [*range(len(rows), 0, -1)]:
        raise GotermError(f"the diagram's rows are not numbered from {len(rows)} down to 1")
    colours = dict.fromkeys(_BLACK, Colour.BLACK) | dict.fromkeys(_WHITE, Colour.WHITE)
    turn = Colour.WHITE if _WHITE_TO_PLAY.search(text) else Colour.BLACK
    return _set_up(_place(grid, len(grid) - 1, 0), len(grid), colours, turn)


def _read_sensei(lines: list[str], warn: Warn) -> Game:
    is_titled = not (lines[0][:1] in ("", " ") and _is_drawing("".join(lines[0].split())))
    title = _SENSEI_TITLE.fullmatch(lines[0]) if is_titled else None
    drawn = [row for line in lines[bool(title) :] if _is_drawing(row := "".join(line.split()))]
    rows = [row for row in drawn if not _is_edge(row)]
    if not rows:
        raise GotermError("the diagram has no rows")
    grid = [row.strip("|+-") for row in rows]
    _check_even(grid)
    height, width = len(grid), len(grid[0])
    top, bottom = _is_edge(drawn[0]), _is_edge(drawn[-1])
    left, right = rows[0][0] in "|+-", rows[0][-1] in "|+-"
    spans = {span for span, whole in ((height, top and bottom), (width, left and right)) if whole}
    if title and title["size"]:
        spans.add(int(title["size"]))
    size = Position.empty(max(spans, default=max(DEFAULT_SIZE, height, width))).size
    if len(spans) > 1 or max(height, width) > size:
        raise GotermError(
            f"the diagram's {height} rows of {width} points do not fit a square board"
        )
    if not spans:
        warn(f"the diagram shows part of a board, which was taken to be {size}x{size}")
    first_row = size - 1 - _offset(size - height, top, bottom)
    symbols = _place(grid, first_row, _offset(size - width, left, right))
    turn = Colour.WHITE if title and title["colour"] == "W" else Colour.BLACK
    game = _set_up(symbols, size, _SENSEI_STONES, turn)
    game.root.set_text("C", title["title"] or "" if title else "")
    _annotate(game, symbols, turn)
    return game


def _is_edge(row: str) -> bool:
    return bool(re.fullmatch(r"[|+-]{2,}", row))


def _is_drawing(row: str) -> bool:
    return _is_edge(row) or bool(_SENSEI_ROW.fullmatch(row) and not COLUMNS.startswith(row.upper()))


def _offset(spare: int, at_start: bool, at_end: bool) -> int:
    return 0 if at_start else spare if at_end else spare // 2


def _check_even(grid: Sequence[str]) -> None:
    if max(len(grid), len(grid[0])) > MAX_SIZE:
        raise GotermError(f"the diagram is {len(grid[0])} by {len(grid)}, over {MAX_SIZE}")
    for number, row in enumerate(grid, start=1):
        if len(row) != len(grid[0]):
            raise GotermError(
                f"row {number} of the diagram has {len(row)} points, and the first {len(grid[0])}"
            )


def _place(grid: Sequence[str], top: int, left: int) -> dict[Vertex, str]:
    return {
        Vertex(top - down, left + across): symbol
        for down, row in enumerate(grid)
        for across, symbol in enumerate(row)
    }


def _set_up(
    symbols: dict[Vertex, str], size: int, colours: dict[str, Colour], turn: Colour
) -> Game:
    stones = {point: colours.get(symbol) for point, symbol in symbols.items()}
    return Game.from_position(Position.empty(size).with_stones(stones).with_turn(turn))


def _annotate(game: Game, symbols: dict[Vertex, str], first: Colour) -> None:
    """Add Sensei's marks and letters, and its numbered moves, where 0 stands for 10."""
    for name, marked in _SENSEI_MARKS.items():
        game.root.set_points(name, [point for point in symbols if symbols[point] in marked])
    game.root.set_labels({point: symbol for point, symbol in symbols.items() if symbol.islower()})
    node = game.root
    numbered = ((int(symbol) or 10, point) for point, symbol in symbols.items() if symbol.isdigit())
    for number, point in sorted(numbered):
        node = node.add_child(Move(first if number % 2 else first.opponent, point))
