"""Finding the group that a position is about, in a book's diagram or in a game."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, all_vertices
from goterm.engine.solver.frames.masks import Mask, chances_of_meeting, far_from, stones_of
from goterm.engine.solver.result import Points

Ownership = NDArray[np.float64]

OPEN_DISTANCE = 3  # the open board is at least so far from every stone
OPEN_SHARE = 0.2  # and in a diagram, it is at least so much of the board
ENCLOSED = 0.12  # a string is shut in if a random walk from it gets out less often than this
PLAINLY_ALIVE = 0.6  # the network's ownership
LEAST_LIBERTIES = 2


def is_a_diagram(position: Position) -> bool:
    """Whether its stones stand together on an otherwise empty board."""
    return bool(_open_board(position).mean() >= OPEN_SHARE)


def find_group(position: Position, ownership: Ownership | None, region: Points) -> Points:
    """`ownership` is None for a diagram. The group has a stone in `region`, if there is one.

    Raises GotermError.
    """
    if not all(position.stones(colour) for colour in Colour):
        raise GotermError("there is no problem to solve: the board needs stones of both colours")
    if ownership is None and not region:
        return _group_of_diagram(position)
    if ownership is None:
        outside = (point for point in all_vertices(position.size) if point not in region)
        rest = position.with_stones(dict.fromkeys(outside))
        return frozenset().union(*map(position.string, find_group(rest, None, frozenset())))
    stones = [stone for colour in Colour for stone in position.stones(colour)]
    doubtful = [s for s in stones if position.owner(s).sign * ownership[s] < PLAINLY_ALIVE]
    groups = linked_groups(position, frozenset(doubtful)) or linked_groups(
        position, frozenset(stones)
    )
    groups = [group for group in groups if not region or group & region]
    if not groups:
        raise GotermError("there is no unsettled group in that region: name one of its stones")
    return max(groups, key=lambda group: _interest(position, ownership, group))


def plainly_alive(position: Position, ownership: Ownership, group: Points) -> dict[Vertex, bool]:
    """For each stone, whether a frame round `group` may take it to live. The group's own friends
    may not, since they look alive only if it does."""
    defender = position.owner(min(group))
    linked = linked_groups(position, frozenset(position.stones(defender)))
    friends = frozenset().union(*(each for each in linked if each & group))
    living: dict[Vertex, bool] = {}
    for string in position.strings():
        sign = position.owner(min(string)).sign
        mean = sum(sign * ownership[stone] for stone in string) / len(string)
        looks_alive = mean >= PLAINLY_ALIVE and len(position.liberties(string)) >= LEAST_LIBERTIES
        living |= dict.fromkeys(string, bool(looks_alive) and not string & friends)
    return living


def linked_groups(position: Position, stones: Points) -> list[Points]:
    """The strings of `stones`, joined where those of one colour share a liberty."""
    groups: list[tuple[Points, Points]] = []
    for joined in (string for string in position.strings() if string & stones):
        liberties = position.liberties(joined)
        for other in list(groups):
            if other[1] & liberties and position[min(other[0])] is position[min(joined)]:
                groups.remove(other)
                joined, liberties = joined | other[0], liberties | other[1]
        groups.append((joined, liberties))
    return [joined for joined, _ in groups]


def _interest(position: Position, ownership: Ownership, group: Points) -> float:
    """A large group is of more interest, and one that is in doubt, and one near the last move."""
    doubt = 1.05 - abs(sum(float(ownership[stone]) for stone in group)) / len(group)
    last = position.last_move.vertex if position.last_move else None
    steps = min(abs(s.row - last.row) + abs(s.column - last.column) for s in group) if last else 0
    return len(group) * doubt / (4 + steps)


def _group_of_diagram(position: Position) -> Points:
    """The attacker is the side that faces the open board, and the group is all that it shuts in."""
    black, white = (stones_of(position, colour) for colour in (Colour.BLACK, Colour.WHITE))
    open_board = _open_board(position)
    facing_black = chances_of_meeting(black, white) - chances_of_meeting(white, black)
    defender = Colour.WHITE if facing_black[open_board].sum() > 0 else Colour.BLACK
    getting_out = chances_of_meeting(open_board, stones_of(position, defender.opponent))
    strings = [string for string in position.strings() if position[min(string)] is defender]
    openness = [max(getting_out[stone] for stone in string) for string in strings]
    limit = max(ENCLOSED, 1.5 * min(openness))
    shut_in = frozenset().union(*compress(strings, (chance <= limit for chance in openness)))
    linked = linked_groups(position, frozenset(position.stones(defender)))
    main = max(linked, key=lambda stones: len(stones & shut_in))
    # Stones that hang on to outside ones are those stones' affair, unless they are the main part.
    return (main & shut_in).union(*(stones for stones in linked if stones <= shut_in))


def _open_board(position: Position) -> Mask:
    return far_from(~stones_of(position, None), OPEN_DISTANCE)
