"""Seeing life and death without a search, and the least of the board that shows each."""

from goterm.engine.board.benson import MAX_REGIONS, Benson, is_vital, pass_alive_near
from goterm.engine.board.sets import around, diagonals, first_part, flood, grow
from goterm.engine.solver.state import ATTACKER, DEFENDER, FrameSets, State
from goterm.jit.kernel import kernel
from goterm.jit.point_set import PointSet, count, first, nowhere, only

FOREIGN_WALL = 8  # in empty points: what an eye costs when it drags another string into the zone
MOST_FALSE_POINTS = 9  # with more points that could be eyes, none is tested for being false


@kernel
def _cheapest_eyes(
    benson: Benson, string: PointSet, alive: PointSet, zone: PointSet
) -> tuple[int, int]:
    best = second = 0
    best_cost = second_cost = 2 * MAX_REGIONS
    for index in range(benson.region_count):
        region = benson.regions[index]
        if is_vital(region, around(string), alive):
            cost = count(region.empty - zone) + (FOREIGN_WALL if region.wall - zone else 0)
            if cost < best_cost:
                best, best_cost, second, second_cost = index, cost, best, best_cost
            elif cost < second_cost:
                second, second_cost = index, cost
    return best, second


@kernel
def _without_spare(stones: PointSet, needed: PointSet, spare: PointSet) -> PointSet:
    """Leave out each spare stone that the needed stones of its string stay connected without."""
    while spare & stones:
        stone = only(first(spare & stones))
        spare -= stone
        string = flood(stone, stones)
        kept = first_part(needed & string, string - stone)
        if not (needed & string) - kept:
            stones = (stones - string) | kept
    return stones


@kernel
def life_zone(benson: Benson, frame: FrameSets, state: State, root: State) -> PointSet:
    """If a target is alive: its way out, or two eyes for it and for each string that walls one.

    Stones played since the root are left out where possible, as each is a point to contest.
    """
    own = state.stones[DEFENDER]
    stones = flood(own & frame.ways_out, own)
    if stones & state.targets:
        needed = only(first(stones & state.targets))
        zone = stones = flood(needed, own)
        needed |= only(first(stones & frame.ways_out))
    else:
        benson.stones, benson.empty, benson.barred = own, state.empty, frame.rim
        benson.others = frame.points - own
        alive = pass_alive_near(benson, state.targets)
        if not alive:
            return nowhere()
        needed = only(first(alive & state.targets))
        zone = waiting = flood(needed, alive)
        while waiting:
            string = first_part(waiting, alive)
            waiting -= string
            for index in _cheapest_eyes(benson, string, alive, zone):
                region = benson.regions[index]
                walls = flood(region.wall - zone, alive)
                needed |= region.wall
                zone |= region.points | walls
                waiting |= walls
        stones = zone & alive
    spare = stones - needed - root.stones[DEFENDER]
    return (zone - stones) | _without_spare(stones, needed, spare)


@kernel
def room_of(frame: FrameSets, state: State) -> PointSet:
    """All that the targets can reach without crossing an attacking stone that is sure to live."""
    return flood(state.targets, frame.points - flood(frame.anchors, state.stones[ATTACKER]))


@kernel
def _has_no_room(frame: FrameSets, targets: PointSet, own: PointSet, enemy: PointSet) -> bool:
    """The rule of "No room for two eyes" in docs/proofs.md, given only these stones."""
    sure = flood(frame.anchors, enemy)
    room = flood(targets, frame.points - sure)
    if room & frame.ways_out:
        return False
    sure |= frame.outside[ATTACKER]
    body = first_part(targets, own)
    body = nowhere() if targets - body else body
    eyes = room - around(sure) - body
    if count(eyes) > MOST_FALSE_POINTS:
        return False
    false, doubtful = nowhere(), eyes & diagonals(sure)
    while doubtful:
        point = only(first(doubtful))
        doubtful -= point
        sides = around(point) & room
        if sides - first_part(sides, room - point):
            false |= point
    eyes -= false
    if count(eyes) < 2 or (count(eyes) == 2 and eyes & around(eyes)):
        return True
    vitals = nowhere() if false & around(eyes) else eyes & enemy
    while vitals:
        vital = only(first(vitals))
        vitals -= vital
        if (grow(vital) & frame.points) - body == eyes:
            return True
    return False


@kernel
def death_zone(frame: FrameSets, state: State, root: State) -> tuple[bool, PointSet]:
    """Whether the group has no room for two eyes, and the stones that show it."""
    own, enemy = state.stones[DEFENDER], state.stones[ATTACKER]
    if not state.targets:
        return True, nowhere()
    if not frame.anchors or not _has_no_room(frame, state.targets, own, enemy):
        return False, nowhere()
    room, body = room_of(frame, state), flood(state.targets, own)
    zone = flood(grow(room), enemy) | body
    inner, spare = room & enemy, zone - (root.stones[DEFENDER] & own) - frame.sure
    while spare:
        # The stones inside seldom matter, so they are tried all at once.
        dropped = inner if inner else only(first(spare))
        smaller, spare, inner = zone - dropped, spare - (dropped - inner), nowhere()
        if _has_no_room(frame, state.targets, own & smaller, enemy & smaller):
            zone, spare = smaller, spare & smaller
    return True, zone
