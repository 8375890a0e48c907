"""The debugger: opening a search, stepping it, looking round its tree, and opposing a proof."""

import time
from collections.abc import Callable
from functools import partial

from goterm.basics.search import Control, Line
from goterm.basics.vertex import Vertex
from goterm.game.limits import MAX_SEARCH_NODES
from goterm.session.breakpoints import BreakOn, Breakpoint
from goterm.session.challenge import Challenge, TryToKill, TryToLive
from goterm.session.debugger import Debugger, Jump
from goterm.session.values import read_integer
from goterm.tui.controls.keymap import Action
from goterm.tui.screens.dialog import Item, Menu
from goterm.tui.screens.form import Answers, Field, Form
from goterm.tui.state.app_state import AppState
from goterm.tui.state.search_tree import SearchTree

OPENING, RUNNING = "Opening the search", "Searching"
RUN_STRIDE = 2000  # nodes
LIVE_SECONDS = 0.1

# Each reader's key, its question, and what its second vertex is, if it takes one.
READERS = {
    "owl_attack": ("k", "Can this dragon be killed?", ""),
    "owl_defend": ("v", "Can this dragon live?", ""),
    "attack": ("a", "Can this string be captured?", ""),
    "defend": ("d", "Can this string be saved?", ""),
    "ladder_attack": ("l", "Does the ladder work?", ""),
    "connect": ("c", "Can it connect to another string?", "A stone of the same colour."),
    "disconnect": ("x", "Can it be cut from another string?", "A stone of the same colour."),
    "semeai": ("r", "Who wins the capturing race?", "A stone of the enemy dragon."),
}


def publish(state: AppState, fold: bool = False) -> None:
    """Read the tree on the worker's thread, and show it. `fold` keeps only the selected line."""
    debugger = state.session.debugger
    tree = None
    if debugger.is_open:
        tree = SearchTree.read(debugger, frozenset({()}) if fold else state.unfolded)
        state.unfolded = tree.unfolded

    def show() -> None:
        before, state.tree = state.tree, tree
        state.switches.searching = bool(tree)
        state.solution = None if tree else state.solution
        if tree and tree.view.finished and not (before and before.view.finished):
            state.analysis.follow(state.view, again=True)
        state.host.redraw()

    state.host.post(show)


def debug(
    state: AppState,
    work: Callable[[Debugger, Control], object],
    label: str = "",
    *,
    needs: str = "",
    fold: bool = True,
) -> None:
    def run(control: Control) -> str | None:
        if not (needs or state.session.debugger.is_open):
            return "No search is open. Put the cursor on a stone, and ask for its safety."
        answer = work(state.session.debugger, control)
        publish(state, fold)
        return answer if isinstance(answer, str) else None

    state.show_tab("search")
    state.do(run, label, needs=needs, gives_way=label == RUNNING)


def open_safety(state: AppState) -> None:
    session, vertex = state.session, state.cursor
    state.view.position.owner(vertex)

    def work(debugger: Debugger, control: Control) -> None:
        debugger.open(session.engine.prover.search(session.position, vertex))

    debug(state, work, OPENING, needs="solver")


def open_life_and_death(state: AppState, stone: Vertex) -> None:
    def work(debugger: Debugger, control: Control) -> None:
        debugger.open(state.session.tsumego.search(stone))

    debug(state, work, OPENING, needs="dragons")


def choose_reader(state: AppState) -> None:
    state.view.position.owner(state.cursor)
    items = [Item("Is it safe, with a proof?", partial(open_safety, state), "s")]
    solving = partial(open_life_and_death, state, state.cursor)
    items.append(Item("Is it alive, seki, ko or dead, with a proof?", solving, "p"))
    for kind, (key, question, second) in READERS.items():
        act = _ask_second_stone if second else _open_reader
        items.append(Item(question, partial(act, state, kind), key))
    state.host.ask(Menu(f"Read about {state.cursor}", items))


def _ask_second_stone(state: AppState, kind: str) -> None:
    position, (_, question, second) = state.view.position, READERS[kind]

    def read(answers: Answers) -> Callable[[], None]:
        position.owner(other := Vertex.parse(answers["stone"], position.size))
        return partial(_open_reader, state, kind, other)

    state.host.ask(Form(question, [Field("stone", help=second)], read))


def _open_reader(state: AppState, kind: str, *others: Vertex) -> None:
    session, vertices = state.session, (state.cursor, *others)

    def work(debugger: Debugger, control: Control) -> None:
        debugger.open(session.engine.inspector.search(kind, session.position, vertices))

    debug(state, work, OPENING, needs="dragons")


def run(state: AppState, nodes: int = MAX_SEARCH_NODES) -> None:
    def work(debugger: Debugger, control: Control) -> None:
        goal, shown_at = debugger.search.nodes + nodes, time.monotonic()
        while True:
            view = debugger.run(control, min(RUN_STRIDE, goal - debugger.search.nodes))
            if view.finished or view.paused_by or view.nodes >= goal:
                return
            if time.monotonic() - shown_at > LIVE_SECONDS:
                publish(state, fold=True)
                shown_at = time.monotonic()

    debug(state, work, RUNNING)


def run_or_pause(state: AppState) -> None:
    if (job := state.worker.job) and job.label == RUNNING:
        state.worker.stop()
    else:
        run(state)


def ask_nodes(state: AppState) -> None:
    def read(answers: Answers) -> Callable[[], None]:
        return partial(run, state, read_integer("nodes", answers["nodes"], 1, MAX_SEARCH_NODES))

    state.host.ask(Form("Run", [Field("nodes", "100", "A breakpoint may stop it sooner.")], read))


def ask_breakpoint(state: AppState) -> None:
    def read(answers: Answers) -> Callable[[], None]:
        if answers["break on"] == "nothing":
            return partial(
                debug, state, lambda debugger, _: debugger.breakpoints.clear(), fold=False
            )
        point = Breakpoint.parse(answers["break on"], answers["value"], state.view.position.size)
        return partial(
            debug, state, lambda debugger, _: debugger.breakpoints.append(point), fold=False
        )

    fields = [
        Field("break on", choices=[*BreakOn, "nothing"], help='"nothing" clears them all.'),
        Field("value", str(state.cursor), "A vertex or pass, a depth, or a verdict such as safe."),
    ]
    state.host.ask(Form("Add a breakpoint", fields, read))


def select(state: AppState, line: Line) -> None:
    debug(state, lambda debugger, control: debugger.select(line), fold=False)


def jump(where: Jump, state: AppState) -> None:
    debug(state, lambda debugger, control: debugger.jump(where), fold=False)


def fold(open_it: bool | None, state: AppState) -> None:
    """Unfold the selected node, or fold it; None toggles. With nothing to do, move that way."""

    def work(debugger: Debugger, control: Control) -> None:
        line, children = debugger.selected, debugger.children(debugger.selected)
        is_open = line in state.unfolded and bool(children)
        if open_it is not is_open:
            state.unfolded = state.unfolded - {line} if is_open else state.unfolded | {line}
        else:
            debugger.select(children[0].line if is_open else line[:-1])

    debug(state, work, fold=False)


def toggle_proof_only(state: AppState) -> None:
    def work(debugger: Debugger, control: Control) -> str:
        debugger.proof_only = not debugger.proof_only
        return "Showing the proof only." if debugger.proof_only else "Showing everything tried."

    debug(state, work, fold=False)


def try_to_kill(state: AppState) -> None:
    session, vertex = state.session, state.cursor

    def begin(control: Control) -> Challenge:
        return TryToKill(session.engine.prover, session.position, vertex, control)

    _toggle_challenge(state, begin, "solver")


def try_to_live(state: AppState) -> None:
    session, vertex = state.session, state.cursor

    def begin(control: Control) -> Challenge:
        return TryToLive(session.position, session.tsumego.defence(vertex, control))

    _toggle_challenge(state, begin, "dragons")


def _toggle_challenge(state: AppState, begin: Callable[[Control], Challenge], needs: str) -> None:
    debugger = state.session.debugger

    def work(control: Control) -> str:
        debugger.challenge = None if debugger.challenge else begin(control)
        return "The game itself is not changed." if debugger.challenge else "Back in the game."

    state.switches.searching, state.focus = False, "board"
    state.show_tab("search")
    state.do(work, "Looking for a proof", needs=needs)


def _jump_action(where: Jump, key: str, label: str) -> Action:
    return Action(f"search.{where}", key, label, partial(jump, where), pane="search")


ACTIONS = (
    Action("search.unfold", "right l", "unfold", partial(fold, True), pane="search"),
    Action("search.fold", "left h", "fold", partial(fold, False), pane="search"),
    Action("search.toggle", "enter space", "fold or unfold", partial(fold, None), pane="search"),
    _jump_action(Jump.MAIN_LINE, "M", "main line"),
    _jump_action(Jump.LARGEST, "L", "largest subtree"),
    _jump_action(Jump.TWIN, "T", "transposition's twin"),
    _jump_action(Jump.ROOT, "home", "root"),
    _jump_action(Jump.LATEST, "end", "latest node"),
    Action("search.safety", "s", "safety", open_safety, "Open the safety search of this string"),
    Action("search.reader", "r", "read", choose_reader, "Open a ladder, cut, life or race to step"),
    Action(
        "search.step",
        "n",
        "step",
        lambda state: debug(state, Debugger.step, fold=False),
        "Search one more node",
    ),
    Action(
        "search.back",
        "b",
        "step back",
        lambda state: debug(state, Debugger.back, "Stepping back", fold=False),
        "Take the last node back",
    ),
    Action("search.run_nodes", "N", "run nodes", ask_nodes, "Search a given number of nodes"),
    Action("search.run", "c", "run", run_or_pause, "Run the search to its end, or pause"),
    Action(
        "search.solve",
        "f",
        "finish subtree",
        lambda state: debug(state, Debugger.solve_subtree, RUNNING),
        "Run until the selected node is solved",
    ),
    Action("search.break", "B", "breakpoint", ask_breakpoint, "Break on a move, depth or verdict"),
    Action("search.proof", "P", "proof only", toggle_proof_only, "The proof alone, or every try"),
    Action("search.kill", "x", "try to kill it", try_to_kill, "Try to kill it: the proof answers"),
    Action("search.live", "Y", "try to live", try_to_live, "Try to live: the proof answers"),
)
