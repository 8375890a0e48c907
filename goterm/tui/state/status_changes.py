"""The dragons whose status has changed since an earlier position."""

from collections.abc import Iterable
from dataclasses import dataclass

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.report import Judgement


@dataclass(frozen=True, slots=True)
class StatusChange:
    """A dragon whose status differs from what its stones had before."""

    before: Judgement
    after: Judgement | None  # None when it has been captured

    def __str__(self) -> str:
        if self.after is None:
            return f"{self.before.dragon} was captured"
        return f"{self.after.dragon} was {self.before.status}, and is now {self.after.status}"


def changes(
    before: Iterable[Judgement], after: Iterable[Judgement], now: Position
) -> list[StatusChange]:
    """The dragons that changed status on the way to the position `now`, the largest first.

    Dragons merge and split, so each is followed by its largest string. Either list may be partial.
    """
    later = {stone: judgement for judgement in after for stone in judgement.dragon.stones}
    found: dict[Vertex, StatusChange] = {}
    for old in sorted(before, key=lambda judgement: -len(judgement.dragon.stones)):
        heart = old.dragon.heart
        if not heart.is_on(now.size) or now[heart] is not old.dragon.colour:
            found.setdefault(heart, StatusChange(old, None))
        elif heart in later and later[heart].status is not old.status:
            found.setdefault(later[heart].dragon.origin, StatusChange(old, later[heart]))
    return list(found.values())
