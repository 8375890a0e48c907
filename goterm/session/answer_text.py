"""The solver's answers in a player's words, for every front end."""

from collections.abc import Iterable, Iterator

from goterm.basics.search import Line
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.solver.result import Answer, Basis, Ko, Problem, Result
from goterm.game.regions import region_text
from goterm.session.lines import describe

_BASES = {
    Basis.PROVED: "This is proved on the whole board, by the rules alone.",
    Basis.SOLVED: "This is proved if the frame holds.",
    Basis.READ: "This is reading, not proof, and can be wrong.",
}
# What the first move does, by whether its player is the defender.
_DEEDS = {
    (True, Result.ALIVE): "{mover} {move} makes {group} live.",
    (True, Result.SEKI): "{mover} {move} makes {group} live in seki.",
    (True, Result.KO): "{mover} {move} gets a ko for the life of {group}.",
    (False, Result.SEKI): "{mover} cannot kill {group}, but {move} makes it seki.",
    (False, Result.KO): "{mover} cannot kill {group} outright, but {move} makes it ko.",
    (False, Result.DEAD): "{mover} {move} kills {group}.",
}
_STATES = {
    (True, Result.ALIVE): "{group} is alive without another move.",
    (True, Result.SEKI): "{group} lives in seki, and no move does better.",
    (True, Result.KO): "{group} depends on a ko, and no move does better.",
    (True, Result.DEAD): "{group} is dead, even with {mover} to play.",
    (False, Result.ALIVE): "{group} is alive, even with {mover} to play.",
    (False, Result.SEKI): "{group} lives in seki, and no move by {mover} does better.",
    (False, Result.KO): "{group} depends on a ko, and no move by {mover} does better.",
    (False, Result.DEAD): "{group} is dead as it stands, and {mover} needs no move.",
}


def headline(answer: Answer) -> str:
    """Such as `alive C1 proved`."""
    return f"{answer.result} {answer.move or 'PASS'} {answer.basis}"


def explanation(answer: Answer) -> list[str]:
    """A paragraph of sentences, and then a line each for the main line, other moves and frame."""
    lines = [" ".join([*sentences(answer), _BASES[answer.basis]])]
    if line := main_line(answer):
        lines.append(f"Main line: {describe(line)}.")
    if answer.other_moves:
        lines.append(f"Other moves that work: {_names(answer.other_moves)}.")
    return [*lines, f"Frame: {frame_text(answer.problem)}"]


def sentences(answer: Answer) -> Iterator[str]:
    problem = answer.problem
    mover = problem.position.to_play
    key = mover is problem.defender, answer.result
    words = _DEEDS[key] if answer.move and key in _DEEDS else _STATES[key]
    words = words.format(mover=mover, move=answer.move, group=group_name(problem))
    yield words[0].upper() + words[1:]
    if answer.escapes:
        yield "It escapes from the frame, so its fate depends on the fighting outside."
    if answer.ko:
        yield from _ko_sentences(answer.ko)


def group_name(problem: Problem) -> str:
    return f"the {str(problem.defender).lower()} group at {problem.targets[0]}"


def main_line(answer: Answer) -> Line:
    """Without the passes at its end, which show nothing."""
    line = answer.main_line
    while line and line[-1].vertex is None:
        line = line[:-1]
    return line


def frame_text(problem: Problem) -> str:
    frame, defender = problem.frame, problem.defender
    if len(frame.points) == problem.position.size**2 and not frame.exits:
        return "none; the whole board is in play."
    words = [f"{len(frame.points)} points are in play, {region_text(frame.points)}."]
    if not frame.assumes:
        words.append("The stones round them are pass-alive.")
    elif frame.attackers_outside:
        words.append(f"{defender.opponent}'s stones that reach the outside are taken to live.")
    if havens := [stone for stone in problem.position.strings() if stone & frame.defenders_outside]:
        names = _names(reading_order(string)[0] for string in havens)
        words.append(f"{defender} is taken to live at {names}.")
    if frame.exits:
        words.append(f"The group has escaped if it reaches any of {region_text(frame.exits)}.")
    return " ".join(words)


def _ko_sentences(ko: Ko) -> Iterator[str]:
    first = ko.takes_first
    yield f"{first} takes the ko first, so {first.opponent} has to find the first threat."
    if count := ko.approach_moves:
        moves = "an approach move" if count == 1 else f"{count} approach moves"
        yield f"{ko.approached_by} needs {moves} to make it a direct ko."


def _names(vertices: Iterable[Vertex]) -> str:
    return " ".join(map(str, vertices))
