"""Game clocks: absolute, Canadian and Japanese byo-yomi, and Fischer."""

from dataclasses import dataclass, replace
from enum import StrEnum
from time import monotonic

from goterm.basics.colour import Colour

# How the engine spends its time.
LAG = 0.3  # seconds allowed for each reply to reach the timekeeper
USABLE = 0.85  # of a period; the rest covers a search that is slow to stop
FEWEST_MOVES_LEFT = 40
MOVES_PER_EMPTY_POINT = 0.5  # to estimate how many moves one player has left
LEAST_SECONDS = 0.01


class System(StrEnum):
    ABSOLUTE = "absolute"
    CANADIAN = "canadian"
    JAPANESE = "byoyomi"
    FISCHER = "fischer"


@dataclass(frozen=True, slots=True)
class TimeControl:
    system: System
    main: float
    period: float = 0.0  # seconds of each overtime period, or Fischer's increment
    count: int = 0  # stones in a Canadian period, or the number of Japanese periods

    @property
    def has_overtime(self) -> bool:
        return self.system in (System.CANADIAN, System.JAPANESE) and self.period * self.count > 0


@dataclass(frozen=True, slots=True)
class Clock:
    """One player's time at the start of a move."""

    control: TimeControl
    seconds: float  # of main time, or of this period; below 0 once the flag has fallen
    count: int = 0  # stones or periods left; 0 in main time

    @property
    def expired(self) -> bool:
        return self.seconds < 0

    def after(self, elapsed: float) -> "Clock":
        """The clock after thinking for so long, without having moved."""
        control, seconds, count = self.control, self.seconds - elapsed, self.count
        if seconds <= 0 and not count and control.has_overtime:
            seconds, count = seconds + control.period, control.count
        if seconds < 0 and control.system is System.JAPANESE and control.has_overtime:
            lost = min(count - 1, int(-(seconds // control.period)))
            seconds, count = seconds + lost * control.period, count - lost
        return Clock(control, seconds, count)

    def after_move(self, elapsed: float) -> "Clock":
        clock, control = self.after(elapsed), self.control
        if clock.expired:
            return clock
        if control.system is System.FISCHER:
            return replace(clock, seconds=clock.seconds + control.period)
        if not clock.count:
            return clock
        if control.system is System.JAPANESE:
            return replace(clock, seconds=control.period)
        if clock.count == 1:
            return Clock(control, control.period, control.count)
        return replace(clock, count=clock.count - 1)

    def budget(self, empty_points: int) -> float:
        """Seconds that this move can take with no risk of losing on time."""
        clock, control = self.after(0), self.control
        stones = control.system is System.CANADIAN
        if clock.count:
            share = clock.seconds / (clock.count if stones else 1)
        else:
            share = clock.seconds / max(FEWEST_MOVES_LEFT, empty_points * MOVES_PER_EMPTY_POINT)
            if control.has_overtime:
                share += control.period / (control.count if stones else 1)
            elif control.system is System.FISCHER:
                share = min(share + control.period, clock.seconds / 2)
        return max(share * USABLE - LAG, LEAST_SECONDS)

    def __str__(self) -> str:
        minutes, seconds = divmod(int(max(self.seconds, 0)), 60)
        unit = "stone" if self.control.system is System.CANADIAN else "period"
        overtime = f" ({self.count} {unit}{'s' * (self.count != 1)})" if self.count else ""
        return f"{minutes}:{seconds:02}{overtime}"


class Clocks:
    """Both players' clocks, of which at most one runs. Without a control they do nothing."""

    def __init__(self, control: TimeControl | None = None) -> None:
        self.reset(control)

    def reset(self, control: TimeControl | None) -> None:
        self.control = control
        self.running: Colour | None = None
        self._started = 0.0
        self._clocks = dict.fromkeys(Colour, Clock(control, control.main)) if control else {}

    def read(self, colour: Colour) -> Clock | None:
        """The clock as it stands this instant, or None in an untimed game."""
        clock = self._clocks.get(colour)
        return clock.after(self._elapsed(colour)) if clock else None

    def start(self, colour: Colour) -> None:
        if self.running is not colour:
            self.pause()
            self.running, self._started = colour, monotonic()

    def pause(self) -> None:
        if self.running and (clock := self.read(self.running)):
            self._clocks[self.running] = clock
        self.running = None

    def press(self, colour: Colour) -> None:
        """`colour` has moved: charge the time since `start`, and stop."""
        if clock := self._clocks.get(colour):
            self._clocks[colour] = clock.after_move(self._elapsed(colour))
        if self.running is colour:
            self.running = None

    def set_left(self, colour: Colour, seconds: float, count: int) -> None:
        """Take the word of an outside timekeeper, even one that gave no time settings."""
        if self.control is None:
            self.reset(TimeControl(System.CANADIAN, seconds, seconds if count else 0, count))
        assert self.control
        self._clocks[colour] = Clock(self.control, seconds, count)
        if self.running is colour:
            self._started = monotonic()

    def budget(self, colour: Colour, empty_points: int) -> float | None:
        """Seconds for the engine's next move, or None in an untimed game."""
        clock = self.read(colour)
        return clock.budget(empty_points) if clock else None

    def _elapsed(self, colour: Colour) -> float:
        return monotonic() - self._started if self.running is colour else 0.0
