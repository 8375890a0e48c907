"""Random keys, clicks and resizes. GOTERM_RANDOM_KEYS sets how many, for a long run."""

import os
import random
from itertools import cycle

import pytest
from textual import events
from textual.geometry import Size

from goterm.tui.controls.index import all_actions
from tests.tui.driving import using

KEYS = int(os.environ.get("GOTERM_RANDOM_KEYS", "160"))
OPENERS = ("ctrl+p", "?", "O", "C", "ctrl+o", "S", ":", "0")
BURST, BURSTS_TO_A_DIALOG = (10, 2) if KEYS < 1000 else (20, 5)
BOUND = [key for action in all_actions() for key in action.keys.split()]
IN_DIALOGS = [*"yn159abcdelst ~[é碁", "tab", "left", "backspace", *["down", "enter", "escape"] * 3]


def resize(app, rng):
    size = Size(*rng.choice([(80, 24), (160, 50), (rng.randint(1, 130), rng.randint(1, 45))]))
    app._driver._size = size
    app.post_message(events.Resize(size, size))


@pytest.fixture(autouse=True)
def nothing_is_run(monkeypatch):
    """Random keys can name any program as the opponent."""

    def refuse(*arguments, **options):
        raise PermissionError("this test runs no program")

    monkeypatch.setattr("subprocess.Popen._execute_child", refuse)


async def test_random_keys_cause_no_exception_and_no_hang(monkeypatch):
    monkeypatch.setattr("goterm.engine.board.benson.pass_alive", lambda position: frozenset())
    rng, openers, screens = random.Random(1), cycle(OPENERS), set()
    async with using() as user:
        app = user.app
        app.leave = lambda: None
        for burst in range(KEYS // BURST):
            if burst % BURSTS_TO_A_DIALOG == 0:
                await user.type("", *["escape"] * len(app.screen_stack), "0", next(openers))
            screens.add(type(app.screen).__name__)
            at_board = app.screen is app.main and not app.main.command_line.display
            user.send(*rng.choices(BOUND if at_board else IN_DIALOGS, k=BURST))
            if rng.random() < 0.15:
                resize(app, rng)
            await user.settle()
            if rng.random() < 0.2:
                width, height = app.size
                await user.pilot.click(offset=(rng.randrange(width), rng.randrange(height)))
            assert not [line for line, _ in user.state.log if "internal error" in line]
    assert screens == {"MainScreen", "Palette", "Help", "Form", "TextEditor", "FilePicker", "Menu"}
