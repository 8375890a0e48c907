"""The position at a node of a game tree."""

from collections.abc import Iterator
from dataclasses import replace

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.game.node import SETUP, Node

KEEP_EVERY = 16  # a position for every node would be most of a big tree's memory
_TURNS = {"B": Colour.BLACK, "W": Colour.WHITE}


def position_at(node: Node) -> Position:
    """Replay from the nearest kept position above `node`."""
    unplayed = []
    for ancestor in node.ancestry():
        if position := ancestor.kept_position:
            break
        unplayed.append(ancestor)
    position = position or Position.empty(node.size)
    for step in reversed(unplayed):
        position = advance(position, step)
    node.kept_position = position
    return position


def advance(position: Position, node: Node) -> Position:
    """The position at `node`, given the one before it.

    As SGF asks, a recorded move is played whatever the rules say, even onto a stone.
    """
    if not SETUP.keys().isdisjoint(node.properties):
        position = position.with_stones(node.setup)
    if move := node.move:
        if move.vertex and position[move.vertex]:
            position = replace(position.with_stones({move.vertex: None}), recent=position.recent)
        position = position.play(move, suicide=True, retake_ko=True)
    if "PL" in node.properties or not move:
        position = position.with_turn(_turn(node) or position.to_play)
    node.board_hash = hash(position.points)
    if node.depth % KEEP_EVERY == 0:
        node.kept_position = position
    return position


def forget_positions(node: Node) -> None:
    """Drop what was kept at and below a node that has changed."""
    for descendant in node.walk():
        descendant.kept_position = None


def recurrences(node: Node, position: Position) -> Iterator[Position]:
    """The positions from the root to `node` that have the same stones as `position`."""
    position_at(node)  # brings the hashes up to date
    wanted = hash(position.points)
    for ancestor in node.ancestry():
        if ancestor.board_hash == wanted and position_at(ancestor).points == position.points:
            yield position_at(ancestor)


def _turn(node: Node) -> Colour | None:
    """Who plays after a node without a move, as far as the record tells."""
    if stated := _TURNS.get(node.text("PL").strip().upper()[:1]):
        return stated
    if node.children and (move := node.children[0].move):
        return move.colour
    has_handicap = node.text("HA") not in ("", "0", "1") and "AB" in node.properties
    return Colour.WHITE if has_handicap and "AW" not in node.properties else None
