"""What a reading is about: two strings, and what one side wants done with them.

That side is the seeker. The other, the holder, wins if nothing happens.
"""

from goterm.engine.board.board import Board
from goterm.engine.board.points import opponent
from goterm.engine.tactics.distance import FAR, DistanceMap, measure_distances
from goterm.engine.tactics.eye_regions import EyeRegions, find_eye_regions
from goterm.jit.kernel import kernel
from goterm.jit.records import Record

# What the seeker wants.
CAPTURE = 0  # to take the first string, which is also the second
CONNECTION = 1  # to join the two
LADDER = 2  # a CAPTURE by ataris alone

LONGEST_WAY = 6  # in moves, between strings that may still be joined
DETOUR = 2  # how much longer than the shortest a way may be, and still be looked at


class Fight(Record):
    goal: int
    first: int
    second: int
    first_colour: int
    second_colour: int
    holder: int
    # What `survey` has found in the latest position.
    eyes: EyeRegions  # of a string that is to be captured
    length: int  # of the shortest way between strings that are to be joined
    from_first: DistanceMap
    from_second: DistanceMap


@kernel
def set_fight(fight: Fight, board: Board, goal: int, first: int, second: int) -> None:
    fight.goal, fight.first, fight.second = goal, first, second
    fight.first_colour, fight.second_colour = board.colour[first], board.colour[second]
    fight.holder = opponent(fight.first_colour) if goal == CONNECTION else fight.first_colour


@kernel
def survey(fight: Fight, board: Board) -> None:
    """Find the ways between the strings, or their eyes. Both have to be on the board."""
    first, second = fight.first, fight.second
    if fight.goal == CONNECTION:
        fight.length = measure_distances(fight.from_first, board, first, second, FAR, DETOUR)
        if fight.length <= LONGEST_WAY:
            measure_distances(fight.from_second, board, second, first, fight.length + DETOUR, FAR)
    else:
        find_eye_regions(fight.eyes, board, first, first)
