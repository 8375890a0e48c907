"""Opening, saving and exporting games, and quitting, without losing anything."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from goterm.basics.errors import GotermError
from goterm.basics.search import Control
from goterm.commands.binding import quote
from goterm.commands.records import load_diagram
from goterm.commands.registry import run_line
from goterm.game.files import exists, expand
from goterm.game.formats.sgf import load_game, save_game
from goterm.game.game import Game
from goterm.session.collection import other_game, titles
from goterm.session.samples import is_sample
from goterm.session.viewing import for_viewing
from goterm.tui.controls.keymap import Action
from goterm.tui.controls.play import hurry
from goterm.tui.screens.dialog import Item, Menu, confirmation
from goterm.tui.screens.finder import FilePicker
from goterm.tui.screens.form import Answers, Field, Form
from goterm.tui.state.app_state import Desk

Then = Callable[[], object] | None

EXPORTS = (
    ("p", "A picture, as SVG", "export_svg", ".svg"),
    ("t", "A text diagram", "export_diagram", ".txt"),
)


def guarding_changes(desk: Desk, verb: str, act: Callable[[], object]) -> None:
    """Do something that drops the game, asking first if it has changes that are not saved."""

    def go_ahead() -> None:
        hurry(desk)
        act()

    if not desk.shown.game.modified:
        go_ahead()
        return
    items = [
        Item("No, go back", lambda: None, "n"),
        Item(f"Save, then {verb}", partial(save, desk, go_ahead), "s"),
        Item(f"Yes, {verb} without saving", go_ahead, "y"),
    ]
    question = f"This game has changes that are not saved. {verb.capitalize()} anyway?"
    desk.host.ask(Menu("Unsaved changes", items, question))


def guarding_files(desk: Desk, paths: Sequence[Path], act: Callable[[], object]) -> None:
    """Do something that writes files, asking first if it would overwrite any."""
    if sample := next(filter(is_sample, paths), None):
        raise GotermError(f"cannot write file: {sample} is a sample, so choose another name")
    if taken := [str(path) for path in paths if exists(path)]:
        question = f"{', '.join(taken)} already exists. Overwrite it?"
        desk.host.ask(confirmation("Overwrite", question, "Yes, overwrite", act))
    else:
        act()


def replace_game(desk: Desk, read: Callable[[], Game], then: Then = None) -> None:
    def work(control: Control) -> None:
        desk.session.open(for_viewing(read()))

    def opened() -> None:
        desk.switches.editing, desk.switches.lighting = False, True
        introduce(desk)
        if then:
            then()

    guarding_changes(desk, "open another", partial(desk.do, work, "Opening", then=opened))


def introduce(desk: Desk) -> None:
    """Show what is most worth seeing in a game that has just been opened."""
    game = desk.shown.game
    desk.show_tab("game" if len(game.root.children) > 1 else "dragons")
    if len(game.collection) > 1:
        desk.say(f"This is game {game.index + 1} of {len(game.collection)} in the file.")


def open_file(desk: Desk, path: Path, then: Then = None) -> None:
    replace_game(desk, partial(load_game, path), then)


def pick_file(desk: Desk) -> None:
    desk.host.ask(FilePicker(partial(open_file, desk)))


def paste(desk: Desk, text: str) -> None:
    """Open a pasted record or diagram."""
    if "\n" in text.strip() or text.lstrip().startswith("("):
        work = partial(desk.do, lambda control: load_diagram(desk.session, text) and None)
        guarding_changes(desk, "open the pasted position", work)


def choose_game(desk: Desk) -> None:
    session, items = desk.session, list[Item]()
    if len(desk.shown.game.collection) < 2:
        raise GotermError("no collection: this file holds only one game")

    def turn_to(index: int) -> None:
        desk.do(lambda control: session.open(for_viewing(other_game(session.game, index))))

    def work(control: Control) -> None:
        for index, title in enumerate(titles(session.game)):
            items.append(Item(f"{index + 1:>3}  {title}", partial(turn_to, index)))

    desk.do(work, "Listing", then=lambda: desk.host.ask(Menu("Games in this file", items)))


def save(desk: Desk, then: Then = None) -> None:
    """Ask for the name, unless the game has an SGF file of its own."""
    path = desk.shown.game.path
    if not path or path.suffix.lower() != ".sgf" or is_sample(path):
        save_as(desk, then)
    elif path in desk.saved_to:
        _write(desk, path, then)
    else:
        items = [
            Item("No, choose another name", partial(save_as, desk, then), "n"),
            Item("Yes, overwrite", partial(_write, desk, path, then), "y"),
        ]
        desk.host.ask(Menu("Overwrite", items, f"Save over {path}?"))


def save_as(desk: Desk, then: Then = None) -> None:
    _ask_path(desk, "Save as", ".sgf", lambda path: _write(desk, path, then))


def _write(desk: Desk, path: Path, then: Then) -> None:
    def work(control: Control) -> str:
        save_game(desk.session.game, path)
        desk.saved_to.add(path)
        return f"Saved {path}."

    desk.do_now(work, then)


def choose_export(desk: Desk) -> None:
    def export(command: str, path: Path) -> None:
        line = f"{command} {quote(str(path))}"
        desk.do(lambda control: run_line(desk.session, line, control) and f"Wrote {path}.")

    items = [
        Item(words, partial(_ask_path, desk, words, suffix, partial(export, command)), key)
        for key, words, command, suffix in EXPORTS
    ]
    desk.host.ask(Menu("Export the board", items))


def _ask_path(desk: Desk, title: str, suffix: str, write: Callable[[Path], object]) -> None:
    own = desk.shown.game.path
    stem = "my-" * is_sample(own) + own.stem if own else f"game-{datetime.now():%Y%m%d-%H%M}"

    def read(answers: Answers) -> Callable[[], None]:
        path = expand(answers["file"])
        if not path.name or path.name == "..":
            raise GotermError("cannot write file: give it a name")
        if not path.suffix[1:].isalpha():  # the dot of a date starts no extension
            path = path.with_name(path.name + suffix)
        return partial(guarding_files, desk, [path], partial(write, path))

    desk.host.ask(Form(title, [Field("file", stem + suffix, "A name, or a path.")], read))


def quit_app(desk: Desk) -> None:
    guarding_changes(desk, "quit", desk.host.leave)


ACTIONS = (
    Action("file.open", "ctrl+o", "open a file", pick_file),
    Action("file.save", "w ctrl+s", "save", save),
    Action("file.save_as", "W", "save as", save_as),
    Action("file.export", "E", "export", choose_export, "Write the board as SVG, or as a diagram"),
    Action("file.games", "G", "games in this file", choose_game),
    Action("app.quit", "q ctrl+q", "quit", quit_app),
)
