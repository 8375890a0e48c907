"""Changing the record: set-up stones, marks, comments, variations and game information."""

from collections.abc import Callable
from functools import partial

from goterm.basics.colour import Colour
from goterm.basics.vertex import Vertex
from goterm.game.game import Game
from goterm.game.limits import MAX_KOMI
from goterm.game.terms import KNOWN_RULES, parse_rules
from goterm.session.values import read_number
from goterm.tui.controls.keymap import Action
from goterm.tui.screens.dialog import Item, Menu
from goterm.tui.screens.form import Answers, Field, Form
from goterm.tui.state.app_state import Desk

MARKS = {
    "TR": ("t", "Triangle"),
    "SQ": ("s", "Square"),
    "CR": ("c", "Circle"),
    "MA": ("x", "Cross"),
}
INFORMATION = {
    "black": "PB",
    "black's rank": "BR",
    "white": "PW",
    "white's rank": "WR",
    "result": "RE",
    "date": "DT",
    "event": "EV",
    "place": "PC",
    "title": "GN",
}
NEXT_STONE = {None: Colour.BLACK, Colour.BLACK: Colour.WHITE, Colour.WHITE: None}


def edit(desk: Desk, change: Callable[[Game], object], done: str = "") -> None:
    def work(control: object) -> str:
        change(desk.session.game)
        return done

    desk.do_now(work)


def toggle_editing(desk: Desk) -> None:
    switches = desk.switches
    switches.editing, switches.searching, desk.focus = not switches.editing, False, "board"
    if switches.editing:
        desk.do(lambda control: desk.session.table.leave())


def place(colour: Colour | None, desk: Desk) -> None:
    vertex = desk.cursor
    edit(desk, lambda game: game.set_stones({vertex: colour}))


def cycle(desk: Desk, vertex: Vertex) -> None:
    edit(desk, lambda game: game.set_stones({vertex: NEXT_STONE[game.position[vertex]]}))


def choose_mark(desk: Desk) -> None:
    vertex = desk.cursor

    def mark(name: str | None) -> None:
        edit(desk, lambda game: game.set_mark(vertex, name))

    def label(answers: Answers) -> Callable[[], None]:
        return partial(edit, desk, lambda game: game.set_label(vertex, answers["label"]))

    field = Field("label", desk.shown.node.labels.get(vertex, ""), "Leave it empty for none.")
    items = [Item(words, partial(mark, name), key) for name, (key, words) in MARKS.items()]
    items.append(Item("No mark", partial(mark, None), "n"))
    items.append(Item("A label", lambda: desk.host.ask(Form("Label", [field], label)), "l"))
    desk.host.ask(Menu(f"Mark {vertex}", items))


def write_comment(desk: Desk) -> None:
    from goterm.tui.screens.writer import Writer  # slow to import, and seldom needed

    node = desk.shown.node

    def keep(text: str) -> None:
        def change(game: Game) -> None:
            with game.editing(node):  # the opponent may have moved meanwhile
                node.set_text("C", text)

        desk.show_tab("game")
        edit(desk, change)

    desk.host.ask(Writer(f"Comment on move {node.move_number}", node.comment, keep))


def edit_information(desk: Desk) -> None:
    root, terms = desk.shown.game.root, desk.shown.terms
    rules = [each.name for each in KNOWN_RULES]
    fields = [Field(label, root.text(name)) for label, name in INFORMATION.items()]
    fields += [Field("komi", f"{terms.komi:g}"), Field("rules", terms.rules.name, choices=rules)]

    def read(answers: Answers) -> Callable[[], None]:
        komi = read_number("komi", answers["komi"], -MAX_KOMI, MAX_KOMI)
        changed = {field.name for field in fields if answers[field.name] != field.as_typed}

        def change(game: Game) -> None:
            for label in changed & INFORMATION.keys():
                game.set_info(INFORMATION[label], answers[label])
            game.set_komi(komi)
            if "rules" in changed:
                desk.session.set_rules(parse_rules(answers["rules"]))

        return partial(edit, desk, change)

    desk.host.ask(Form("Game information", fields, read))


def _while_editing(name: str, keys: str, label: str, run: Callable[[Desk], object]) -> Action:
    return Action(f"edit.{name}", keys, label, run, "", "board", lambda desk: desk.switches.editing)


def _edits(change: Callable[[Game], object], done: str = "") -> Callable[[Desk], None]:
    return lambda desk: edit(desk, change, done)


ACTIONS = (
    _while_editing("black", "b", "black", partial(place, Colour.BLACK)),
    _while_editing("white", "w", "white", partial(place, Colour.WHITE)),
    _while_editing("remove", "x delete backspace", "remove", partial(place, None)),
    _while_editing("cycle", "enter space", "next colour", lambda desk: cycle(desk, desk.cursor)),
    _while_editing(
        "turn", "t", "who plays", _edits(lambda game: game.set_turn(game.position.to_play.opponent))
    ),
    _while_editing("take_back", "u", "undo", _edits(Game.undo_edit)),
    _while_editing("done", "e", "done", toggle_editing),
    Action("edit.stones", "e", "edit stones", toggle_editing, "Place and remove stones freely"),
    Action("edit.mark", "*", "mark or label", choose_mark),
    Action("edit.comment", "C", "comment", write_comment),
    Action("edit.information", "i", "game information", edit_information),
    Action(
        "edit.promote",
        "^",
        "promote variation",
        _edits(Game.promote, "This is now the main line."),
        "Make this variation the main line",
    ),
    Action(
        "edit.delete",
        "D",
        "delete variation",
        _edits(
            Game.delete_node, "Deleted, with all that followed. Undoing the edit brings it back."
        ),
        "Delete this move and all that follow it",
    ),
    Action("edit.undo", "z", "undo edit", _edits(Game.undo_edit), "Undo any change to the record"),
    Action("edit.redo", "Z", "redo edit", _edits(Game.redo_edit)),
)
