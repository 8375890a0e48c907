"""Time limits."""

from typing import Annotated, Literal

from goterm.basics.colour import Colour
from goterm.commands.arguments import Range
from goterm.commands.registry import command
from goterm.game.clock import System, TimeControl
from goterm.game.limits import MAX_SECONDS
from goterm.session.session import Session

Seconds = Annotated[float, Range(0, MAX_SECONDS)]
Stones = Annotated[int, Range(0, MAX_SECONDS)]


@command()
def time_settings(session: Session, main: Seconds, period: Seconds, stones: Stones) -> None:
    """Set the clocks: MAIN seconds, then PERIOD seconds for every so many STONES.

    A period of 0 means absolute time. A period with 0 stones means no limit, as do three zeros.
    """
    _set_clocks(session, gtp_control(main, period, stones))


@command("kgs-time_settings")
def kgs_time_settings(
    session: Session,
    system: Literal["none", "absolute", "byoyomi", "canadian", "fischer"],
    main: Seconds = 0,
    period: Seconds = 0,
    count: Stones = 0,
) -> None:
    """Set the clocks, under any system.

    COUNT is the number of periods for `byoyomi`, and of stones for `canadian`. For `fischer`,
    PERIOD is the seconds added after each move.
    """
    if system == "canadian":
        time_settings(session, main, period, count)
    else:
        timed = system != "none"
        _set_clocks(session, TimeControl(System(system), main, period, count) if timed else None)


@command()
def time_left(
    session: Session,
    color: Colour,
    seconds: Annotated[float, Range(-MAX_SECONDS, MAX_SECONDS)],
    stones: Stones = 0,
) -> None:
    """Correct one player's clock. STONES, or periods, are 0 during the main time."""
    session.clocks.set_left(color, max(seconds, 0), stones)


def gtp_control(main: float, period: float, stones: int) -> TimeControl | None:
    if period and stones:
        return TimeControl(System.CANADIAN, main, period, stones)
    return TimeControl(System.ABSOLUTE, main) if main and not period else None


def _set_clocks(session: Session, control: TimeControl | None) -> None:
    if control:
        session.engine.player.prepare()  # now, since the controller's clock is not yet running
    session.clocks.reset(control)
