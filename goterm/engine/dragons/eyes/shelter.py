"""Eye spaces: where one colour's stones shelter points, and what each such space is worth."""

from typing import Annotated

from goterm.engine.board.board import Board, liberties
from goterm.engine.board.points import (
    DIAGONALS,
    EDGE,
    EMPTY,
    MAX_AREA,
    NEIGHBOURS,
    NO_POINT,
    POINTS,
    STRIDE,
    opponent,
)
from goterm.engine.dragons.eyes.game import MAX_CELLS, MAX_NODES, NO_CELL, EyeGame, solve_eye_game
from goterm.jit.kernel import entry_point, kernel
from goterm.jit.records import Int8s, Int16s, Record

# What a point is to the colour whose eyes are sought. Dead enemy stones are OPEN or SHELTERED.
OFF_BOARD, WALL, ENEMY, OPEN, SHELTERED = range(5)

PRISON = 12  # enemy stones count as dead in a closed region of at most this many points
WIDEST_GAP = 3  # points between a stone and the edge, or another stone, that are still sheltered
# A space too large to search is judged by its points, less its margins and enemy stones.
ROOM_FOR_TWO, ROOM_FOR_ONE = 6, 2


class EyeSpace(Record):
    start: int  # its points are `Eyes.points[start:end]`
    end: int
    least: int  # the eyes that it yields if the opponent plays first
    most: int  # and if its owner does
    attack: int  # the vital points, or NO_POINT
    defence: int


class Eyes(Record):
    colour: int
    role: Annotated[Int8s, POINTS]
    seen: Annotated[Int8s, POINTS]
    points: Annotated[Int16s, MAX_AREA]
    listed: int
    space: EyeSpace  # the one last measured
    game: EyeGame


@kernel
def _gather(eyes: Eyes, seed: int, lowest_role: int) -> int:
    """List the unseen points joined to `seed` that have at least that role. Returns the start."""
    start = index = eyes.listed
    eyes.points[start], eyes.seen[seed] = seed, 1
    eyes.listed += 1
    while index < eyes.listed:
        for step in NEIGHBOURS:
            point = eyes.points[index] + step
            if eyes.role[point] >= lowest_role and not eyes.seen[point]:
                eyes.points[eyes.listed], eyes.seen[point] = point, 1
                eyes.listed += 1
        index += 1
    return start


@kernel
def _forget(eyes: Eyes) -> None:
    eyes.listed = 0
    for point in range(POINTS):
        eyes.seen[point] = 0


@kernel(inline=True)
def _beside(eyes: Eyes, point: int, role: int) -> int:
    count = 0
    for step in NEIGHBOURS:
        count += eyes.role[point + step] == role
    return count


@kernel
def _shelter_closed_regions(board: Board, eyes: Eyes) -> None:
    _forget(eyes)
    for seed in range(POINTS):
        if eyes.role[seed] < ENEMY or eyes.seen[seed]:
            continue
        start, enemies = _gather(eyes, seed, ENEMY), 0
        for index in range(start, eyes.listed):
            enemies += eyes.role[eyes.points[index]] == ENEMY
        area, whole = eyes.listed - start, board.width * board.width
        if (enemies == 0 and 4 * area < 3 * whole) or area <= min(PRISON, whole // 4):
            for index in range(start, eyes.listed):
                eyes.role[eyes.points[index]] = SHELTERED


@kernel
def _lies_in_gap(eyes: Eyes, point: int, step: int, cover: int) -> bool:
    """Whether a short line through `point` ends in `cover` or a wall, and in that or the edge."""
    gap, edges = 1, 0
    for direction in (step, -step):
        end = point + direction
        while eyes.role[end] >= OPEN and eyes.role[end] != cover and gap <= WIDEST_GAP:
            end, gap = end + direction, gap + 1
        if eyes.role[end] == ENEMY:
            return False
        edges += eyes.role[end] == OFF_BOARD
    return gap <= WIDEST_GAP - (edges == 0) and edges < 2


@entry_point
def find_shelter(board: Board, colour: int, dead: Int8s, eyes: Eyes) -> None:
    """Fill in `eyes.role`, ready for `measure_space`. `dead` marks stones of either colour."""
    eyes.colour = colour
    for point in range(POINTS):
        content = board.colour[point]
        if content == EDGE:
            eyes.role[point] = OFF_BOARD
        elif content == EMPTY or (dead[point] and content != colour):
            eyes.role[point] = OPEN
        else:
            eyes.role[point] = WALL if content == colour and not dead[point] else ENEMY
    _shelter_closed_regions(board, eyes)
    for cover in (WALL, SHELTERED):
        for point in range(POINTS):
            eyes.seen[point] = (
                eyes.role[point] == OPEN
                and not _beside(eyes, point, ENEMY)
                and (
                    _lies_in_gap(eyes, point, 1, cover) or _lies_in_gap(eyes, point, STRIDE, cover)
                )
            )
        for point in range(POINTS):
            if eyes.seen[point]:
                eyes.role[point] = SHELTERED
    _forget(eyes)


@kernel(inline=True)
def _cell_of(game: EyeGame, point: int) -> int:
    for cell in range(min(game.cells, MAX_CELLS)):
        if game.point[cell] == point:
            return cell
    return NO_CELL


@kernel
def _add_cell(game: EyeGame, point: int) -> None:
    """Cells beyond MAX_CELLS are counted but not stored, so the caller can see the overflow."""
    if _cell_of(game, point) == NO_CELL:
        if game.cells < MAX_CELLS:
            game.point[game.cells] = point
        game.cells += 1


@kernel
def _can_cut(board: Board, eyes: Eyes, point: int, corner: int) -> bool:
    """Whether an enemy on `corner`, diagonal to `point`, would stand between two strings."""
    first = point + (STRIDE if corner > point else -STRIDE)
    second = corner + point - first
    solid = eyes.role[first] == WALL and eyes.role[second] == WALL
    return not (solid and board.head[first] == board.head[second])


@kernel
def _can_be_entered(board: Board, eyes: Eyes, point: int) -> bool:
    room = _beside(eyes, point, OPEN)
    for step in NEIGHBOURS:
        if board.colour[point + step] == opponent(eyes.colour) and eyes.role[point + step] == ENEMY:
            room += liberties(board, point + step) - 1
    return eyes.role[point] == OPEN and board.colour[point] == EMPTY and room >= 2


@kernel
def _link_cell(board: Board, eyes: Eyes, cell: int) -> None:
    game = eyes.game
    point, on_edge = game.point[cell], False
    game.adjacent[cell] = game.corners[cell] = game.lost_diagonals[cell] = 0
    game.intruders |= (board.colour[point] != EMPTY) << cell
    for step in NEIGHBOURS:
        other = _cell_of(game, point + step)
        if other != NO_CELL:
            game.adjacent[cell] |= 1 << other
        elif eyes.role[point + step] == ENEMY or eyes.role[point + step] == OPEN:
            game.outside |= 1 << cell
    for step in DIAGONALS:
        corner, other = point + step, _cell_of(game, point + step)
        on_edge |= eyes.role[corner] == OFF_BOARD
        if _can_cut(board, eyes, point, corner):
            game.lost_diagonals[cell] += eyes.role[corner] == ENEMY
            if other != NO_CELL:
                game.corners[cell] |= 1 << other
    game.lost_diagonals[cell] += on_edge


@kernel
def _set_up_game(board: Board, eyes: Eyes, points: Int16s) -> None:
    game = eyes.game
    game.cells = game.outside = game.intruders = 0
    for index in range(len(points)):
        _add_cell(game, points[index])
    for index in range(len(points)):
        point = points[index]
        for step in NEIGHBOURS:
            if eyes.role[point + step] == OPEN:
                _add_cell(game, point + step)
        for step in DIAGONALS:
            if _can_be_entered(board, eyes, point + step) and _can_cut(
                board, eyes, point, point + step
            ):
                _add_cell(game, point + step)
    if game.cells <= MAX_CELLS:
        for cell in range(game.cells):
            _link_cell(board, eyes, cell)


@entry_point
def measure_space(board: Board, eyes: Eyes, seed: int) -> bool:
    """Describe the space at `seed` in `eyes.space`, unless it is none or was measured before."""
    if eyes.role[seed] != SHELTERED or eyes.seen[seed]:
        return False
    space, game = eyes.space, eyes.game
    space.start = _gather(eyes, seed, SHELTERED)
    space.end, space.attack, space.defence = eyes.listed, NO_POINT, NO_POINT
    room = 0.0
    for index in range(space.start, space.end):
        point = eyes.points[index]
        room += (1.0 if board.colour[point] == EMPTY else 0.7) - _beside(eyes, point, OPEN) / 2
    space.least = 2 if room >= ROOM_FOR_TWO else int(room >= ROOM_FOR_ONE)
    space.most = min(space.least + 1, 2)
    if room < ROOM_FOR_TWO + 2:
        _set_up_game(board, eyes, eyes.points[space.start : space.end])
        if game.cells <= MAX_CELLS:
            least, most, attack, defence = solve_eye_game(game)
            if game.nodes < MAX_NODES:
                space.least, space.most = least, most
                space.attack = NO_POINT if attack == NO_CELL else game.point[attack]
                space.defence = NO_POINT if defence == NO_CELL else game.point[defence]
    return True


@entry_point
def is_false_eye(board: Board, eyes: Eyes, point: int) -> bool:
    """Whether enemy stones on its diagonals will force the owner to fill the sheltered `point`."""
    lost, on_edge = 0, False
    for step in DIAGONALS:
        on_edge |= eyes.role[point + step] == OFF_BOARD
        lost += eyes.role[point + step] == ENEMY and _can_cut(board, eyes, point, point + step)
    return lost + on_edge >= 2
