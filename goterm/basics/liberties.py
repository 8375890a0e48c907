"""Set-up stones can leave a string without a liberty, and no search's rules cover that."""

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex


def stone_without_liberty(position: Position) -> Vertex | None:
    strings = (string for string in position.strings() if not position.liberties(string))
    return next(map(min, strings), None)


def require_liberties(position: Position) -> None:
    """Raises GotermError, naming a string that has none."""
    if stone := stone_without_liberty(position):
        raise GotermError(f"illegal position: the string at {stone} has no liberty")
