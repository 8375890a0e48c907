"""The end of a game: which stones come off the board, and whose the ground with a gap is."""

from collections.abc import Iterable, Sequence, Set
from statistics import fmean

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.regions import empty_regions
from goterm.engine.dragons.report import Dragon, Judgement, Status
from goterm.engine.dragons.seki import find_seki
from goterm.engine.playout.sampling import OwnershipMap
from goterm.engine.scoring.result import MOST_LIKELY

FEWEST_HELD = 5  # points behind an open border; fewer are the neutral points of a seki


def find_prisoners(
    position: Position,
    dragons: Iterable[Dragon],
    judgements: Sequence[Judgement],
    ownership: OwnershipMap,
) -> set[Vertex]:
    """The dragons that the judge calls dead, and the unsettled ones that the players gave up.

    Neither player began those fights, so a group with the shape of two eyes or of a seki stays.
    """
    lost = (each.dragon.stones - each.spared for each in judgements if each.status is Status.DEAD)
    dead = _with_living_captors(position, set[Vertex]().union(*lost))
    settled = {each.dragon for each in judgements if not each.unsettled}
    unsettled = [dragon for dragon in dragons if dragon not in settled]
    eyed = {stone for dragon in unsettled if dragon.eye_count == "2+" for stone in dragon.stones}
    cleared = position.with_stones(dict.fromkeys(dead))
    staying = eyed | find_seki(cleared, dead, eyed | living_stones(judgements))
    remnants = [each.spared for each in judgements if each.status is Status.DEAD and each.spared]
    doubtful = [dragon.stones for dragon in unsettled if dragon.heart not in staying] + remnants
    for stones in sorted(doubtful, key=lambda each: held(position, each, ownership)):
        if _is_given_up(position.with_stones(dict.fromkeys(dead)), stones, ownership):
            dead |= stones
    return _with_living_captors(position, dead)


def living_stones(judgements: Iterable[Judgement]) -> set[Vertex]:
    """The largest string of each dragon that lives by eyes. An eyeless one may be in seki."""
    alive = (each.dragon for each in judgements if each.status is Status.ALIVE)
    return {stone for dragon in alive if dragon.eye_count != "0" for stone in dragon.strings[0]}


def _is_given_up(cleared: Position, stones: Set[Vertex], ownership: OwnershipMap) -> bool:
    """Stones in doubt go with their ground: all that they reach without crossing the enemy."""
    colour = cleared.owner(min(stones))
    ground = cleared.with_stones(dict.fromkeys(cleared.stones(colour))).string(min(stones))
    walled = {point for r in empty_regions(cleared) if r.owner is colour for point in r.points}
    share = sum(1 if point in walled else colour.sign * ownership[point] for point in ground)
    return share < 0 or held(cleared, stones, ownership) < -MOST_LIKELY


def _with_living_captors(position: Position, dead: Set[Vertex]) -> set[Vertex]:
    """Where neighbours can each be captured, only those in the other's territory are prisoners."""
    cleared = position.with_stones(dict.fromkeys(dead))
    owners = {point: region.owner for region in empty_regions(cleared) for point in region.points}
    found: set[Vertex] = set()
    for string in (each for each in position.strings() if each <= dead):
        captor, owner = position.owner(min(string)).opponent, owners[min(string)]
        beside = {near for stone in string for near in stone.neighbours(position.size)}
        if owner is captor or not (owner or any(position[p] is captor for p in beside & dead)):
            found |= string
    return found


def find_unsealed(
    position: Position, dead: Set[Vertex], ownership: OwnershipMap
) -> dict[Vertex, Colour]:
    """Territory with a gap in its border, which a strict count would make wholly neutral."""
    cleared = position.with_stones(dict.fromkeys(dead))
    found: dict[Vertex, Colour] = {}
    for region in empty_regions(cleared):
        for colour in () if region.owner else Colour:
            frontier = cleared.liberties(s for s in region.border if cleared[s] is not colour)
            own = [p for p in region.points - frontier if colour.sign * ownership[p] > MOST_LIKELY]
            if len(own) >= FEWEST_HELD:
                found |= dict.fromkeys(own, colour)
    return found


def held(position: Position, stones: Set[Vertex], ownership: OwnershipMap) -> float:
    """The mean ownership of stones of one colour, for that colour."""
    return position.owner(min(stones)).sign * fmean(ownership[stone] for stone in stones)
