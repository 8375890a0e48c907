"""Random keys, clicks and resizes. GOTERM_RANDOM_KEYS sets how many, for a long run."""

import os
import random
from collections import Counter

import pytest
from textual import events
from textual.geometry import Size

from goterm.tui.controls.index import all_actions
from goterm.tui.screens.main import MainScreen
from tests.tui.driving import using

KEYS = int(os.environ.get("GOTERM_RANDOM_KEYS", "400"))
BURST = 8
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


@pytest.mark.parametrize("seed", [1, 2])
async def test_random_keys_cause_no_exception_and_no_hang(seed, monkeypatch):
    monkeypatch.setattr("goterm.board.convert.pass_alive", lambda position: frozenset())
    rng, screens = random.Random(seed), Counter()
    async with using() as user:
        app = user.app
        app.leave = lambda: None
        for _ in range(KEYS // 2 // BURST):
            screens[type(app.screen).__name__] += 1
            at_board = isinstance(app.screen, MainScreen) and not app.main.command_line.display
            keys = rng.choices(BOUND if at_board else IN_DIALOGS, k=BURST)
            user.send(*keys)
            if rng.random() < 0.15:
                resize(app, rng)
            await user.settle()
            if rng.random() < 0.2:
                await user.pilot.click(
                    offset=(rng.randrange(app.size.width), rng.randrange(app.size.height))
                )
            assert not [line for line, _ in user.desk.log if "internal error" in line]
    assert len(screens) > 2
