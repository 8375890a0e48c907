"""The debugger: opening a search, stepping it, looking round its tree, and attacking a proof."""

import time
from collections.abc import Callable
from functools import partial

from goterm.basics.search import Control, Line
from goterm.basics.vertex import Vertex
from goterm.game.limits import MAX_SEARCH_NODES
from goterm.session.breakpoints import BreakOn, Breakpoint
from goterm.session.challenge import Challenge
from goterm.session.debugger import Debugger, Jump
from goterm.session.values import read_integer
from goterm.tui.controls.keymap import Action
from goterm.tui.screens.dialog import Item, Menu
from goterm.tui.screens.form import Answers, Field, Form
from goterm.tui.state.app_state import Desk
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


def publish(desk: Desk, fold: bool = False) -> None:
    """Read the tree on the worker's thread, and show it. `fold` keeps only the selected line."""
    debugger = desk.session.debugger
    tree = None
    if debugger.is_open:
        tree = SearchTree.read(debugger, frozenset({()}) if fold else desk.unfolded)
        desk.unfolded = tree.unfolded

    def show() -> None:
        before, desk.tree = desk.tree, tree
        desk.switches.searching = bool(tree)
        if tree and tree.view.finished and not (before and before.view.finished):
            desk.survey.follow(desk.shown, again=True)
        desk.host.redraw()

    desk.host.post(show)


def debug(
    desk: Desk,
    work: Callable[[Debugger, Control], object],
    label: str = "",
    *,
    needs: str = "",
    fold: bool = True,
) -> None:
    def run(control: Control) -> str | None:
        if not (needs or desk.session.debugger.is_open):
            return "No search is open. Put the cursor on a stone, and ask for its safety."
        answer = work(desk.session.debugger, control)
        publish(desk, fold)
        return answer if isinstance(answer, str) else None

    desk.show_tab("search")
    desk.do(run, label, needs=needs, gives_way=label == RUNNING)


def open_safety(desk: Desk) -> None:
    session, vertex = desk.session, desk.cursor
    desk.shown.position.owner(vertex)

    def work(debugger: Debugger, control: Control) -> None:
        debugger.open(session.engine.prover.search(session.position, vertex))

    debug(desk, work, OPENING, needs="solver")


def choose_reader(desk: Desk) -> None:
    desk.shown.position.owner(desk.cursor)
    items = [Item("Is it safe, with a proof?", partial(open_safety, desk), "s")]
    for kind, (key, question, second) in READERS.items():
        act = _ask_second_stone if second else _open_reader
        items.append(Item(question, partial(act, desk, kind), key))
    desk.host.ask(Menu(f"Read about {desk.cursor}", items))


def _ask_second_stone(desk: Desk, kind: str) -> None:
    position, (_, question, second) = desk.shown.position, READERS[kind]

    def read(answers: Answers) -> Callable[[], None]:
        position.owner(other := Vertex.parse(answers["stone"], position.size))
        return partial(_open_reader, desk, kind, other)

    desk.host.ask(Form(question, [Field("stone", help=second)], read))


def _open_reader(desk: Desk, kind: str, *others: Vertex) -> None:
    session, vertices = desk.session, (desk.cursor, *others)

    def work(debugger: Debugger, control: Control) -> None:
        debugger.open(session.engine.inspector.search(kind, session.position, vertices))

    debug(desk, work, OPENING, needs="dragons")


def run(desk: Desk, nodes: int = MAX_SEARCH_NODES) -> None:
    def work(debugger: Debugger, control: Control) -> None:
        goal, shown_at = debugger.search.nodes + nodes, time.monotonic()
        while True:
            view = debugger.run(control, min(RUN_STRIDE, goal - debugger.search.nodes))
            if view.finished or view.paused_by or view.nodes >= goal:
                return
            if time.monotonic() - shown_at > LIVE_SECONDS:
                publish(desk, fold=True)
                shown_at = time.monotonic()

    debug(desk, work, RUNNING)


def run_or_pause(desk: Desk) -> None:
    if (job := desk.worker.job) and job.label == RUNNING:
        desk.worker.stop()
    else:
        run(desk)


def ask_nodes(desk: Desk) -> None:
    def read(answers: Answers) -> Callable[[], None]:
        return partial(run, desk, read_integer("nodes", answers["nodes"], 1, MAX_SEARCH_NODES))

    desk.host.ask(Form("Run", [Field("nodes", "100", "A breakpoint may stop it sooner.")], read))


def ask_breakpoint(desk: Desk) -> None:
    def read(answers: Answers) -> Callable[[], None]:
        if answers["break on"] == "nothing":
            return partial(
                debug, desk, lambda debugger, _: debugger.breakpoints.clear(), fold=False
            )
        point = Breakpoint.parse(answers["break on"], answers["value"], desk.shown.position.size)
        return partial(
            debug, desk, lambda debugger, _: debugger.breakpoints.append(point), fold=False
        )

    fields = [
        Field("break on", choices=[*BreakOn, "nothing"], help='"nothing" clears them all.'),
        Field("value", str(desk.cursor), "A vertex or pass, a depth, or a verdict such as safe."),
    ]
    desk.host.ask(Form("Add a breakpoint", fields, read))


def select(desk: Desk, line: Line) -> None:
    debug(desk, lambda debugger, control: debugger.select(line), fold=False)


def jump(where: Jump, desk: Desk) -> None:
    debug(desk, lambda debugger, control: debugger.jump(where), fold=False)


def fold(open_it: bool | None, desk: Desk) -> None:
    """Unfold the selected node, or fold it; None toggles. With nothing to do, move that way."""

    def work(debugger: Debugger, control: Control) -> None:
        line, children = debugger.selected, debugger.children(debugger.selected)
        is_open = line in desk.unfolded and bool(children)
        if open_it is not is_open:
            desk.unfolded = desk.unfolded - {line} if is_open else desk.unfolded | {line}
        else:
            debugger.select(children[0].line if is_open else line[:-1])

    debug(desk, work, fold=False)


def toggle_proof_only(desk: Desk) -> None:
    def work(debugger: Debugger, control: Control) -> str:
        debugger.proof_only = not debugger.proof_only
        return "Showing the proof only." if debugger.proof_only else "Showing everything tried."

    debug(desk, work, fold=False)


def challenge(desk: Desk) -> None:
    session, vertex = desk.session, desk.cursor

    def work(control: Control) -> str:
        if session.debugger.challenge:
            session.debugger.challenge = None
            return "Back in the game."
        prover, position = session.engine.prover, session.position
        session.debugger.challenge = Challenge(prover, position, vertex, control)
        return "The game itself is not changed."

    desk.switches.searching, desk.focus = False, "board"
    desk.show_tab("search")
    desk.do(work, "Looking for a proof", needs="solver")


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
        lambda desk: debug(desk, Debugger.step, fold=False),
        "Search one more node",
    ),
    Action(
        "search.back",
        "b",
        "step back",
        lambda desk: debug(desk, Debugger.back, "Stepping back", fold=False),
        "Take the last node back",
    ),
    Action("search.run_nodes", "N", "run nodes", ask_nodes, "Search a given number of nodes"),
    Action("search.run", "c", "run", run_or_pause, "Run the search to its end, or pause"),
    Action(
        "search.solve",
        "f",
        "finish subtree",
        lambda desk: debug(desk, Debugger.solve_subtree, RUNNING),
        "Run until the selected node is solved",
    ),
    Action("search.break", "B", "breakpoint", ask_breakpoint, "Break on a move, depth or verdict"),
    Action("search.proof", "P", "proof only", toggle_proof_only, "The proof alone, or every try"),
    Action("search.kill", "x", "try to kill it", challenge, "Try to kill it: the proof answers"),
)
