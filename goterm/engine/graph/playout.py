"""Light playouts on a graph. Players move in turn, and a string without liberties is captured.

The board is flat arrays, since a graph has no fixed size. A string is a ring of stones. It counts
its edges to empty points, which is cheaper than its liberties and is zero at the same time.
"""

from goterm.engine.graph.graph import NOBODY
from goterm.jit.dice import Dice, roll_below
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Array, Int32, Int32s, Int64s, Record

MOVES_PER_POINT = 3  # for two players; ends a playout that long kos would keep going
NO_POINT = -1


class GraphPoint(Record):
    first_link: Int32  # its neighbours are `links[first_link:first_corner]`,
    first_corner: Int32  # and its corners `links[first_corner:end]`
    end: Int32
    spare_corners: Int32  # how many of them opponents may hold, and an eye here still be real
    given: Int32  # the stone that is there at the start
    stone: Int32
    head: Int32
    next_stone: Int32
    stone_count: Int32  # this field and the next count at a string's head
    edges_to_empty: Int32
    empty: Int32  # an entry of the list of empty points, which is as long as the board


class GraphPlayout(Record):
    dice: Dice
    players: int
    first_player: int
    empty_count: int
    ko: int  # the last player's single capture, if it can be taken back at once


@kernel(inline=True)
def _adjust_neighbours(points: Array[GraphPoint], links: Int32s, point: int, change: int) -> None:
    for link in range(points[point].first_link, points[point].first_corner):
        if points[links[link]].stone != NOBODY:
            points[points[links[link]].head].edges_to_empty += change


@kernel
def _merge(points: Array[GraphPoint], first: int, second: int) -> None:
    larger = points[first].stone_count >= points[second].stone_count
    kept, absorbed = (first, second) if larger else (second, first)
    stone = absorbed
    for _ in range(points[absorbed].stone_count):
        points[stone].head = kept
        stone = points[stone].next_stone
    points[kept].stone_count += points[absorbed].stone_count
    points[kept].edges_to_empty += points[absorbed].edges_to_empty
    after = points[kept].next_stone
    points[kept].next_stone = points[absorbed].next_stone
    points[absorbed].next_stone = after


@kernel
def _add_stone(points: Array[GraphPoint], links: Int32s, point: int, player: int) -> None:
    _adjust_neighbours(points, links, point, -1)
    new = points[point]
    new.stone, new.head, new.next_stone, new.stone_count = player, point, point, 1
    new.edges_to_empty = 0
    for link in range(new.first_link, new.first_corner):
        new.edges_to_empty += points[links[link]].stone == NOBODY
    for link in range(new.first_link, new.first_corner):
        if points[links[link]].stone == player and points[links[link]].head != new.head:
            _merge(points, points[links[link]].head, new.head)


@kernel
def _capture_round(
    points: Array[GraphPoint], links: Int32s, playout: GraphPlayout, point: int
) -> None:
    """Strings of different opponents go together: one's capture does not save another."""
    played, first = points[point], playout.empty_count
    for link in range(played.first_link, played.first_corner):
        stone = links[link]
        head = points[points[stone].head]
        is_enemy = points[stone].stone != NOBODY and points[stone].stone != played.stone
        for _ in range(head.stone_count if is_enemy and head.edges_to_empty == 0 else 0):
            points[stone].stone, points[playout.empty_count].empty = NOBODY, stone
            playout.empty_count += 1
            stone = points[stone].next_stone
    for index in range(first, playout.empty_count):
        _adjust_neighbours(points, links, points[index].empty, 1)
    alone = points[played.head].stone_count == 1 and played.edges_to_empty == 1
    playout.ko = points[first].empty if alone and playout.empty_count == first + 1 else NO_POINT


@kernel
def _is_playable(points: Array[GraphPoint], links: Int32s, point: int, player: int) -> bool:
    """Whether a move is no suicide, and fills no eye of the player's own."""
    here, friends = points[point], 0
    for link in range(here.first_link, here.first_corner):
        if points[links[link]].stone == NOBODY:
            return True
        friends += points[links[link]].stone == player
    spoiled = 0
    for link in range(here.first_corner, here.end):
        spoiled += points[links[link]].stone != NOBODY and points[links[link]].stone != player
    if friends == here.first_corner - here.first_link and spoiled <= here.spare_corners:
        return False
    _adjust_neighbours(points, links, point, -1)
    legal = False
    for link in range(here.first_link, here.first_corner):
        other = points[links[link]]
        legal |= (other.stone == player) == (points[other.head].edges_to_empty > 0)
    _adjust_neighbours(points, links, point, 1)
    return legal


@kernel
def _move(points: Array[GraphPoint], links: Int32s, playout: GraphPlayout, player: int) -> bool:
    """Play at random. False for a pass."""
    for untried in range(playout.empty_count, 0, -1):
        index = roll_below(playout.dice, untried)
        point = points[index].empty
        if point != playout.ko and _is_playable(points, links, point, player):
            playout.empty_count -= 1
            points[index].empty = points[playout.empty_count].empty
            _add_stone(points, links, point, player)
            _capture_round(points, links, playout, point)
            return True
        points[index].empty, points[untried - 1].empty = points[untried - 1].empty, point
    playout.ko = NO_POINT
    return False


@kernel
def _owner(points: Array[GraphPoint], links: Int32s, point: int) -> int:
    """The player whose stone is there, or whose stones alone are next to it."""
    owner = points[point].stone
    if owner != NOBODY:
        return owner
    for link in range(points[point].first_link, points[point].first_corner):
        stone = points[links[link]].stone
        if stone != NOBODY and owner != NOBODY and stone != owner:
            return NOBODY
        owner = max(owner, stone)
    return owner


@entry_point
def play_out_graph(
    points: Array[GraphPoint], links: Int32s, playout: GraphPlayout, owned: Int64s
) -> None:
    """Add one playout to `owned`, which has a row for each point and a column for each owner."""
    playout.empty_count, playout.ko = 0, NO_POINT
    for point in range(len(points)):
        points[point].stone = points[point].head = NOBODY
    for point in range(len(points)):
        if points[point].given != NOBODY:
            _add_stone(points, links, point, points[point].given)
        else:
            points[playout.empty_count].empty = point
            playout.empty_count += 1
    player, passes = playout.first_player, 0
    for _ in range(MOVES_PER_POINT * len(points) * (playout.players - 1)):
        passes = 0 if _move(points, links, playout, player) else passes + 1
        player = player % playout.players + 1
        if passes == playout.players:
            break
    for point in range(len(points)):
        owned[point * (playout.players + 1) + _owner(points, links, point)] += 1
