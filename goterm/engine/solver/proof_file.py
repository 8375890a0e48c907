"""A proof as SGF, in the format of docs/safety.md."""

from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.vertex import Move, Vertex
from goterm.engine.solver.strategy import Strategy
from goterm.game.formats.sgf import to_sgf
from goterm.game.game import Game
from goterm.game.node import Node

VERSION = "1"


def proof_sgf(position: Position, vertex: Vertex, strategy: Strategy) -> str:
    """A part that serves several lines is written out once; the others refer to it."""
    defender, secure = strategy.parts.defender, strategy.parts.secure
    target = vertex if vertex in secure else min(secure & position.string(vertex))
    game = Game.from_position(position.with_turn(defender.opponent), Terms())
    game.root.set_text("XV", VERSION)
    game.root.set_points("TR", [target])
    game.root.set_text(
        "C",
        f"A proof that {target} is safe. Squares mark each node's zone. An attack with no variation"
        " of its own is answered like the pass. `goterm verify` checks this file.",
    )
    written: dict[int, Node] = {}
    references: set[int] = set()
    pending = [(game.root, strategy)]
    while pending:
        node, part = pending.pop()
        node.properties["SQ"] = _runs(part.zone, position.size)
        branches = part.branches()
        if not branches:
            node.set_text("C", node.comment or f"{target} is pass-alive.")
        elif part.index in written:
            references.add(part.index)
            node.set_text("XR", str(part.index))
            node.set_text("C", f"The zone is that of node {part.index}, and so is the proof.")
        else:
            written[part.index] = node
            moves = [(node.add_child(Move(part.mover, move)), b) for move, b in branches.items()]
            pending += reversed(moves)
    for index in references:
        written[index].set_text("N", str(index))
    return to_sgf(game)


def _runs(zone: frozenset[Vertex], size: int) -> list[str]:
    """SGF's compressed list of points: each run along a row is one value."""
    values = []
    for row, start in sorted(zone):
        if (row, start - 1) not in zone:
            end = start
            while (row, end + 1) in zone:
                end += 1
            ends = (chr(97 + column) + chr(96 + size - row) for column in sorted({start, end}))
            values.append(":".join(ends))
    return values
