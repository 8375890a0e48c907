"""From readings to a judgement in plain words. Only a proof is ever called safe."""

from collections.abc import Iterator
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.search import Line
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.dragons.owl.result import OwlReading
from goterm.engine.dragons.report import Dragon, Judgement, Life, Status
from goterm.engine.solver.result import Basis
from goterm.engine.tactics.outcome import Outcome
from goterm.engine.tactics.semeai.settled import SettledRaces

EYES_TOLD = 4
SMALLEST_SEKI = 2  # stones inside an eye space
_KOS = {Outcome.GOOD_KO, Outcome.BAD_KO}
_DEEDS = {
    Outcome.GOOD_KO: "gets a good ko",
    Outcome.BAD_KO: "gets a bad ko",
    Outcome.ESCAPE: "escapes",
}


@dataclass(frozen=True, slots=True)
class Finding:
    """A dragon's status, and the evidence for it."""

    status: Status
    reason: str
    life: Life | None = None
    remark: str = ""  # a sentence that adds to the reason
    attack: Vertex | None = None
    defence: Vertex | None = None
    line: Line = ()
    way_out: tuple[Vertex, ...] = ()
    proved: bool = False
    is_read_out: bool = False  # every line ended in a result, and none in an estimate


_SEKI = Finding(
    Status.SEKI, "it lives in seki", Life.SEKI, "Whoever fills a shared liberty loses the fight."
)


def by_proof(dragon: Dragon) -> Finding:
    prey = "it" if len(dragon.strings) == 1 else f"the string at {dragon.heart}"
    remark = f"{dragon.colour.opponent} cannot capture {prey}, even with endless ko threats."
    if len(dragon.strings) > 1:
        remark += " Its links to the other strings are reading."
    return Finding(Status.ALIVE, "proved safe", Life.EYES, remark, proved=True)


def by_reading(dragon: Dragon, attack: OwlReading, defence: OwlReading | None) -> Finding:
    """`defence` is None if the attack fails."""
    owner, telling = dragon.colour, defence or attack
    status, reason = Status.ALIVE, telling.reading.reason
    keys: tuple[Vertex | None, Vertex | None] = None, None
    remark = f"It lives even if {owner.opponent} plays first."
    if defence and defence.reading.works:
        status, keys = Status.CRITICAL, (attack.reading.move, defence.reading.move)
        remark = f"If {owner} plays first, {reason}."
        reason = f"{_deed(owner, 'lives', defence)}, {_deed(owner.opponent, 'kills', attack)}"
    elif defence:
        status, remark = Status.DEAD, f"It dies even if {owner} plays first."
    if status is Status.ALIVE and telling.life is Life.SEKI:
        status = Status.SEKI
    elif status is Status.CRITICAL and {attack.reading.outcome, telling.reading.outcome} & _KOS:
        status = Status.KO
    if telling.prey:
        remark += f" The string to capture is at {telling.prey}."
    return Finding(
        status,
        reason,
        telling.life,
        remark,
        *keys,
        telling.line,
        telling.way_out,
        is_read_out=Basis.READ not in (attack.basis, telling.basis),
    )


def by_race(dragon: Dragon, read: Finding, races: SettledRaces) -> Finding:
    """A race that is settled overrules an estimate, and gives a seki its name."""
    if dragon.heart in races.seki:
        found = _SEKI
    elif dragon.heart in races.dead and sum(eye.least for eye in dragon.eyes) < 2:
        remark = f"It is behind even if {dragon.colour} plays first."
        found = Finding(Status.DEAD, "it loses a capturing race", None, remark)
    elif dragon.heart in races.winners:
        remark = f"It is ahead even if {dragon.colour.opponent} plays first."
        found = Finding(Status.ALIVE, "it wins a capturing race", Life.CAPTURE, remark)
    else:
        return read
    return read if read.is_read_out and read.status.plain is not found.status.plain else found


def by_guests(host: Dragon, read: Finding, guests: list[Dragon]) -> Finding:
    """A dragon that lives with no room for two eyes, round stones that it dare not take."""
    return _SEKI if any(_is_stalemate(host, read, guest) for guest in guests) else read


def by_host(guest: Dragon, read: Finding, host: Dragon, theirs: Finding) -> Finding:
    """Stones in an enemy's eye space may be given up to kill it. Then it is they that remain."""
    if theirs.status.plain is Status.ALIVE:
        return _SEKI if _is_stalemate(host, theirs, guest) else read
    reason = f"it stands inside {host}, which is {theirs.status}"
    if theirs.status is Status.DEAD:
        remark = f"Capturing it would not give {host.colour} two eyes."
        return Finding(Status.ALIVE, reason, Life.CAPTURE, remark)
    remark = f"It lives if {host} is killed."
    return Finding(theirs.status, reason, Life.CAPTURE, remark, theirs.defence, theirs.attack)


def judgement(dragon: Dragon, found: Finding, cutting: dict[frozenset[Vertex], int]) -> Judgement:
    """`cutting` has the cutting value of each of the dragon's strings."""
    cuts = frozenset(stone for string, value in cutting.items() if value for stone in string)
    weak = found.status is Status.ALIVE and found.life is Life.ESCAPE
    return Judgement(
        dragon,
        found.status,
        f"{found.status}{' but weak' * weak}: {found.reason}",
        tuple(_sentences(dragon, found, max(cutting, key=cutting.__getitem__) if cuts else None)),
        basis=Basis.PROVED if found.proved else Basis.READ,
        life=found.life,
        attack=found.attack,
        defence=found.defence,
        line=found.line,
        way_out=found.way_out,
        cutting_value=max(cutting.values()),
        cuts=cuts,
    )


def _is_stalemate(host: Dragon, theirs: Finding, guest: Dragon) -> bool:
    lives_there = theirs.status.plain is Status.ALIVE and theirs.life in (Life.EYES, Life.SEKI)
    lacks_eyes = sum(eye.most for eye in host.eyes) < 2 and not theirs.proved
    return lives_there and lacks_eyes and len(guest.stones) >= SMALLEST_SEKI


def _deed(colour: Colour, verb: str, found: OwlReading) -> str:
    outcome, move = found.reading.outcome, found.reading.move
    return f"{colour} {_DEEDS.get(outcome, verb)} {f'with {move}' if move else 'without a move'}"


def _sentences(dragon: Dragon, found: Finding, cutter: frozenset[Vertex] | None) -> Iterator[str]:
    yield found.remark
    if found.life is Life.ESCAPE:
        way = " or ".join(map(str, found.way_out[:1]))
        yield f"It has no life of its own yet{way and f', and its way out is {way}'}."
    yield _eye_sentence(dragon)
    if cutter and found.status is not Status.DEAD:
        yield f"The string at {reading_order(cutter)[0]} keeps {dragon.colour.opponent} apart."
    if not found.proved:
        yield "This is reading, not proof."


def _eye_sentence(dragon: Dragon) -> str:
    parts = []
    for eye in sorted(dragon.eyes, key=lambda eye: (-eye.least, -eye.most))[:EYES_TOLD]:
        vital = f" (vital point {eye.defence})" if eye.defence else ""
        parts.append(f"{eye} at {reading_order(eye.points)[0]}{vital}")
    return f"It has {', '.join(parts) or 'no eye space'}."
