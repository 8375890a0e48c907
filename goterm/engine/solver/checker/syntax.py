"""SGF's syntax. Values stay as raw text, since a large proof repeats a few of them many times."""

import re
from typing import NamedTuple

_START = re.compile(rb"\(\s*;")
_VALUE = rb"\[[^\\\]]*+(?:\\.[^\\\]]*+)*+\]"
_TOKEN = re.compile(rb"\s*+(?:([;()])|([A-Za-z]++)\s*+((?:%b\s*+)++))" % _VALUE, re.DOTALL)


class SgfNode(NamedTuple):
    properties: dict[bytes, bytes]  # all the values of each, still in their brackets
    children: list["SgfNode"]


def parse_games(data: bytes) -> list[SgfNode]:
    """The root of each game. Raises ValueError if there is none, or one is malformed."""
    top, offset = SgfNode({}, []), 0
    while start := _START.search(data, offset):
        offset = _parse_game(data, start.start(), top)
    if not top.children:
        raise ValueError("no SGF data found")
    return top.children


def _parse_game(data: bytes, offset: int, node: SgfNode) -> int:
    """Hang the game that starts at `offset` from `node`, and return where it ends."""
    forks: list[SgfNode] = []
    previous = b""
    while token := _TOKEN.match(data, offset):
        mark, name, values = token.groups()
        if (previous == b"(" and mark != b";") or (previous == b")" and mark in (b";", None)):
            break
        offset, previous = token.end(), mark
        if name:
            node.properties[name] = node.properties.get(name, b"") + values.rstrip()
        elif mark == b";":
            node.children.append(SgfNode({}, []))
            node = node.children[-1]
        elif mark == b"(":
            forks.append(node)
        else:
            node = forks.pop()
            if not forks:
                return offset
    raise ValueError(f"its SGF is malformed or cut short at byte {offset}")
