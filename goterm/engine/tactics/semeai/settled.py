"""The capturing races on a board that are already decided, whoever moves first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from goterm.basics.position import Position
from goterm.basics.search import Control
from goterm.basics.vertex import Move, Vertex
from goterm.engine.tactics.deepening import Effort
from goterm.engine.tactics.outcome import Outcome
from goterm.engine.tactics.semeai.race import hunt

String = frozenset[Vertex]

EFFORT = Effort(8000, 8000, seeker_depth=range(3), holder_depth=range(4))
MOST_RACES = 6
FEWEST_STONES = 2
MOST_ROOM = 14  # empty points within reach of a string that is shut in
LARGEST_NAKADE = 6


@dataclass(frozen=True, slots=True)
class SettledRaces:
    dead: frozenset[Vertex] = frozenset()
    winners: frozenset[Vertex] = frozenset()  # the strings that capture those
    seki: frozenset[Vertex] = frozenset()


def settled_races(position: Position, control: Control) -> SettledRaces:
    """Read the largest races between strings that are both shut in. Raises StoppedError."""
    lost: list[tuple[String, String]] = []
    seki: list[String] = []
    rooms = _rooms(position)
    races = sorted(_rivals(position, rooms), key=lambda pair: -len(pair[0] | pair[1]))
    for one, other in races[:MOST_RACES]:
        forth = _outcome(position, one, other, one, control)
        back = _outcome(position, other, one, other, control)
        if forth is back is Outcome.LOSS and (
            _relies_on(position, one, other, control) or _relies_on(position, other, one, control)
        ):
            seki += one, other
        for hunter, prey, outcome in ((one, other, forth), (other, one, back)):
            if (
                outcome is Outcome.WIN
                and _is_worth_taking(position, prey, rooms[hunter])
                and _outcome(position, hunter, prey, prey, control) is Outcome.WIN
            ):
                lost.append((hunter, prey))
    # A string that has two rivals may beat one and lose to the other. Such a tangle is left open.
    hunters, losers = {hunter for hunter, _ in lost}, {prey for _, prey in lost}
    clear = [
        (hunter, prey) for hunter, prey in lost if hunter not in losers and prey not in hunters
    ]
    return SettledRaces(
        frozenset(stone for _, prey in clear for stone in prey),
        frozenset(stone for hunter, _ in clear for stone in hunter),
        frozenset() if losers & {*seki} else frozenset(stone for s in seki for stone in s),
    )


def _rooms(position: Position) -> dict[String, frozenset[Vertex]]:
    """For the largest string of each group that is shut in: the points that it can reach."""
    rooms, seen = {}, set[Vertex]()
    for string in sorted(position.strings(), key=len, reverse=True):
        if len(string) < FEWEST_STONES or string <= seen:
            continue
        enemy, room, frontier = position.owner(min(string)).opponent, set(string), list(string)
        empty = 0
        while frontier and empty <= MOST_ROOM:
            for near in frontier.pop().neighbours(position.size):
                if near not in room and position[near] is not enemy:
                    room.add(near)
                    frontier.append(near)
                    empty += position[near] is None
        seen |= room
        if empty <= MOST_ROOM:
            rooms[string] = frozenset(room)
    return rooms


def _rivals(
    position: Position, rooms: dict[String, frozenset[Vertex]]
) -> Iterator[tuple[String, String]]:
    for one, other in combinations(rooms, 2):
        if position[min(one)] is not position[min(other)] and (
            other & _border(position, one) or position.liberties(one) & position.liberties(other)
        ):
            yield one, other


def _border(position: Position, points: frozenset[Vertex]) -> set[Vertex]:
    return {near for point in points for near in point.neighbours(position.size)} - points


def _outcome(
    position: Position, hunter: String, prey: String, first: String, control: Control
) -> Outcome:
    """The hunter's, if the owner of `first` moves first. UNKNOWN if reading was cut short."""
    position = position.with_turn(position.owner(min(first)))
    reading = hunt(position, min(hunter), min(prey), EFFORT).answer(control)
    if reading.nodes >= EFFORT.nodes:
        return Outcome.UNKNOWN
    return reading.outcome if first == hunter else reading.outcome.reversed


def _is_worth_taking(position: Position, prey: String, room: frozenset[Vertex]) -> bool:
    """Whether it is more than a nakade, by which the string that captures it may still die."""
    walls = {point for point in _border(position, prey) if position[point]}
    return len(prey) > LARGEST_NAKADE or not walls <= room


def _relies_on(position: Position, string: String, rival: String, control: Control) -> bool:
    """Whether it would be captured if it filled the liberties that the two share."""
    colour = position.owner(min(string))
    shared = sorted(position.liberties(string) & position.liberties(rival))
    for point in shared[:-1] or shared:
        if not position.liberties(position.with_stones({point: colour}).string(point)):
            return True
        position = position.play(Move(colour, point), retake_ko=True)
    if not shared or position[min(rival)] is None:
        return False
    return _outcome(position, rival, string, rival, control) is Outcome.WIN
