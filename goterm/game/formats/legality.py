"""Replaying a whole tree once, to find the moves that the rules forbid."""

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.rules import Rules
from goterm.game.formats.charsets import Warn
from goterm.game.node import Node
from goterm.game.replay import advance


def check_moves(root: Node, rules: Rules, warn: Warn) -> None:
    """Warn of each. Raises GotermError if the main line plays on the other side's stone."""
    start = advance(Position.empty(root.size), root)
    if not all(map(start.liberties, start.strings())):
        warn("some of the stones that are set up have no liberty")
    pending = [(root, start, True)]
    while pending:
        parent, before, is_main = pending.pop()
        for node in parent.children:
            after = advance(before, node)
            on_main_line = is_main and node is parent.children[0]
            if fault := _fault(node, before, after, rules, on_main_line):
                place = "" if on_main_line else "in a variation, "
                warn(f"{place}move {node.move_number}, {node.move}, {fault}; it stands as recorded")
            pending.append((node, after, on_main_line))


def _fault(node: Node, before: Position, after: Position, rules: Rules, is_main: bool) -> str:
    if not node.move or not node.move.vertex:
        return ""
    colour, vertex = node.move.colour, node.move.vertex
    if stone := before[vertex]:
        fault = f"is played on a {stone.name.lower()} stone"
        if is_main and stone is not colour:
            raise GotermError(f"move {node.move_number}, {node.move}, {fault}")
        return fault
    if vertex == before.ko and colour is before.to_play:
        return "retakes a ko at once"
    return "is suicide" if not after[vertex] and not rules.suicide else ""
