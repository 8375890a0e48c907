"""Changing a game record, with undo, and exporting its board."""

from pathlib import Path
from typing import Literal

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.vertex import Vertex
from goterm.commands.arguments import OutputFile, Text
from goterm.commands.navigation import MARK_NAMES, NodeSummary, where
from goterm.commands.registry import command
from goterm.game.files import write_atomically
from goterm.game.formats.figures import draw_figure
from goterm.game.formats.svg import board_svg
from goterm.session.session import Session

Mark = Literal["circle", "square", "triangle", "cross", "none"]
Field = Literal[
    "black", "white", "black_rank", "white_rank", "name", "event", "place", "date", "result"
]
_PROPERTIES = {
    "black": "PB",
    "white": "PW",
    "black_rank": "BR",
    "white_rank": "WR",
    "name": "GN",
    "event": "EV",
    "place": "PC",
    "date": "DT",
    "result": "RE",
}
_SYMBOLS = {"CR": "○", "SQ": "□", "TR": "△", "MA": "×", "SL": "■"}


@command(fails=("no liberties",))
def edit_place(session: Session, color: Colour, vertex: Vertex, *more: Vertex) -> None:
    """Put stones on the board without playing them. Nothing is captured."""
    stones = dict.fromkeys((vertex, *more), color)
    after = session.position.with_stones(stones)
    touched = {point for stone in stones for point in (stone, *stone.neighbours(after.size))}
    for point in sorted(touched):
        if after[point] and not after.liberties(after.string(point)):
            raise GotermError(f"no liberties: that would leave {point} without any")
    session.game.set_stones(stones)


@command()
def edit_remove(session: Session, vertex: Vertex, *more: Vertex) -> None:
    """Take stones off the board."""
    session.game.set_stones(dict.fromkeys((vertex, *more)))


@command()
def edit_turn(session: Session, color: Colour) -> None:
    """Set who is to play."""
    session.game.set_turn(color)


@command()
def edit_comment(session: Session, text: Text = "") -> None:
    r"""Replace this move's comment, or remove it. `\n` starts a new line."""
    session.game.set_comment(text.replace("\\n", "\n"))


@command()
def edit_mark(session: Session, vertex: Vertex, mark: Mark = "triangle") -> None:
    """Mark a point, or clear its mark with `none`."""
    names = {word: name for name, word in MARK_NAMES.items()}
    session.game.set_mark(vertex, names.get(mark))


@command()
def edit_label(session: Session, vertex: Vertex, text: Text = "") -> None:
    """Label a point, or remove its label."""
    session.game.set_label(vertex, text)


@command()
def edit_info(session: Session, field: Field, text: Text = "") -> None:
    """Set a fact about the game, such as a player's name, or remove it."""
    session.game.set_info(_PROPERTIES[field], text)


@command()
def edit_promote(session: Session) -> None:
    """Make this variation the main line. To add one, go back and play another move."""
    session.game.promote()


@command(fails=("cannot delete",))
def edit_delete(session: Session) -> NodeSummary:
    """Delete this move, and everything that follows it."""
    session.game.delete_node()
    return where(session)


@command(fails=("cannot undo",))
def edit_undo(session: Session) -> None:
    """Reverse the last change to the record, of whatever kind."""
    session.game.undo_edit()


@command(fails=("cannot redo",))
def edit_redo(session: Session) -> None:
    """Make the change again that `edit_undo` reversed."""
    session.game.redo_edit()


@command()
def export_svg(session: Session, file: OutputFile) -> Path:
    """Write the board as a picture, with its marks and labels."""
    node, position = session.game.node, session.position
    labels = {point: _SYMBOLS[name] for point, name in node.marks.items()} | node.labels
    caption = f"Move {node.move_number}, {position.to_play} to play"
    write_atomically(file, board_svg(position, labels=labels, caption=caption))
    return file


@command(reply=lambda result: f"\n{result}" if isinstance(result, str) else str(result))
def export_diagram(session: Session, file: OutputFile | None = None) -> str | Path:
    """Write the board as a text diagram, which `loadsgf` reads back: to a file, or as the reply."""
    diagram = f"{draw_figure(session.position)}\n{session.position.to_play} to play"
    if file is None:
        return diagram
    write_atomically(file, diagram + "\n")
    return file
