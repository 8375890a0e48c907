"""Tactical questions about a position, and their searches for the debugger."""

from collections.abc import Callable, Sequence
from functools import partial

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Line, Marks, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import NO_POINT, PASS, to_point
from goterm.engine.tactics.deepening import Effort, Reader, deepen, new_reader, start_fight
from goterm.engine.tactics.fight import CAPTURE, CONNECTION, LADDER
from goterm.engine.tactics.node_log import NodeLog
from goterm.engine.tactics.outcome import Outcome, Reading
from goterm.engine.tactics.stepping import Passes, ReaderSearch, Wording

CAPTURE_EFFORT = Effort(nodes=10_000, patience=1700)
CONNECTION_EFFORT = Effort(nodes=30_000, patience=8000)
LADDER_EFFORT = Effort(20_000, 20_000, depth=0)  # its moves are all forced, and cost nothing
GLANCE = Effort(nodes=300, patience=100)

CAPTURE_VERDICTS = {Outcome.WIN: "gets away", Outcome.LOSS: "captured"}
CONNECTION_VERDICTS = {Outcome.WIN: "connected", Outcome.LOSS: "cut"}

TacticalSearch = ReaderSearch[Reading]


def attack(
    position: Position, stone: Vertex, move: Vertex | None = None, effort: Effort = CAPTURE_EFFORT
) -> TacticalSearch:
    """Can the string be captured, by `move` if one is given? Raises GotermError."""
    position = position.with_turn(position.owner(stone).opponent)
    return _capture_search(f"Attack on {stone}", position, stone, move, effort)


def defend(
    position: Position, stone: Vertex, move: Vertex | None = None, effort: Effort = CAPTURE_EFFORT
) -> TacticalSearch:
    """Can the string be saved, by `move` if one is given? Raises GotermError."""
    position = position.with_turn(position.owner(stone))
    return _capture_search(f"Defence of {stone}", position, stone, move, effort)


def ladder_attack(position: Position, stone: Vertex) -> TacticalSearch:
    """Can the string be captured by ataris alone? Raises GotermError."""
    position = position.with_turn(position.owner(stone).opponent)
    if len(position.liberties(position.string(stone))) != 2:
        raise GotermError("string must have exactly 2 liberties")
    return _capture_search(f"Ladder on {stone}", position, stone, None, LADDER_EFFORT, LADDER)


def connect(
    position: Position, first: Vertex, second: Vertex, effort: Effort = CONNECTION_EFFORT
) -> TacticalSearch:
    """Can the two strings be connected? Raises GotermError."""
    position = position.with_turn(_common_owner(position, first, second))
    return _connection_search(f"Connecting {first} and {second}", position, first, second, effort)


def disconnect(
    position: Position, first: Vertex, second: Vertex, effort: Effort = CONNECTION_EFFORT
) -> TacticalSearch:
    """Can the two strings be cut apart? Raises GotermError."""
    position = position.with_turn(_common_owner(position, first, second).opponent)
    return _connection_search(f"Cutting {first} from {second}", position, first, second, effort)


def tactical_search(kind: str, position: Position, vertices: Sequence[Vertex]) -> TacticalSearch:
    """The search of the command named `kind`. Raises GotermError."""
    match kind, vertices:
        case "attack", [stone]:
            return attack(position, stone)
        case "defend", [stone]:
            return defend(position, stone)
        case "ladder_attack", [stone]:
            return ladder_attack(position, stone)
        case "connect", [first, second]:
            return connect(position, first, second)
        case "disconnect", [first, second]:
            return disconnect(position, first, second)
    raise GotermError(f"no tactical search {kind!r} takes {len(vertices)} vertices")


def string_marks(position: Position, stones: Sequence[Vertex], line: Line) -> Marks:
    """The strings at `stones` and their liberties, as they stand after `line`."""
    after = position_after(position, line)
    standing = [stone for stone in stones if after[stone] is position[stone]]
    strings = frozenset[Vertex]().union(*map(after.string, standing))
    return Marks(zone=strings | after.liberties(strings))


def _common_owner(position: Position, first: Vertex, second: Vertex) -> Colour:
    if position.owner(first) is not position.owner(second):
        raise GotermError(f"vertices must have same color: {first} and {second} differ")
    return position.owner(first)


def _capture_search(
    title: str,
    position: Position,
    stone: Vertex,
    move: Vertex | None,
    effort: Effort,
    goal: int = CAPTURE,
) -> TacticalSearch:
    defender = position.owner(stone)
    defending = position.to_play is defender
    if move is not None:
        position.play(Move(position.to_play, move), retake_ko=True)

    def read(reader: Reader) -> Passes[Reading]:
        board = board_from(position)
        start_fight(reader, board, goal, to_point(stone), to_point(stone))
        if move is not None or not defending:
            return (yield from deepen(reader, board, effort, to_point(move) or NO_POINT))
        # It takes as much reading to say that no move is needed as to say that no attack works.
        for waiting in (GLANCE, effort):
            left_alone = yield from deepen(reader, board, waiting, PASS)
            if left_alone.outcome is not Outcome.WIN:
                return (yield from deepen(reader, board, effort))
        return left_alone

    marks = partial(string_marks, position, [stone])
    return ReaderSearch(
        title,
        position,
        partial(_start, read),
        Wording(defender, CAPTURE_VERDICTS),
        marks,
        _as_it_is,
    )


def _connection_search(
    title: str, position: Position, first: Vertex, second: Vertex, effort: Effort
) -> TacticalSearch:
    connector = position.owner(first)

    def read(reader: Reader) -> Passes[Reading]:
        board = board_from(position)
        start_fight(reader, board, CONNECTION, to_point(first), to_point(second))
        return deepen(reader, board, effort)

    marks = partial(string_marks, position, [first, second])
    wording = Wording(connector, CONNECTION_VERDICTS)
    return ReaderSearch(title, position, partial(_start, read), wording, marks, _as_it_is)


def _start(read: Callable[[Reader], Passes[Reading]]) -> tuple[NodeLog, Passes[Reading]]:
    reader = new_reader()
    return reader.log, read(reader)


def _as_it_is(reading: Reading) -> Reading:
    return reading
