"""Solving a cage by depth-first proof-number search (Nagai, 2002).

A question names the ko master, who may retake a ko at once. Either side may take only so many kos,
which makes a double ko life. The attacker may pass only to let a ko ban lapse. A defender that
has to pass is master no longer, as the attacker has time to remove its threats: so bent four in the
corner is dead.
"""

from typing import Annotated

from goterm.board.board import Board, stone_key
from goterm.board.points import NO_POINT, opponent
from goterm.dragons.cage import MAX_CELLS, Cage, beside, flood
from goterm.dragons.cage_shapes import TARGET, is_alive, room_for_eyes, useful_moves
from goterm.jit.intrinsics import lowest_bit, wrapping_multiply
from goterm.jit.kernel import kernel
from goterm.jit.records import Array, Int32, Record
from goterm.tactics.outcome import BAD_KO, GOOD_KO, LOSS, UNKNOWN, WIN

MAX_PLIES = 56
KO_TAKES = 3
LIFE_COST = 4  # the first guess at the work of proving life, where there is no room
ENTRIES = 1 << 18
INFINITE = 1 << 28
_SCRAMBLE = 0x2545F4914F6CDD1D


class Entry(Record):
    key: int
    proof: Int32
    disproof: Int32


class State(Record):
    """A position, with its numbers for the side to move."""

    mine: int
    theirs: int
    ko: int  # as a set of cells
    my_takes: int
    their_takes: int
    master: int
    stones_key: int
    key: int
    proof: int
    disproof: int


class Solver(Record):
    cage: Cage
    defender: int
    nodes: int
    limit: int
    path: Annotated[Array[int], MAX_PLIES]
    states: Annotated[Array[State], (MAX_CELLS + 1) * (MAX_PLIES + 1)]
    table: Annotated[Array[Entry], ENTRIES]


@kernel(inline=True)
def _decide(state: State, wins: bool) -> None:
    state.proof, state.disproof = (0, INFINITE) if wins else (INFINITE, 0)


@kernel
def _assess(solver: Solver, state: State, colour: int, ply: int) -> None:
    """Give a new state its key, and its numbers from the table or from a look at it."""
    cage, defending = solver.cage, colour == solver.defender
    ko = cage.point[lowest_bit(state.ko)] if state.ko else 0
    rules = (((ko * 4 + state.my_takes) * 4 + state.their_takes) * 4 + state.master) * 4 + colour
    state.key = state.stones_key ^ wrapping_multiply(rules, _SCRAMBLE)
    entry = solver.table[state.key & (ENTRIES - 1)]
    if entry.key == state.key:
        state.proof, state.disproof = entry.proof, entry.disproof
        for earlier in range(ply % 2, ply, 2):
            if solver.path[earlier] == state.key:
                _decide(state, True)  # the move that led here repeats a position
        return
    defenders, attackers = (state.mine, state.theirs) if defending else (state.theirs, state.mine)
    if not defenders & TARGET:
        _decide(state, not defending)
    elif cage.large & ~attackers or (not defending and is_alive(cage, defenders, attackers)):
        _decide(state, defending)
    else:
        death = room_for_eyes(cage, defenders, attackers)
        life = max(1, LIFE_COST - death // 2)
        state.proof, state.disproof = (life, death) if defending else (death, life)
        if not death or ply >= MAX_PLIES:
            _decide(state, defending == bool(death))


@kernel
def _play(solver: Solver, state: State, after: State, colour: int, move: int) -> bool:
    """Fill in `after` for a move, or for a pass if `move` is 0. False if it is illegal."""
    cage, defending = solver.cage, colour == solver.defender
    my_safe, their_safe = (cage.exits, cage.anchored) if defending else (cage.anchored, cage.exits)
    after.mine, after.theirs, after.ko = state.theirs, state.mine | move, 0
    after.my_takes, after.their_takes = state.their_takes, state.my_takes
    after.stones_key, after.master = state.stones_key, state.master
    if not move:
        after.master *= state.master != solver.defender or not defending
        return True
    around = cage.adjacent[lowest_bit(move)]
    empty = ((1 << cage.cells) - 1) & ~(after.mine | after.theirs)
    breathing = beside(cage, empty)
    if around & state.theirs & ~breathing:
        after.mine = flood(cage, breathing | their_safe, state.theirs)
    taken = state.theirs ^ after.mine
    if not move & (breathing | my_safe):
        if not taken and not flood(cage, move, after.theirs) & (breathing | my_safe):
            return False
        if taken > TARGET and not taken & (taken - 1) and not around & state.mine:
            after.ko, after.their_takes = taken, state.my_takes + 1
    after.stones_key ^= stone_key(cage.point[lowest_bit(move)], colour)
    while taken:
        after.stones_key ^= stone_key(cage.point[lowest_bit(taken)], opponent(colour))
        taken &= taken - 1
    banned = move == state.ko and after.ko != 0 and colour != state.master
    return not banned and after.their_takes <= KO_TAKES


@kernel
def _expand(solver: Solver, state: State, colour: int, ply: int) -> int:
    """List the children from the start of the next ply's states, and return the end."""
    defending, end = colour == solver.defender, (ply + 1) * (MAX_CELLS + 1)
    defenders, attackers = (state.mine, state.theirs) if defending else (state.theirs, state.mine)
    moves, may_pass = useful_moves(solver.cage, defenders, attackers, defending), True
    while moves or may_pass:
        move, child = moves & -moves, solver.states[end]
        moves, may_pass = moves ^ move, move != 0
        if (move or defending or state.ko) and _play(solver, state, child, colour, move):
            _assess(solver, child, opponent(colour), ply + 1)
            end += 1
            if child.disproof == 0:
                break
    return end


@kernel
def _search(solver: Solver, state: State, colour: int, ply: int, proof: int, disproof: int) -> None:
    """Work on `state` until one of its numbers reaches the limit given for it."""
    solver.nodes += 1
    solver.path[ply] = state.key
    first, end = (ply + 1) * (MAX_CELLS + 1), _expand(solver, state, colour, ply)
    entry = solver.table[state.key & (ENTRIES - 1)]
    entry.key, entry.proof, entry.disproof = state.key, state.proof, state.disproof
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
        total = most + max(0, unsolved - 1)
        state.proof, state.disproof = least, min(total, INFINITE - 1) if least else INFINITE
        if least >= proof or state.disproof >= disproof or solver.nodes >= solver.limit:
            break
        allowed, rival = disproof - state.disproof + most, min(proof, second + second // 4 + 1)
        _search(solver, solver.states[best], opponent(colour), ply + 1, allowed, rival)
    entry.key, entry.proof, entry.disproof = state.key, state.proof, state.disproof


@kernel
def _solve(solver: Solver, board: Board, master: int) -> int:
    """WIN or LOSS for the defender, or UNKNOWN at `solver.limit`. The cage is that of `board`."""
    cage, root, defending = solver.cage, solver.states[0], board.to_play == solver.defender
    root.mine = cage.defenders if defending else cage.attackers
    root.theirs = cage.attackers if defending else cage.defenders
    root.ko = 1 << cage.cell[board.ko] if board.ko != NO_POINT and cage.cell[board.ko] >= 0 else 0
    root.my_takes, root.their_takes, root.stones_key, root.master = 0, 0, board.key, master
    _assess(solver, root, board.to_play, 0)
    if root.proof and root.disproof:
        _search(solver, root, board.to_play, 0, INFINITE, INFINITE)
    if root.proof and root.disproof:
        return UNKNOWN
    return WIN if (root.proof == 0) == defending else LOSS


@kernel
def solve_cage(solver: Solver, board: Board, master: int, likely: int) -> int:
    """The defender's result, ko included, or UNKNOWN. `likely` is WIN or LOSS, and is tried first.

    If there is a ko master already, the result is WIN or LOSS under that master.
    """
    if master:
        return _solve(solver, board, master)
    for hope in (likely, -likely):
        loser = opponent(solver.defender) if hope == WIN else solver.defender
        result = _solve(solver, board, loser)
        if result != -hope:
            return result
    result = _solve(solver, board, 0)
    return GOOD_KO if result == WIN else BAD_KO if result == LOSS else UNKNOWN
