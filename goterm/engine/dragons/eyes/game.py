"""How many eyes a small space yields, found by playing it out on bit masks.

A cell is a point of the space, of its margin, or a diagonal that could make an eye false. The
owner's stones are taken to be safe. The intruder's are safe if they reach a cell that leads out.
Results are kept by shape, so the table of eye values is one that this search writes as it goes.
"""

from typing import Annotated

from goterm.engine.board.hashing import mix
from goterm.jit.intrinsics import lowest_bit, popcount, shift_right
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8s, Int16s, Int64s, Record

MAX_CELLS = 16
MAX_NODES = 6000
NO_CELL = -1
TABLE_BITS = 14


class EyeGame(Record):
    cells: int
    point: Annotated[Int16s, MAX_CELLS]
    adjacent: Annotated[Int64s, MAX_CELLS]
    corners: Annotated[Int64s, MAX_CELLS]
    lost_diagonals: Annotated[Int8s, MAX_CELLS]  # diagonals lost already; the edge counts as one
    outside: int  # the cells that lead out of the space
    intruders: int  # the enemy stones that stand in it
    layout: int  # a hash of the above
    nodes: int
    table: Annotated[Int64s, 1 << TABLE_BITS]  # a hash, with the answer in its lowest bit


@kernel(inline=True)
def _add_to_key(key: int, value: int) -> int:
    return mix(key ^ value)


@kernel
def _flood(game: EyeGame, seeds: int, within: int) -> int:
    reached = frontier = seeds & within
    while frontier:
        new = game.adjacent[lowest_bit(frontier)] & within & ~reached
        reached |= new
        frontier = frontier & (frontier - 1) | new
    return reached


@kernel(inline=True)
def _beside(game: EyeGame, cells: int) -> int:
    found = 0
    while cells:
        found |= game.adjacent[lowest_bit(cells)]
        cells &= cells - 1
    return found


@kernel
def _sure_eyes(game: EyeGame, unfilled: int) -> int:
    """The closed parts of the space in which no point can be made false."""
    exposed = _flood(game, game.outside, unfilled)
    left, eyes = unfilled & ~exposed, 0
    while left:
        part, real = _flood(game, left & -left, left), True
        left &= ~part
        while part:
            cell = lowest_bit(part)
            real &= game.lost_diagonals[cell] + popcount(game.corners[cell] & exposed) < 2
            part &= part - 1
        eyes += real
    return eyes


@kernel
def _survivors(game: EyeGame, unfilled: int, intruders: int) -> int:
    return _flood(game, game.outside | _beside(game, unfilled & ~intruders), intruders)


@kernel
def _makes(game: EyeGame, eyes: int, unfilled: int, intruders: int, owner_moves: bool) -> bool:
    """Whether the owner gets that many eyes. Only the intruder may pass, so the game ends."""
    linked = _flood(game, game.outside, intruders)
    if popcount(unfilled & ~(game.outside | linked | _beside(game, linked))) < eyes:
        return False
    if _sure_eyes(game, unfilled) >= eyes:
        return True
    state = ((unfilled << MAX_CELLS | intruders) * 4 + eyes) * 2 + owner_moves
    key = _add_to_key(game.layout, state) & ~1
    slot = shift_right(key, 64 - TABLE_BITS)
    if game.table[slot] & ~1 == key:
        return game.table[slot] != key
    game.nodes += 1
    made = not owner_moves and _makes(game, eyes, unfilled, intruders, True)
    moves = unfilled & ~intruders
    while moves and made != owner_moves and game.nodes < MAX_NODES:
        move = moves & -moves
        moves ^= move
        if owner_moves:
            rest = unfilled ^ move
            made = _makes(game, eyes, rest, _survivors(game, rest, intruders), False)
        elif _survivors(game, unfilled, intruders | move) & move:
            made = _makes(game, eyes, unfilled, intruders | move, True)
    if game.nodes < MAX_NODES:
        game.table[slot] = key | made
    return made


@kernel
def _vital_cell(game: EyeGame, eyes: int, for_owner: bool) -> int:
    """The move that makes that many eyes, or that stops them. Of several, the most central."""
    whole, best, most_links = (1 << game.cells) - 1, NO_CELL, -1
    for cell in range(game.cells):
        move, links = 1 << cell, popcount(game.adjacent[cell])
        if move & game.intruders or links <= most_links:
            continue
        if for_owner:
            left = _survivors(game, whole ^ move, game.intruders)
            works = _makes(game, eyes, whole ^ move, left, False)
        else:
            legal = _survivors(game, whole, game.intruders | move) & move != 0
            works = legal and not _makes(game, eyes, whole, game.intruders | move, True)
        if works:
            best, most_links = cell, links
    return best


@kernel
def solve_eye_game(game: EyeGame) -> tuple[int, int, int, int]:
    """The least and the most eyes, up to two, and the intruder's and the owner's vital cells.

    The answer means nothing if `game.nodes` has reached MAX_NODES.
    """
    game.nodes, game.layout = 0, _add_to_key(game.cells, game.outside << MAX_CELLS)
    for cell in range(game.cells):
        links = (game.adjacent[cell] << MAX_CELLS | game.corners[cell]) * 8 + game.lost_diagonals[
            cell
        ]
        game.layout = _add_to_key(game.layout, links)
    whole, most = (1 << game.cells) - 1, 0
    while most < 2 and _makes(game, most + 1, whole, game.intruders, True):
        most += 1
    least = most
    while least and not _makes(game, least, whole, game.intruders, False):
        least -= 1
    if least == most:
        return least, most, NO_CELL, NO_CELL
    return least, most, _vital_cell(game, least + 1, False), _vital_cell(game, most, True)
