"""Games to and from SGF."""

from pathlib import Path

from sgfmill import sgf_grammar

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.version import VERSION
from goterm.basics.vertex import Move
from goterm.game.files import locate, read_bytes, write_atomically
from goterm.game.game import Game
from goterm.game.node import Node
from goterm.game.values import read_move


def load_game(path: str | Path, index: int = 0) -> Game:
    """Open a file, with the cursor at the start. Raises GotermError."""
    path = locate(path)
    data = read_bytes(path)
    try:
        game = parse_game(data, index)
    except GotermError as error:
        raise GotermError(f"cannot load file: {path}: {error}") from None
    game.path = path
    return game


def parse_game(data: bytes | str, index: int = 0) -> Game:
    """Read a record, or that game of a collection. Raises GotermError."""
    try:
        tree = sgf_grammar.parse_sgf_collection(data.encode() if isinstance(data, str) else data)[
            index
        ]
    except (ValueError, IndexError) as error:
        raise GotermError(str(error)) from None
    size = Position.empty(int(tree.sequence[0].get("SZ", [b"19"])[0])).size

    def build(parent: Node | None, raw: dict[str, list[bytes]]) -> Node:
        properties = {name: [v.decode(errors="replace") for v in raw[name]] for name in raw}
        moves = [
            Move(c, read_move(properties[c.letter][0], size)) for c in Colour if c.letter in raw
        ]
        node = Node(size, parent, moves[0] if moves else None)
        node.properties = properties | node.properties
        if parent:
            parent.children.append(node)
        return node

    root = build(None, tree.sequence[0])
    pending = [(root, tree.sequence[1:], tree.children)]
    while pending:
        node, sequence, children = pending.pop()
        for raw in sequence:
            node = build(node, raw)
        pending.extend((node, child.sequence, child.children) for child in reversed(children))
    return Game(root)


def to_sgf(game: Game) -> str:
    """The whole tree as FF[4], to be stored as UTF-8."""
    header = {"FF": ["4"], "GM": ["1"], "CA": ["UTF-8"], "SZ": [str(game.size)]}
    root = {"AP": [f"goterm:{VERSION}"]} | game.root.properties | header

    def encoded(node: Node) -> dict[str, list[bytes]]:
        properties = root if node is game.root else node.properties
        return {name: [v.encode(errors="replace") for v in properties[name]] for name in properties}

    tree = sgf_grammar.make_coarse_game_tree(game.root, lambda node: node.children, encoded)
    return str(sgf_grammar.serialise_game_tree(tree).decode())


def save_game(game: Game, path: Path) -> None:
    """Write the game atomically, and note it as saved. Raises GotermError."""
    write_atomically(path, to_sgf(game))
    game.path, game.modified = path, False
