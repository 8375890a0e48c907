"""The arena as kernels see it. `surroundings.py` marks it out."""

from typing import Annotated

from goterm.engine.board.points import MAX_AREA, POINTS
from goterm.jit.records import Int8s, Int16s, Record

FAR = 100


class Arena(Record):
    """The part of the board in which the fight is played out."""

    target: int  # a stone of the string that has to live
    defender: int
    stone_count: int
    stones: Annotated[Int16s, MAX_AREA]  # the network's ownership of these is the dragon's value
    point_count: int
    points: Annotated[Int16s, MAX_AREA]  # all that either side may play on in a playout
    open_to: Annotated[Int8s, POINTS]  # bit `colour` is set if that side may
    hostile: Annotated[Int8s, POINTS]  # 1 on the attacker's ground outside, closed to the defender
    distance: Annotated[Int8s, POINTS]  # from the dragon, or FAR
    way_out: Annotated[Int8s, POINTS]  # 1 where a move by the defender is an escaping move
    haven_count: int
    havens: Annotated[Int16s, MAX_AREA]  # a stone of each friend that lives by itself
