import pytest

from goterm.basics.colour import Colour
from goterm.game import clock as clock_module
from goterm.game.clock import LAG, Clock, Clocks, System, TimeControl

ABSOLUTE = TimeControl(System.ABSOLUTE, 120)
CANADIAN = TimeControl(System.CANADIAN, 10, 30, 3)
JAPANESE = TimeControl(System.JAPANESE, 10, 5, 3)
FISCHER = TimeControl(System.FISCHER, 10, 2)


@pytest.mark.parametrize(
    ("control", "moves", "shown"),
    [
        (ABSOLUTE, [30, 25], "1:05"),
        (CANADIAN, [14], "0:26 (2 stones)"),
        (CANADIAN, [14, 10, 10], "0:30 (3 stones)"),
        (JAPANESE, [14], "0:05 (3 periods)"),
        (JAPANESE, [14, 11], "0:05 (1 period)"),
        (FISCHER, [1, 1], "0:12"),
        (ABSOLUTE, [121], None),
        (CANADIAN, [14, 27], None),
        (JAPANESE, [26], None),
        (FISCHER, [11], None),
    ],
)
def test_time_left_after_some_moves(control, moves, shown):
    clock = Clock(control, control.main)
    for seconds in moves:
        clock = clock.after_move(seconds)
    assert (None if clock.expired else str(clock)) == shown


@pytest.mark.parametrize("control", [ABSOLUTE, CANADIAN, JAPANESE, FISCHER])
def test_the_budget_lasts_a_long_game_on_a_slow_link(control):
    clock = Clock(control, control.main)
    for move in range(200):
        clock = clock.after_move(clock.budget(max(361 - 2 * move, 20)) + LAG)
        assert not clock.expired


def test_only_the_running_clock_runs(monkeypatch):
    now = [0]
    monkeypatch.setattr(clock_module, "monotonic", lambda: now[0])
    clocks = Clocks(ABSOLUTE)
    clocks.start(Colour.BLACK)
    now[0] = 20
    clocks.press(Colour.BLACK)
    clocks.start(Colour.WHITE)
    now[0] = 25
    assert [clocks.read(colour).seconds for colour in Colour] == [100, 115]


def test_time_left_is_heeded_without_time_settings():
    clocks = Clocks()
    assert clocks.budget(Colour.BLACK, 81) is None
    clocks.set_left(Colour.BLACK, 10, 5)
    assert 1 < clocks.budget(Colour.BLACK, 81) < 2
