"""The palette, the command line, help and key bindings."""

import pytest
from textual import events
from textual.command import CommandList

from goterm.commands.registry import all_commands
from goterm.session.config import Display, config_path
from goterm.tui.controls.commands import KERNELS, ask_arguments
from goterm.tui.controls.index import all_actions
from goterm.tui.style.look import Look
from goterm.tui.widgets.rows import LIST_BINDINGS, Page
from tests.diagrams import at
from tests.tui.driving import using
from tests.tui.manual import KEYS_PAGE, keys_page


def configure(text):
    config_path().parent.mkdir(parents=True, exist_ok=True)
    config_path().write_text(text)


async def test_the_palette_matches_loosely_offers_the_cursor_and_remembers():
    async with using() as user:
        await user.point_at("E2")
        await user.type("", "ctrl+p", *"cntlb", "enter")
        assert "Stone E2" in user.words or "Vertex E2" in user.words
        await user.press("enter")
        assert "countlib: 4" in user.screen
    async with using() as user:
        await user.press("ctrl+p")
        labels = [row.hit.text for row in user.app.screen.query_one(CommandList).options]
        assert labels[0] == "countlib"
        assert set(labels) >= set(all_commands())


async def test_keys_typed_ahead_of_the_palette_reach_the_right_place():
    async with using() as user:
        await user.type("", "ctrl+p", *"countlib", "enter", "ctrl+u", *"B8", "enter")
        assert "countlib: " in user.screen and "countlib B8" in str(user.state.log)
        await user.type("", "ctrl+p", "enter", "escape", "ctrl+p", *"qqqq", "enter")
        assert type(user.app.screen).__name__ == "Palette"  # nothing matches, so nothing ran


async def test_the_wheel_scrolls_a_list():
    async with using() as user:
        await user.press("?")
        page = user.app.screen.query_one(Page)
        page.post_message(events.MouseScrollDown(page, 1, 1, 0, 0, 0, False, False, False))
        await user.settle()
        assert page.top == 3


async def test_every_command_has_a_form():
    async with using() as user:
        forms = []
        user.app.ask = forms.append
        with_arguments = [each for each in all_commands().values() if each.parameters]
        for command in with_arguments:
            ask_arguments(user.state, command)
        assert [len(form.fields) for form in forms] == [len(c.parameters) for c in with_arguments]


def test_the_topics_that_wait_for_the_compiler_exist():
    assert set(KERNELS) <= {command.topic for command in all_commands().values()}


async def test_the_command_line_completes_recalls_and_logs():
    async with using() as user:
        await user.point_at("E2")
        await user.type(":findl", "tab", "tab", "enter")
        assert "findlib: J2 F1 G1 H1" in user.screen
        await user.command("frobnicate")
        assert "unknown command" in user.screen
        await user.command("list_commands")
        assert user.app.main.panes["log"].display
        await user.press("6", *["pageup"] * 20)
        assert "› findlib E2 J2 F1 G1 H1 › frobnicate" in user.words
    async with using() as user:
        await user.type(":", "up", "up", "up", "enter")
        assert "findlib: J2 F1 G1 H1" in user.screen


async def test_commands_typed_in_one_burst_run_in_order():
    async with using() as user:
        await user.type(
            ":boardsize 13", "enter", *":play w n13", "enter", *":countlib n13", "enter"
        )
        assert "countlib: 2" in user.screen


async def test_help_is_for_the_pane_in_focus():
    async with using() as user:
        await user.press("?")
        assert "In the board pane" in user.words
        assert "twin" not in user.words
        await user.press("q", "2", "?")
        assert "T Transposition's twin" in user.words


async def test_keys_are_rebound_and_mistakes_are_named():
    configure(
        """
        [keys]
        board.up = "p"
        play.pass = ["ctrl+x", "."]
        list.down = "v"
        play.undo = "ctrl+nonsense"
        board.sideways = "z"
        """
    )
    async with using(size=(200, 24)) as user:
        assert "keys.play.undo: there is no key named 'ctrl+nonsense'" in user.screen
        assert any("keys.board.sideways" in line for line, _ in user.state.log)
        await user.press("p", "k", ".", "ctrl+x", "u")
        assert (user.state.cursor, user.state.session.game.move_number) == (at("E6"), 1)
        await user.press("1", "v")
        assert user.state.cursor == at("B8")


def test_no_two_actions_claim_one_key_in_the_same_place():
    actions = all_actions()
    claims = [(key, each.pane, each.when) for each in actions for key in each.keys.split()]
    assert len(claims) == len(set(claims))
    assert len({each.id for each in actions} | set(LIST_BINDINGS)) == len(actions) + 5


@pytest.mark.parametrize(
    ("environment", "depth", "look"),
    [
        ({"LANG": "en_GB.UTF-8"}, "truecolor", Look()),
        ({"LANG": "en_GB.UTF-8", "COLORFGBG": "0;15"}, "256", Look(light=True)),
        ({"LANG": "ja_JP.UTF-8"}, "256", Look(ascii=True)),
        ({"LC_ALL": "C", "LANG": "en_GB.UTF-8"}, "standard", Look(ascii=True, colours="16")),
        ({"NO_COLOR": "1"}, "truecolor", Look(colours="none")),
    ],
)
def test_the_look_suits_the_terminal(environment, depth, look):
    assert Look.choose(Display(), environment, depth) == look


async def test_a_small_window_scrolls_to_the_cursor():
    async with using("(;SZ[25];B[mm])", size=(30, 12)) as user:
        for name in ("Z1", "A25"):
            await user.point_at(name)
            assert "[┘]" in user.screen or "[┌]" in user.screen


def test_the_page_of_keys_is_up_to_date():
    assert KEYS_PAGE.read_text() == keys_page(), "run: python -m tests.tui.manual"
