"""Conditions on which a running search pauses."""

from dataclasses import dataclass
from enum import StrEnum

from goterm.basics.errors import GotermError
from goterm.basics.search import Line, Search
from goterm.basics.vertex import Vertex


class BreakOn(StrEnum):
    MOVE = "move"
    DEPTH = "depth"
    VERDICT = "verdict"


@dataclass(frozen=True, slots=True)
class Breakpoint:
    kind: BreakOn
    value: Vertex | int | str | None  # None is the move "pass"

    @classmethod
    def parse(cls, kind: str, text: str, size: int) -> "Breakpoint":
        """Read `move D4`, `move pass`, `depth 5` or `verdict safe`. Raises GotermError."""
        text = " ".join(text.lower().split())
        match kind.lower():
            case BreakOn.MOVE:
                return cls(BreakOn.MOVE, None if text == "pass" else Vertex.parse(text, size))
            case BreakOn.DEPTH if text.isdecimal() and len(text) < 6:
                return cls(BreakOn.DEPTH, int(text))
            case BreakOn.DEPTH:
                raise GotermError(f"invalid depth: {text!r} is not a number of moves")
            case BreakOn.VERDICT if text:
                return cls(BreakOn.VERDICT, text)
            case BreakOn.VERDICT:
                raise GotermError("missing verdict: give one that the tree shows, such as safe")
        raise GotermError(f"invalid breakpoint: {kind!r} is not move, depth or verdict")

    def is_hit(self, search: Search, line: Line) -> bool:
        """Whether it holds at the node that the search has just looked at."""
        if self.kind is BreakOn.MOVE:
            return bool(line) and line[-1].vertex == self.value
        if self.kind is BreakOn.DEPTH:
            return len(line) >= int(str(self.value))
        node = search.node(line)
        return node is not None and node.verdict.lower() == self.value

    def __str__(self) -> str:
        return f"{self.kind} {'pass' if self.value is None else self.value}"
