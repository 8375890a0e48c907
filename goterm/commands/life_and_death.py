"""Solving life and death: alive, seki, ko or dead, with the move and a proof."""

from goterm.basics.colour import Colour
from goterm.commands.arguments import Stone
from goterm.commands.registry import command
from goterm.engine.solver.result import Answer
from goterm.session.answer_text import explanation, headline
from goterm.session.session import Session


def _answer_text(answer: Answer) -> str:
    return "\n".join([headline(answer), *explanation(answer)])


@command(reply=_answer_text, fails=("there is no problem to solve",), analyze="string")
def life_and_death(session: Session, color: Colour, *vertex: Stone) -> Answer:
    """Whether a group is `alive`, `seki`, `ko` or `dead` with COLOR to play; the move; the basis.

    The vertices name the group's strings. With none, it is the group that the position is about.
    The move is PASS if none is needed or none helps. The basis is `proved` (on the whole board),
    `solved` (given the frame) or `read` (which can be wrong). The setting `solve_seconds` is its
    budget.
    """
    solver = session.engine.solver
    return solver.solve(solver.problems(session.position.with_turn(color), vertex), session.control)
