"""The moves to try in a position, with what each costs, and how its two sides' chances look.

Costs, doubts and depths are all in half bits: what is half as likely costs 2 more.
"""

from typing import Annotated

from goterm.engine.board.board import Board, is_suicide
from goterm.jit.kernel import kernel
from goterm.jit.records import Int8, Int8s, Int16s, Record

MOST_CHOICES = 16
DEAREST = 100  # more than any depth


class Choices(Record):
    """The cheapest move comes first."""

    point: Annotated[Int16s, MOST_CHOICES]
    cost: Annotated[Int8s, MOST_CHOICES]  # by how unlikely it is to be the move that works
    motive: Annotated[Int8s, MOST_CHOICES]
    count: Int8
    doubt: Int8  # by how unlikely the side to move is to win
    their_doubt: Int8


@kernel
def add_choice(choices: Choices, point: int, cost: int, motive: int) -> None:
    """From a full list, the dearest move drops out."""
    index = int(choices.count)
    if index < MOST_CHOICES:
        choices.count += 1
    elif cost < choices.cost[index - 1]:
        index -= 1
    else:
        return
    while index and choices.cost[index - 1] > cost:
        choices.point[index], choices.cost[index] = (
            choices.point[index - 1],
            choices.cost[index - 1],
        )
        choices.motive[index] = choices.motive[index - 1]
        index -= 1
    choices.point[index], choices.cost[index], choices.motive[index] = point, cost, motive


@kernel
def add_forced(choices: Choices, board: Board, point: int, motive: int) -> None:
    """List a move that costs nothing, unless it is suicide or is listed already."""
    for index in range(choices.count):
        if choices.point[index] == point:
            return
    if not is_suicide(board, point, board.to_play):
        add_choice(choices, point, 0, motive)


@kernel
def copy_choices(source: Choices, target: Choices) -> None:
    target.count, target.doubt, target.their_doubt = source.count, source.doubt, source.their_doubt
    for index in range(MOST_CHOICES):
        target.point[index], target.cost[index] = source.point[index], source.cost[index]
        target.motive[index] = source.motive[index]
