"""Solving a cage by depth-first proof-number search (Nagai, 2002).

A question names the ko master, who may retake a ko at once. Either side may take only so many kos,
which makes a double ko life. The attacker may pass only to let a ko ban lapse, or to outwait a
master. A defender that has to pass is master no longer, as the attacker has time to remove its
threats: so bent four in the corner is dead.
"""

from typing import Annotated

from goterm.engine.board.board import Board
from goterm.engine.board.points import NO_POINT, PASS, POINTS, opponent
from goterm.engine.dragons.cage import MAX_CELLS, Cage, beside, everything, flood
from goterm.engine.dragons.cage_shapes import (
    TARGET,
    life_zone,
    room_for_eyes,
    unspoiled,
    useful_moves,
)
from goterm.engine.dragons.cage_state import (
    KO_TAKES,
    State,
    empty_cells,
    ko_rules,
    play_in_cage,
    with_liberties,
    zone_of_loss,
    zone_of_win,
)
from goterm.engine.tactics.outcome import BAD_KO, GOOD_KO, LOSS, UNKNOWN, WIN
from goterm.jit.intrinsics import lowest_bit, popcount, wrapping_multiply
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int16, Int16s, Int32, Record

MAX_PLIES = 56
ENTRIES = 1 << 18
INFINITE = 1 << 28
_SCRAMBLE = 0x2545F4914F6CDD1D

# The first guess at the work of a proof. It is more for a move that is each of the later things.
LIFE_COST = 8
DEATH_COST = 2  # for each cell that could be an eye
SIBLING_COST = 4  # for each other move that has to be refuted
NOT_THE_REPLY = 16  # that last won against the same move
NOT_THE_KILLER = 8  # that last won at the same depth
OFF_THE_EYES = 6  # for each of three neighbours that is no part of the eye space
NO_CAPTURE = 5
CRAMPED = 6
FAR_AWAY = 8
A_PASS = 10


class Entry(Record):
    key: int
    zone: int  # as marks, since each cage numbers its cells in its own way
    proof: Int32
    disproof: Int32
    rules: Int16
    by_ko: bool


class Solver(Record):
    cage: Cage
    nodes: int
    limit: int
    move: int  # the latest that won at the root
    path: Annotated[Array[int], MAX_PLIES]
    killers: Annotated[Int16s, MAX_PLIES]
    replies: Annotated[Int16s, 3 * POINTS]  # by the colour, and the point that they answer
    states: Annotated[Array[State], (MAX_CELLS + 1) * (MAX_PLIES + 1)]
    table: Annotated[Array[Entry], ENTRIES]


@kernel(inline=True)
def _decide(state: State, wins: bool, zone: int, by_ko: bool) -> None:
    state.proof, state.disproof = (0, INFINITE) if wins else (INFINITE, 0)
    state.zone, state.by_ko = zone, by_ko


@kernel
def _store(solver: Solver, state: State) -> None:
    entry, is_open = solver.table[state.key & (ENTRIES - 1)], min(state.proof, state.disproof) > 0
    entry.key, entry.proof, entry.disproof, entry.zone = state.key, state.proof, state.disproof, 0
    entry.rules, entry.by_ko = ko_rules(state), state.by_ko or is_open
    cells = 0 if is_open else state.zone
    while cells:
        entry.zone |= solver.cage.marks[lowest_bit(cells)]
        cells &= cells - 1


@kernel
def _recall(solver: Solver, state: State, ply: int) -> bool:
    """Give a new state its key, and its numbers if the table has them."""
    cage = solver.cage
    ko = cage.point[lowest_bit(state.ko)] if state.ko else 0
    state.key = state.stones_key ^ wrapping_multiply(ko * 4 + state.colour, _SCRAMBLE)
    entry, zone = solver.table[state.key & (ENTRIES - 1)], 0
    if entry.key != state.key or (entry.by_ko and entry.rules != ko_rules(state)):
        return False
    for cell in range(cage.cells if entry.zone else 0):
        zone |= (entry.zone & cage.marks[cell] != 0) << cell
    state.proof, state.disproof = entry.proof, entry.disproof
    state.zone, state.by_ko = zone, entry.by_ko
    for earlier in range(ply % 2, ply, 2):
        if solver.path[earlier] == state.key ^ ko_rules(state):
            _decide(state, True, everything(cage), True)  # the last move repeats a position
    return True


@kernel
def _assess(cage: Cage, state: State, ply: int, handicap: int) -> None:
    """Give a state its numbers from a look at it. `handicap` is that of the move that led here."""
    defending = state.colour == cage.defender
    defenders, attackers = (state.mine, state.theirs) if defending else (state.theirs, state.mine)
    if not defenders & TARGET or cage.large & ~attackers:
        _decide(state, defending == bool(defenders & TARGET), 0, False)
        return
    zone = 0 if defending else life_zone(cage, defenders, attackers)
    room = 0 if zone else room_for_eyes(cage, defenders, attackers)
    if zone:
        _decide(state, False, zone | beside(cage, zone) & defenders, False)
    elif not room:
        zone = unspoiled(cage, defenders, flood(cage, cage.anchored, attackers))
        zone = with_liberties(cage, state, opponent(cage.defender), zone, 0)
        _decide(state, not defending, zone, False)
    elif ply >= MAX_PLIES:
        _decide(state, defending, everything(cage), True)
    else:
        death = room * DEATH_COST
        state.proof, state.disproof = (LIFE_COST, death) if defending else (death, LIFE_COST)
        state.disproof += handicap


@kernel(inline=True)
def _handicap(solver: Solver, state: State, after: State, room: int, ply: int) -> int:
    cage, move = solver.cage, after.theirs & ~state.mine
    around = beside(cage, move)
    return (
        NOT_THE_REPLY * (after.point != solver.replies[state.colour * POINTS + state.point])
        + NOT_THE_KILLER * (after.point != solver.killers[ply])
        + OFF_THE_EYES * max(0, 3 - popcount(around & room))
        + NO_CAPTURE * (after.changed == move)
        + CRAMPED * (around & empty_cells(cage, after) == 0)
        + FAR_AWAY * (move & cage.remote != 0)
        + A_PASS * (move == 0)
    )


@kernel
def _expand(solver: Solver, state: State, ply: int) -> int:
    """List the children from the start of the next ply's states, and return the end."""
    cage, end = solver.cage, (ply + 1) * (MAX_CELLS + 1)
    defending = state.colour == cage.defender
    defenders, attackers = (state.mine, state.theirs) if defending else (state.theirs, state.mine)
    moves, plain = useful_moves(cage, defenders, attackers, defending)
    room = unspoiled(cage, defenders, flood(cage, cage.anchored, attackers)) & ~defenders
    may_pass = defending or state.ko != 0 or state.master == cage.defender
    while moves or may_pass:
        move, child = moves & -moves, solver.states[end]
        moves, may_pass = moves ^ move, may_pass and move != 0
        if play_in_cage(cage, state, child, move):
            if not _recall(solver, child, ply + 1) or ply + 1 == MAX_PLIES:
                _assess(cage, child, ply + 1, _handicap(solver, state, child, room, ply))
            if move & plain:
                child.changed |= plain
            end += 1
            if child.disproof == 0:
                break
    return end


@kernel
def _prune(solver: Solver, failed: State, first: int, end: int) -> None:
    """If a move failed without touching its zone, so does every other that does not."""
    if failed.proof == 0 and not failed.changed & failed.zone:
        for index in range(first, end):
            other = solver.states[index]
            alike = other.master == failed.master or not failed.by_ko
            if other.disproof and alike and not other.changed & failed.zone:
                _decide(other, True, failed.zone, failed.by_ko)


@kernel
def _conclude(solver: Solver, state: State, ply: int, best: int, end: int) -> None:
    """Give a state that has just been decided its zone, and remember the move that won."""
    if state.proof == 0:
        child = solver.states[best]
        by_ko = child.by_ko or child.ko != 0 or (child.point == PASS and state.master != 0)
        _decide(state, True, zone_of_win(solver.cage, state, child), by_ko)
        solver.replies[state.colour * POINTS + state.point] = solver.killers[ply] = child.point
    elif state.disproof == 0:
        zone, tried, by_ko = 0, 0, state.ko != 0 or state.my_takes == KO_TAKES
        for index in range(best, end):
            child = solver.states[index]
            zone |= child.zone | child.changed * (child.changed & child.zone != 0)
            tried, by_ko = tried | child.changed, by_ko or child.by_ko
        _decide(state, False, zone_of_loss(solver.cage, state, zone, tried), by_ko)


@kernel
def _search(solver: Solver, state: State, ply: int, proof: int, disproof: int) -> None:
    """Work on `state` until one of its numbers reaches the limit given for it."""
    solver.nodes += 1
    solver.path[ply] = state.key ^ ko_rules(state)
    first, end = (ply + 1) * (MAX_CELLS + 1), _expand(solver, state, ply)
    _store(solver, state)
    for index in range(first, end):
        _prune(solver, solver.states[index], first, end)
    while True:
        best, least, second, most, unsolved = first, INFINITE, INFINITE, 0, 0
        for index in range(first, end):
            child = solver.states[index]
            most, unsolved = max(most, child.proof), unsolved + (child.proof != 0)
            if child.disproof < least:
                best, least, second = index, child.disproof, least
            else:
                second = min(second, child.disproof)
        # Ueda's weak numbers: a sum would count each transposition again and again.
        total = most + max(0, unsolved - 1) * SIBLING_COST
        state.proof, state.disproof = least, min(total, INFINITE - 1) if least else INFINITE
        if least >= proof or state.disproof >= disproof or solver.nodes >= solver.limit:
            break
        allowed = disproof - state.disproof + most
        rival = min(proof, second + second // 4 + SIBLING_COST)
        _search(solver, solver.states[best], ply + 1, allowed, rival)
        _prune(solver, solver.states[best], first, end)
    _conclude(solver, state, ply, best, end)
    _store(solver, state)


@kernel
def _solve(solver: Solver, board: Board, master: int) -> int:
    """WIN or LOSS for the defender, or UNKNOWN at `solver.limit`. The cage is that of `board`."""
    cage, root, defending = solver.cage, solver.states[0], board.to_play == solver.cage.defender
    root.mine = cage.defenders if defending else cage.attackers
    root.theirs = cage.attackers if defending else cage.defenders
    root.ko = 1 << cage.cell[board.ko] if board.ko != NO_POINT and cage.cell[board.ko] >= 0 else 0
    root.my_takes, root.their_takes, root.stones_key, root.master = 0, 0, board.key, master
    root.colour = board.to_play
    if not _recall(solver, root, 0):
        _assess(cage, root, 0, 0)
        if not (root.proof and root.disproof):
            return WIN if (root.proof == 0) == defending else LOSS
    if root.disproof:  # even a known win is searched, for its move
        _search(solver, root, 0, INFINITE, INFINITE)
    if root.proof and root.disproof:
        return UNKNOWN
    if root.proof == 0:
        solver.move = solver.killers[0]
    return WIN if (root.proof == 0) == defending else LOSS


@kernel
def solve_cage(solver: Solver, board: Board, master: int, likely: int) -> int:
    """The defender's result, ko included, or UNKNOWN. `likely` is WIN or LOSS, and is tried first.

    If there is a ko master already, the result is WIN or LOSS under that master.
    """
    if master:
        return _solve(solver, board, master)
    defender = solver.cage.defender
    for hope in (likely, -likely):
        result = _solve(solver, board, opponent(defender) if hope == WIN else defender)
        if result != -hope:
            return result
    result = _solve(solver, board, 0)
    return GOOD_KO if result == WIN else BAD_KO if result == LOSS else UNKNOWN
