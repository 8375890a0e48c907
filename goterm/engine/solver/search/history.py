"""The history heuristic: what one search has learned about which moves work.

The same small fight comes up under many other moves, so a move that was proved once is tried sooner
after the same move of the opponent's, and wherever the points round it are the same.
"""

from typing import Annotated

from goterm.engine.solver.state import ATTACKER, DEFENDER, State
from goterm.engine.solver.tuning import Tuning
from goterm.jit.kernel import kernel
from goterm.jit.point_set import SIDE
from goterm.jit.records import Float32s, Record

SLOTS = 32749  # a prime


class History(Record):
    merit: Annotated[Float32s, SLOTS]


@kernel(inline=True)
def _slots(state: State, last: int, move: int) -> tuple[int, int]:
    row, column, shape = move // SIDE, move % SIDE, 2 * move + state.mover
    reply = (last + 2) * 2 * SIDE * SIDE + shape
    for near in range(max(row - 1, 0), row + 2):
        for side in (DEFENDER, ATTACKER):
            shape = shape << 3 | (state.stones[side].rows[near] << 1 >> column) & 7
    return reply % SLOTS, shape % SLOTS


@kernel
def merit_of(history: History, tuning: Tuning, state: State, last: int, move: int) -> float:
    """What to add to the move's logit."""
    reply, shape = _slots(state, last, move)
    return tuning.same_reply * history.merit[reply] + tuning.same_shape * history.merit[shape]


@kernel
def learn(history: History, rate: float, state: State, last: int, move: int, proved: bool) -> None:
    for slot in _slots(state, last, move):
        history.merit[slot] += rate * ((1.0 if proved else -1.0) - history.merit[slot])
