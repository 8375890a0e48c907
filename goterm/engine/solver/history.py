"""What one search has learned about which defences work. No verdict rests on this.

The same small fight comes up under many other moves, so a defence that was proved once is tried
sooner after the same attack, and wherever the points round it are the same.
"""

from typing import Annotated

from goterm.engine.solver.state import ATTACKER, DEFENDER, State
from goterm.engine.solver.tuning import FAILURE, LEARNING_RATE, LESSON_WEIGHTS
from goterm.jit.kernel import kernel
from goterm.jit.point_set import SIDE
from goterm.jit.records import Float32s, Record

SLOTS = 65521  # a prime


class Lessons(Record):
    merit: Annotated[Float32s, SLOTS]


@kernel(inline=True)
def _slots(state: State, attack: int, move: int) -> tuple[int, int, int]:
    """Where the move's three lessons are kept."""
    row, column, shape = move // SIDE, move % SIDE, move
    for near in range(max(row - 1, 0), row + 2):
        for side in (DEFENDER, ATTACKER):
            shape = shape << 3 | (state.stones[side].rows[near] << 1 >> column) & 7
    return ((attack + 2) * SIDE * SIDE + move) % SLOTS, shape % SLOTS, move


@kernel(inline=True)
def merit_of(lessons: Lessons, state: State, attack: int, move: int) -> float:
    slots, merit = _slots(state, attack, move), 0.0
    for kind in range(3):
        merit += LESSON_WEIGHTS[kind] * lessons.merit[slots[kind]]
    return merit


@kernel
def learn(lessons: Lessons, state: State, attack: int, move: int, proved: bool) -> None:
    for slot in _slots(state, attack, move):
        lessons.merit[slot] += LEARNING_RATE * ((1.0 if proved else FAILURE) - lessons.merit[slot])
