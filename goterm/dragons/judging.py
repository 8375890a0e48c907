"""From readings to a judgement in plain words. Only a proof is ever called safe."""

from collections.abc import Iterator
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.search import Line
from goterm.basics.vertex import Vertex, reading_order
from goterm.dragons.report import Dragon, Judgement, Life, OwlReading, Status
from goterm.tactics.outcome import Outcome

MOVES_TOLD = 8
EYES_TOLD = 4


@dataclass(frozen=True, slots=True)
class Findings:
    dragon: Dragon
    attack: OwlReading | None  # None if the dragon is proved safe
    defence: OwlReading | None  # None if the attack fails
    cutting_value: int = 0
    cuts: frozenset[Vertex] = frozenset()


def judgement(findings: Findings) -> Judgement:
    dragon, attack, defence = findings.dragon, findings.attack, findings.defence
    telling = defence or attack
    status = Status.ALIVE
    if defence:
        status = Status.CRITICAL if defence.reading.works else Status.DEAD
    critical = status is Status.CRITICAL
    return Judgement(
        dragon,
        status,
        _summary(findings, status),
        tuple(_sentences(findings, status)),
        proved=attack is None,
        life=telling.life if telling else Life.EYES,
        attack=attack.reading.move if attack and critical else None,
        defence=defence.reading.move if defence and critical else None,
        line=telling.line if telling else (),
        way_out=telling.way_out if telling else (),
        cutting_value=findings.cutting_value,
        cuts=findings.cuts,
    )


def line_text(line: Line) -> str:
    return ", ".join(f"{colour.letter} {vertex or 'pass'}" for colour, vertex in line)


def _summary(findings: Findings, status: Status) -> str:
    owner, attack, defence = findings.dragon.colour, findings.attack, findings.defence
    if attack is None:
        return "alive: proved safe"
    if defence is None:
        return f"alive{' but weak' * (attack.life is Life.ESCAPE)}: {attack.reading.reason}"
    if status is Status.DEAD:
        return f"dead: {defence.reading.reason}"
    saving, killing = _deed(owner, "lives", defence), _deed(owner.opponent, "kills", attack)
    return f"critical: {saving}, {killing}"


def _deed(colour: Colour, verb: str, found: OwlReading) -> str:
    outcome, move = found.reading.outcome, found.reading.move
    deeds = {
        Outcome.GOOD_KO: "gets a good ko",
        Outcome.BAD_KO: "gets a bad ko",
        Outcome.ESCAPE: "escapes",
    }
    return f"{colour} {deeds.get(outcome, verb)} {f'with {move}' if move else 'without a move'}"


def _sentences(findings: Findings, status: Status) -> Iterator[str]:
    dragon = findings.dragon
    yield (
        f"{dragon} has {_counted(len(dragon.stones), 'stone')}"
        f" in {_counted(len(dragon.strings), 'string')},"
        f" with {_counted(len(dragon.liberties), 'liberty', 'liberties')}."
    )
    yield _eye_sentence(dragon)
    yield from _verdict_sentences(findings, status)
    if findings.cuts and status is not Status.DEAD:
        stone = reading_order(findings.cuts)[0]
        yield f"The string at {stone} keeps {dragon.colour.opponent} apart, so it is essential."
    if findings.attack:
        yield "This is reading, not proof."


def _verdict_sentences(findings: Findings, status: Status) -> Iterator[str]:
    owner, attack, defence = findings.dragon.colour, findings.attack, findings.defence
    if attack is None:
        yield f"It is proved safe: {owner.opponent} cannot capture it, even with endless ko threats."
        return
    if defence is None:
        yield f"It lives even if {owner.opponent} plays first: {_how(attack)}."
    elif status is Status.DEAD:
        yield f"It dies even if {owner} plays first: {_how(defence)}."
    else:
        yield f"Playing first, {_deed(owner.opponent, 'kills', attack)}."
        yield f"Playing first, {_deed(owner, 'lives', defence)}: {_how(defence)}."
    telling = defence or attack
    if telling.line:
        yield f"Main line: {line_text(telling.line[:MOVES_TOLD])}."
    if telling.life is Life.ESCAPE:
        yield "It is weak, since it has no life of its own yet."


def _how(found: OwlReading) -> str:
    if found.prey:
        return f"it captures the string at {found.prey}"
    if found.way_out:
        return f"{found.reading.reason}, by way of {' and '.join(map(str, found.way_out))}"
    return found.reading.reason


def _eye_sentence(dragon: Dragon) -> str:
    parts = []
    for eye in sorted(dragon.eyes, key=lambda eye: (-eye.least, -eye.most))[:EYES_TOLD]:
        vital = f" (vital point {eye.defence})" if eye.defence else ""
        parts.append(f"{eye} at {reading_order(eye.points)[0]}{vital}")
    return f"It has {', '.join(parts) or 'no eye space yet'}."


def _counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
