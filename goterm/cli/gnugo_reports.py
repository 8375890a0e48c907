"""What `--decide-...` and `--score` print: GNU Go's sentences, about our readers' results."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from goterm.basics.colour import Colour
from goterm.basics.errors import GotermError
from goterm.basics.vertex import Vertex
from goterm.commands.dragons import dragon_data, eval_eye, owl_attack, owl_defend
from goterm.commands.moves import make_move
from goterm.commands.replies import vertex_text
from goterm.commands.scoring import estimate_score, final_score
from goterm.engine.tactics.outcome import Outcome, Reading
from goterm.game.formats.showboard import GLYPHS
from goterm.session.session import Session

MOST_MOVES_PER_POINT = 3  # simple ko allows a game that never ends
_KO = {Outcome.GOOD_KO: " with ko (good)", Outcome.BAD_KO: " with ko (bad)"}
_RESULTS = ("0", "WIN", "KO_A", "KO_B")  # by GNU Go's result code


def _sentence(subject: object, deed: str, reading: Reading) -> str:
    effort = f"({reading.nodes} variations)"
    if not reading.works:
        return f"{subject} cannot be {deed} {effort}"
    if not reading.move:
        return f"{subject} can be {deed} with no move {effort}"
    return f"{subject} can be {deed}{_KO.get(reading.outcome, '')} at {reading.move} {effort}"


def _string(session: Session, stone: Vertex) -> Iterator[str]:
    """Can this string be captured, and saved?"""
    from goterm.engine.tactics.reader import attack, defend

    reading = attack(session.position, stone).answer(session.control)
    yield _sentence(stone, "attacked", reading)
    if reading.works:
        yield _sentence(stone, "defended", defend(session.position, stone).answer(session.control))


def _connection(session: Session, first: Vertex, second: Vertex) -> Iterator[str]:
    """Can these strings be connected, and cut?"""
    from goterm.engine.tactics.reader import connect, disconnect

    for deed, search in (("connected", connect), ("disconnected", disconnect)):
        reading = search(session.position, first, second).answer(session.control)
        yield _sentence(f"{first} and {second}", deed, reading)


def _owl(session: Session, stone: Vertex) -> Iterator[str]:
    """Can this dragon be killed, and live?"""
    yield _sentence(stone, "attacked", attack := owl_attack(session, stone))
    if attack.works:
        yield _sentence(stone, "defended", owl_defend(session, stone))
    else:
        yield f"{stone} is alive as it stands"


def _semeai(session: Session, one: Vertex, other: Vertex) -> Iterator[str]:
    """Who wins this capturing race?"""
    from goterm.engine.tactics.semeai.race import race

    for first, second in ((one, other), (other, one)):
        found = race(session.position, first, second).answer(session.control)
        mover, move = session.position.owner(first).name.lower(), vertex_text(found.move)
        yield f"Analyzing semeai between {first} and {second}, {mover} moves first"
        yield f"Semeai defense of {first}: result {_RESULTS[found.defence.code]} {move}"
        yield f"Semeai attack of {second}: result {_RESULTS[found.attack.code]} {move}"


def _eye(session: Session, vertex: Vertex) -> Iterator[str]:
    """What is this eye space worth?"""
    eye = eval_eye(session, vertex)
    yield f"Eyespace at {vertex}: {eye}" if eye else f"{vertex} is in no eye space"
    if eye and eye.attack:
        yield f"vital points: {eye.attack} (attack) {vertex_text(eye.defence)} (defense)"


def _position(session: Session) -> Iterator[str]:
    """The status of every dragon."""
    for found in session.engine.inspector.judgements(session.position, session.control):
        yield f"{found.dragon}: {found.summary}"


def _dragon_data(session: Session, stone: Vertex) -> Iterator[str]:
    """What is known of this dragon."""
    session.position.owner(stone)
    yield f"Dragon at {stone}:"
    yield dragon_data.reply(dragon_data(session, stone)).partition("\n")[2]


@dataclass(frozen=True, slots=True)
class Decision:
    ask: Callable[..., Iterator[str]]
    vertices: int


DECISIONS = {
    "string": Decision(_string, 1),
    "connection": Decision(_connection, 2),
    "dragon": Decision(_owl, 1),
    "owl": Decision(_owl, 1),
    "semeai": Decision(_semeai, 2),
    "eye": Decision(_eye, 1),
    "position": Decision(_position, 0),
    "dragon-data": Decision(_dragon_data, 1),
}


def decide(session: Session, name: str, text: str) -> str:
    """`text` holds the flag's vertices, as in `B7/C7`. Raises GotermError."""
    decision, words = DECISIONS[name], text.replace("/", " ").split()
    if len(words) != decision.vertices:
        wanted = "one vertex" if decision.vertices == 1 else "two vertices, as in B7/C7"
        raise GotermError(f"--decide-{name} takes {wanted}, not {text[:40]!r}")
    vertices = [Vertex.parse(word[:40], session.game.size) for word in words]
    return "\n".join(decision.ask(session, *vertices))


def play_one_move(session: Session, colour: Colour) -> str:
    return f"{colour.name.lower()} ({GLYPHS[colour]}) move {make_move(session, colour)}"


def score(session: Session, *, play_out: bool) -> str:
    """To play out, the engine takes both sides, and the result goes into the record."""
    if play_out:
        game, session.settings.resign = session.game, False
        for _ in range(MOST_MOVES_PER_POINT * game.size**2):
            if not game.both_passed:
                make_move(session, game.position.to_play)
        game.set_info("RE", str(count := final_score(session)))
    lead = round(count.lead if play_out else estimate_score(session).lead, 1)
    return f"{'Black' if lead > 0 else 'White'} wins by {abs(lead):.1f} points" if lead else "Jigo"
