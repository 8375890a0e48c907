"""Moving between panes, stopping, and the terminal."""

from functools import partial

from goterm.tui.controls import files
from goterm.tui.controls.keymap import Action
from goterm.tui.state.app_state import Desk

TABS = ("dragons", "search", "game", "play", "review", "log")
READ_ON = "Scroll the words at the foot of the pane"


def focus(name: str, desk: Desk) -> None:
    desk.focus = name
    if name in TABS:
        desk.show_tab(name)
        desk.switches.searching = name == "search"


def cycle_focus(step: int, desk: Desk) -> None:
    """From the board, go first to the pane that is showing."""
    order = ("board", *TABS)
    if desk.focus == "board" and step > 0 and desk.tabs[-1] != TABS[-1]:
        focus(desk.tabs[-1], desk)
    elif desk.focus == "board":
        focus(order[step], desk)
    else:
        focus(order[(order.index(desk.focus) + step) % len(order)], desk)


def read_on(lines: int, desk: Desk) -> None:
    desk.host.scroll_words(lines)


def _pane_has_focus(desk: Desk) -> bool:
    return desk.focus in TABS


def escape(desk: Desk) -> None:
    """Stop or leave one thing, the most pressing first."""
    switches = desk.switches
    if desk.worker.job and desk.worker.job.label:
        desk.worker.stop()
    elif switches.analysing:
        switches.analysing = False
        desk.analyst.stop()
        desk.analysed = None
    elif desk.reviewer.job:
        desk.reviewer.stop()
    elif desk.shown.challenge:
        desk.do(lambda control: setattr(desk.session.debugger, "challenge", None))
    else:
        switches.searching = switches.editing = False
        desk.focus, desk.thought = "board", None


def interrupt(desk: Desk) -> None:
    if (desk.worker.job and desk.worker.job.label) or desk.switches.analysing or desk.reviewer.job:
        escape(desk)
    else:
        files.quit_app(desk)


ACTIONS = (
    Action("app.escape", "escape", "stop", escape, "Stop a search, or go back to the board"),
    Action("app.interrupt", "ctrl+c", "stop, or quit", interrupt),
    Action("app.next_pane", "tab", "next pane", partial(cycle_focus, 1)),
    Action("app.previous_pane", "shift+tab", "previous pane", partial(cycle_focus, -1)),
    *(
        Action(f"pane.{name}", str(number), f"{name} pane", partial(focus, name))
        for number, name in enumerate(("board", *TABS))
    ),
    Action("pane.read_on", "J", "read on", partial(read_on, 1), READ_ON, when=_pane_has_focus),
    Action("pane.read_back", "K", "read back", partial(read_on, -1), READ_ON, when=_pane_has_focus),
    Action("app.command", ":", "command", lambda desk: desk.host.open_command_line()),
    Action("app.palette", "ctrl+p", "palette", lambda desk: desk.host.open_palette()),
    Action("app.help", "? f1", "help", lambda desk: desk.host.open_help()),
    Action("app.repaint", "ctrl+l", "repaint", lambda desk: desk.host.repaint()),
    Action(
        "app.suspend",
        "ctrl+z",
        "suspend",
        lambda desk: desk.host.action_suspend_process(),
        "Go to the shell, until `fg`",
    ),
)
