"""The solver's answers in a player's words, for every front end."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from goterm.basics.search import Line, ShortProof, Variation, is_legal
from goterm.basics.vertex import Move, Vertex, reading_order
from goterm.engine.solver.result import Answer, Basis, Ko, Problem, Result
from goterm.game.regions import region_text
from goterm.session.lines import describe
from goterm.session.tsumego import Attempt, Solution

LONGEST_READ_LINE = 7  # moves; further on, a search that has not ended shows only noise
_BASES = {
    Basis.PROVED: "This is proved on the whole board, by the rules alone.",
    Basis.SOLVED: "This is proved, given the frame.",
    Basis.READ: "This is reading, not proof, and can be wrong.",
}
# What the first move does, by whether its player is the defender.
_DEEDS = {
    (True, Result.ALIVE): "{group} lives with {move}.",
    (True, Result.SEKI): "{group} lives in seki with {move}.",
    (True, Result.KO): "{group} cannot live outright, but {move} makes it ko.",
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


def question(problem: Problem) -> str:
    return f"{problem.position.to_play} to play: what becomes of {group_name(problem)}?"


def explanation(answer: Answer) -> list[str]:
    """A paragraph of sentences, and then a line each for the main line, other moves and frame."""
    lines = [paragraph(answer)]
    if line := main_line(answer):
        only_a_try = not answer.move and line[0].vertex
        lines.append(f"Main line: {describe(line)}{'; the try gains nothing' * bool(only_a_try)}.")
    return [*lines, *other_moves_text(answer), f"Frame: {frame_text(answer.problem)}"]


def paragraph(answer: Answer) -> str:
    return " ".join([*sentences(answer), _BASES[answer.basis]])


def other_moves_text(answer: Answer) -> list[str]:
    return [f"Other moves that work: {_names(answer.other_moves)}."] * bool(answer.other_moves)


def attempt_explanation(attempt: Attempt) -> list[str]:
    after = attempt.after
    lines = [attempt_paragraph(attempt)]
    if line := main_line(after):
        lines.append(f"Main line: {describe((attempt.move, *line))}.")
    return [*lines, f"Frame: {frame_text(after.problem)}"]


def attempt_paragraph(attempt: Attempt) -> str:
    return f"{attempt_sentence(attempt)} {_BASES[attempt.after.basis]}"


def attempt_sentence(attempt: Attempt) -> str:
    """How the move compares with the best, and what follows it."""
    move, best, after = attempt.move, attempt.best, attempt.after
    if after.problem.position == best.problem.position:
        return f"{move} captures {group_name(best.problem)}."
    worst = Result.DEAD if move.colour is best.problem.defender else Result.ALIVE
    if attempt.loss > 0:
        verdict = f"is not as good as {best.move or 'a pass'}"
        verdict = "fails" if after.result is worst else verdict
    elif attempt.loss:
        verdict = "does better than the answer that was found"
    elif after.result is worst:
        verdict = "does not help"
    else:
        verdict = "works" if best.move else "changes nothing"
    return " ".join([f"{move} {verdict}.", *sentences(after)])


def first_moves_text(solution: Solution) -> list[str]:
    """A line for each result, and one for each kind of move that needed more time."""
    problem, found = solution.framed, solution.first_moves
    position = problem.position
    results = sorted(Result, key=lambda r: r.rank, reverse=problem.defends_first)
    lists = {str(result): [move for move in found if found[move] is result] for result in results}
    lists["of those, only in a narrow frame, which favours the attacker"] = list(solution.doubtful)
    lists["not solved"] = [
        point
        for point in problem.frame.points - found.keys()
        if is_legal(position, Move(position.to_play, point))
    ]
    return [f"{name}: {_names(reading_order(moves))}" for name, moves in lists.items() if moves]


def short_proof_text(short: ShortProof) -> str:
    return "\n".join(filter(None, [*map(variation_text, short.variations), short.rest]))


def variation_text(variation: Variation) -> str:
    moves = describe(variation.line) if variation.line else "As it stands"
    return f"{moves}: {variation.ending}." if variation.ending else f"{moves}."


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


def variations(answer: Answer) -> tuple[Variation, ...]:
    """Those of the short proof, or else the start of the line that was searched most."""
    from goterm.engine.solver.short_proof import short_proof_of

    if short := short_proof_of(answer):
        return short.variations
    first, rest = answer.main_line[:1], answer.main_line[1:LONGEST_READ_LINE]
    if answer.move:
        first = (Move(answer.problem.position.to_play, answer.move),)
    line = (*first, *takewhile(lambda move: move.vertex, rest))
    return (Variation(line),) if any(move.vertex for move in line) else ()


def main_line(answer: Answer) -> Line:
    return next((each.line for each in variations(answer)), ())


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
