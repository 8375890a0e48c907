"""Tactical questions about a position, and their searches for the debugger."""

from collections.abc import Sequence
from functools import partial

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.search import Line, Marks, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.board.convert import board_from
from goterm.engine.board.points import NO_POINT, PASS, to_point
from goterm.engine.tactics.capture import LADDER, CaptureReader, read_capture, start_capture
from goterm.engine.tactics.connection import ConnectionReader, read_connection, start_connection
from goterm.engine.tactics.deepening import Effort, deepen
from goterm.engine.tactics.node_log import NodeLog
from goterm.engine.tactics.outcome import LOSS, WIN, Outcome, Reading
from goterm.engine.tactics.stepping import Passes, ReaderSearch, Wording

CAPTURE_EFFORT = Effort(
    500_000, 150_000, seeker_depth=range(25), holder_depth=range(1, 13), ratio=3
)
CONNECTION_EFFORT = Effort(300_000, 60_000, seeker_depth=range(25), holder_depth=range(1, 13))
LADDER_EFFORT = Effort(20_000, 20_000, seeker_depth=range(LADDER + 1), holder_depth=range(1, 3))
WAITING_NODES = 10_000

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
    return _capture_search(f"Ladder on {stone}", position, stone, None, LADDER_EFFORT)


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
    title: str, position: Position, stone: Vertex, move: Vertex | None, effort: Effort
) -> TacticalSearch:
    defender = position.owner(stone)
    defending = position.to_play is defender
    if move is not None:
        position.play(Move(position.to_play, move), retake_ko=True)

    def read(log: NodeLog) -> Passes[Reading]:
        board, tactics = board_from(position), CaptureReader.new()

        def read_from(first_move: int, effort: Effort) -> Passes[Reading]:
            start_capture(tactics, board, to_point(stone), first_move)
            success = LOSS if defending else WIN
            return deepen(partial(read_capture, tactics, board, log), log, effort, success)

        if move is not None:
            return (yield from read_from(to_point(move), effort))
        if not defending:
            return (yield from read_from(NO_POINT, effort))
        # Only a reading that has run its course may say that no move is needed.
        left_alone = yield from read_from(PASS, effort._replace(nodes=WAITING_NODES))
        is_sure = left_alone.nodes < WAITING_NODES
        if is_sure and left_alone.outcome is Outcome.WIN:
            return left_alone
        moving = yield from read_from(NO_POINT, effort)
        return left_alone if is_sure and left_alone.outcome > moving.outcome else moving

    marks = partial(string_marks, position, [stone])
    return ReaderSearch(
        title, position, read, Wording(defender, CAPTURE_VERDICTS), marks, _as_it_is
    )


def _connection_search(
    title: str, position: Position, first: Vertex, second: Vertex, effort: Effort
) -> TacticalSearch:
    connector = position.owner(first)

    def read(log: NodeLog) -> Passes[Reading]:
        board, links = board_from(position), ConnectionReader.new()
        start_connection(links, board, to_point(first), to_point(second))
        success = WIN if position.to_play is connector else LOSS
        return deepen(partial(read_connection, links, board, log), log, effort, success)

    marks = partial(string_marks, position, [first, second])
    wording = Wording(connector, CONNECTION_VERDICTS)
    return ReaderSearch(title, position, read, wording, marks, _as_it_is)


def _as_it_is(reading: Reading) -> Reading:
    return reading
