"""Solving a group: naming it, drawing its region, and asking more about the answer."""

from collections.abc import Callable
from functools import partial

from goterm.basics.errors import GotermError
from goterm.basics.search import Control
from goterm.engine.solver.result import Points
from goterm.game.regions import rectangle
from goterm.tui.controls import search
from goterm.tui.controls.keymap import Action
from goterm.tui.state.app_state import AppState
from goterm.tui.state.solution_view import SolutionView

KERNELS = "dragons"  # they find the group, and are compiled after the solver and the network


def publish(state: AppState, row: int = 0) -> None:
    """Put the answer into words on the worker's thread, and show it with that row selected."""
    if solution := state.session.tsumego.solution:
        state.host.post(partial(state.show_solution, SolutionView.of(solution), row))


def solve(state: AppState) -> None:
    """On an empty point, with an answer on screen, it tries that move instead."""
    point = state.cursor
    if is_solved(state) and not state.view.position[point]:
        _work(state, lambda control: state.session.tsumego.try_move(point, control), row=1)
    else:
        _work(state, _solving(state))


def switch_sides(state: AppState) -> None:
    def work(control: Control) -> None:
        problem = state.session.tsumego.require_solution().answer.problem
        other = problem.position.to_play.opponent
        state.session.tsumego.solve(other, problem.group, control, partial(publish, state))

    _work(state, work)


def mark_first_moves(state: AppState) -> None:
    solving = None if is_solved(state) else _solving(state)

    def work(control: Control) -> None:
        if solving:
            solving(control)
        state.session.tsumego.first_moves(control, partial(publish, state))

    _work(state, work)


def show_short_proof(state: AppState) -> None:
    session, of_solution = state.session, is_solved(state)

    def work(control: Control) -> None:
        if of_solution:
            solution = session.tsumego.require_solution()
            view = SolutionView.of(solution, solution.short_proof(session.engine.solver, control))
        else:
            short, found = session.debugger.short_proof(), session.debugger.view()
            view = SolutionView.of_search(f"{found.title}, in short", found.root.verdict, short)
        state.host.post(partial(state.show_solution, view, 1))

    if not (of_solution or state.tree):
        raise GotermError("no proof: solve a group, or run a search to its end")
    state.focus = "search"
    state.show_tab("search")
    state.do(work, "Solving", needs="solver")


def step_through(state: AppState) -> None:
    if state.solution and (solution := state.solution.solution):
        search.open_life_and_death(state, solution.answer.problem.targets[0])


def name_string(state: AppState) -> None:
    position, named = state.view.position, state.named_stones
    colour, string = position.owner(state.cursor), position.string(state.cursor)
    same_colour = frozenset(stone for stone in named if position[stone] is colour)
    state.named, state.solution = (
        same_colour - string if string & named else same_colour | string,
        None,
    )
    state.say(
        f"{state.host.key('life.solve')} solves the lit strings as one group." * bool(state.named)
    )


def draw_region(state: AppState) -> None:
    """The first call fixes a corner. The second adds the rectangle, or takes it out if it is in."""
    corner, key, state.solution = state.corner, state.host.key("life.region"), None
    if corner is None:
        state.corner = state.cursor
        state.say(f"Move to the opposite corner, and press {key} again.")
        return
    points, region, state.corner = rectangle(corner, state.cursor), state.view.region, None
    _set_region(state, region - points if points <= region else region | points)
    state.say(f"Only the shaded points are in play. {key} adds a rectangle, or takes one out.")


def clear(state: AppState) -> None:
    state.named, state.corner, state.solution = frozenset(), None, None
    _set_region(state, frozenset())
    state.say("The solver finds the group and the frame itself.")


def is_solved(state: AppState) -> bool:
    return bool(state.solution and state.solution.solution)


def _set_region(state: AppState, points: Points) -> None:
    state.do_now(lambda control: setattr(state.session.tsumego, "region", points))


def _solving(state: AppState) -> Callable[[Control], None]:
    """The named strings, or the group at the cursor, or the one that the position is about."""
    session, point, named = state.session, state.cursor, state.named_stones

    def work(control: Control) -> None:
        tsumego, position = session.tsumego, session.position
        stones = named or (tsumego.group_at(point) if position[point] else ())
        tsumego.solve(position.to_play, stones, control, partial(publish, state))

    return work


def _work(state: AppState, work: Callable[[Control], object], row: int = 0) -> None:
    def run(control: Control) -> None:
        state.session.debugger.challenge = None
        work(control)
        publish(state, row)

    state.show_tab("search")
    state.do(run, "Solving", needs=KERNELS, gives_way=True)


ACTIONS = (
    Action(
        "life.solve",
        "v",
        "solve",
        solve,
        "Solve the group at the cursor; then, on an empty point, try that move",
    ),
    Action(
        "life.first_moves",
        "F",
        "first moves",
        mark_first_moves,
        "Mark every first move as living, seki, ko or dying",
    ),
    Action(
        "life.other_side",
        "t",
        "other side",
        switch_sides,
        "Solve it again, with the other side first",
        when=is_solved,
    ),
    Action(
        "life.step",
        "n",
        "step",
        step_through,
        "Open this problem's search, to step it",
        when=is_solved,
    ),
    Action("life.short", "U", "in short", show_short_proof, "Show the short version of a proof"),
    Action(
        "life.name", "+", "name the group", name_string, "Add this string to the group, or drop it"
    ),
    Action(
        "life.region", "a", "draw the region", draw_region, "Fix a corner of the region in play"
    ),
    Action("life.clear", "-", "clear", clear, "Forget the named group and the region"),
)
