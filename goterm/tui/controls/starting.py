"""Starting something: a new game, a sample, or a game that autosave kept."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from goterm.basics.colour import Colour
from goterm.basics.rules import JAPANESE
from goterm.basics.settings import MAX_LEVEL
from goterm.basics.vertex import MAX_SIZE, MIN_SIZE
from goterm.game.files import samples_folder
from goterm.game.game import Game
from goterm.game.terms import KNOWN_RULES
from goterm.session.recovery import Recovery, recoverable
from goterm.session.samples import samples
from goterm.session.setup import BOARD_CHOICES, GameSetup
from goterm.session.values import read_integer
from goterm.tui.controls import files, tour
from goterm.tui.controls.keymap import Action
from goterm.tui.screens.dialog import Item, Menu
from goterm.tui.screens.form import Answers, Field, Form
from goterm.tui.state.app_state import Desk

MOST_OFFERED = 5


def welcome(desk: Desk) -> None:
    kept = recoverable()
    items = [
        Item("New game", partial(ask_new_game, desk), "n", "against goterm, a friend or an engine"),
        Item("Sample", partial(choose_sample, desk), "s", "games and problems to study"),
        Item("Open a file", partial(files.pick_file, desk), "o", "SGF, or a text diagram"),
        Item("Set up a position", partial(ask_empty_board, desk), "e", "to ask about it"),
        Item("Quit", partial(files.quit_app, desk), "q"),
    ]
    if len(kept) > 1:
        items.insert(1, Item("Earlier games", partial(choose_kept, desk), "g", "kept by autosave"))
    if kept:
        label = "Recover the game" if kept[0].interrupted else "Last game"
        last = Item(label, partial(recover, desk, kept[0]), "l", kept[0].description)
        items.insert(0 if kept[0].interrupted else 1, last)
    guide = Item("Take the tour", partial(start_tour, desk), "t", "two minutes, on a sample game")
    items.insert(0 if tour.is_due(desk) and not kept else len(items) - 1, guide)
    desk.host.ask(Menu("goterm", items, "Play Go, inspect dragons, and step through proofs."))


def offer_interrupted(desk: Desk) -> None:
    """Offer each interrupted game once. After that it is among the earlier games."""
    offered = desk.memory.recall("offered")
    names = {f"{kept.record.name} {kept.saved_at}": kept for kept in recoverable()}
    fresh = [name for name, kept in names.items() if kept.interrupted and name not in offered]

    def decline() -> None:
        for name in fresh:
            desk.memory.note("offered", name)

    if fresh:
        items = [
            Item(
                f"Recover {names[name].description}", partial(recover, desk, names[name]), str(key)
            )
            for key, name in enumerate(fresh[:MOST_OFFERED], start=1)
        ]
        items.append(Item("Not now; it stays in the start menu", decline, "n"))
        desk.host.ask(Menu("Recover", items, "goterm was interrupted, and kept your game."))


def choose_kept(desk: Desk) -> None:
    if items := [Item(str(kept), partial(recover, desk, kept)) for kept in recoverable()]:
        desk.host.ask(Menu("Games kept by autosave", items))
    else:
        desk.say("Autosave holds no other game.")


def recover(desk: Desk, kept: Recovery) -> None:
    def work(control: object) -> str:
        desk.session.autosave.restore(kept)
        return f"Recovered {kept.description}."

    act = partial(desk.do, work, "Recovering", then=partial(_sat_down, desk))
    files.guarding_changes(desk, "open another", act)


def choose_sample(desk: Desk) -> None:
    items = [Item(path.stem, partial(files.open_file, desk, path)) for path in samples()]
    desk.host.ask(Menu("Samples", items))


def start_tour(desk: Desk) -> None:
    files.open_file(desk, samples_folder() / tour.SAMPLE, then=partial(tour.begin, desk))


def ask_empty_board(desk: Desk) -> None:
    def edit() -> None:
        desk.switches.editing = True

    def read(answers: Answers) -> Callable[[], None]:
        size = read_integer("size", answers["size"], MIN_SIZE, MAX_SIZE)
        return partial(files.replace_game, desk, partial(Game.new, size), edit)

    desk.host.ask(Form("Set up a position", [Field("size", "19", "From 2 to 25.")], read))


def ask_new_game(desk: Desk) -> None:
    def read(answers: Answers) -> Callable[[], None]:
        setup = _setup_from(answers)
        setup.new_game()  # refuses a handicap that does not fit
        return partial(files.guarding_changes, desk, "start anew", partial(start, desk, setup))

    desk.host.ask(Form("New game", _fields(desk), read))


def ask_play_on(desk: Desk) -> None:
    def read(answers: Answers) -> Callable[[], None]:
        return partial(start, desk, _setup_from(answers), join=True)

    to_play = str(desk.shown.position.to_play)
    fields = [
        replace(field, value=to_play) if field.name == "colour" else field
        for field in _fields(desk)
        if field.name not in BOARD_CHOICES
    ]
    desk.host.ask(Form("Play on from here", fields, read))


def start(desk: Desk, setup: GameSetup, join: bool = False) -> None:
    table = desk.session.table
    begin = table.join if join else table.start
    desk.do(lambda control: begin(setup), "Starting the game", then=partial(_sat_down, desk))


def _sat_down(desk: Desk) -> None:
    playing = desk.shown.setup is not None
    desk.switches.editing, desk.switches.lighting, desk.focus = False, not playing, "board"
    desk.show_tab("play" if playing else "dragons")


def _setup_from(answers: Answers) -> GameSetup:
    return GameSetup().changed({name: text for name, text in answers.items() if text})


def _fields(desk: Desk) -> list[Field]:
    setup, settings = desk.shown.setup or desk.config.setup, desk.session.settings
    rules = setup.rules or desk.session.house_rules.rules or JAPANESE
    rule_names = [each.name for each in KNOWN_RULES]
    mirror = settings.mirror if setup.mirror is None else setup.mirror
    return [
        Field("size", str(setup.size), "From 2 to 25. The usual sizes are 9, 13 and 19."),
        Field("colour", str(setup.colour), "Yours. Black moves first.", list(map(str, Colour))),
        Field("opponent", setup.opponent, "goterm, human, or the command line of a GTP engine."),
        Field(
            "level",
            str(setup.level or settings.level),
            "A beginner can win at level 1.",
            [str(level) for level in range(1, MAX_LEVEL + 1)],
        ),
        Field("handicap", str(setup.handicap), "Stones for Black."),
        Field("komi", "" if setup.komi is None else f"{setup.komi:g}", "Empty for the usual."),
        Field("rules", rules.name, "", rule_names),
        Field("clock", setup.clock, "Empty, 30m, 10m+5x30s, 10m+25/5m or 5m+10s (Fischer)."),
        Field("mirror", "on" if mirror else "off", "goterm copies your moves.", ["off", "on"]),
    ]


ACTIONS = (
    Action("start.menu", "S", "start menu", welcome),
    Action("start.new", "ctrl+n", "new game", ask_new_game),
    Action("start.play_on", "V", "play on from here", ask_play_on, "Choose an opponent and clock"),
    Action("start.sample", "", "open a sample", choose_sample),
    Action("start.position", "", "set up a position", ask_empty_board),
    Action("start.recover", "", "earlier games", choose_kept, "Open a game that autosave kept"),
    Action("start.tour", "", "take the tour", start_tour),
)
