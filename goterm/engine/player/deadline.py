"""A stop flag that also goes up when time runs out."""

from math import inf
from threading import Event
from time import monotonic


class Deadline(Event):
    def __init__(self, parent: Event, seconds: float = inf) -> None:
        super().__init__()
        self._parent, self._end = parent, monotonic() + seconds

    def is_set(self) -> bool:
        return super().is_set() or self._parent.is_set() or monotonic() >= self._end

    def share(self, fraction: float) -> "Deadline":
        """An earlier deadline, for one part of the work."""
        return Deadline(self, fraction * (self._end - monotonic()))
