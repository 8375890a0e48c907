"""What `goterm solve` prints: tables, the answers in words, and JSON."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from goterm.basics.text import one_line
from goterm.basics.vertex import Vertex, reading_order
from goterm.engine.solver.result import Answer, Safety
from goterm.session.answer_text import explanation, main_line, question

Row = dict[str, Any]

WIDTH = 79
_RESULT = "  {result:<7}{move:<6}{basis}"
_DRAGON = "{vertex:<7}{colour:<7}{stones:>6}  {verdict:<8}{key_move:<9}{nodes:>8}{seconds:>9}"
_PROBLEM = "{to_play:<9}{group:<7}{result:<8}{move:<6}{basis:<7}{nodes:>10}{seconds:>9}  {name}"
_COLUMNS = ("vertex", "colour", "stones", "verdict", "key_move", "nodes", "seconds")
_HEADINGS = {
    name: name.replace("_", " ")
    for name in (*_COLUMNS, "name", "to_play", "group", "result", "move", "basis")
}
DRAGON_HEADING = (_DRAGON + _RESULT).format_map(_HEADINGS)
PROBLEM_HEADING = _PROBLEM.format_map(_HEADINGS)


def safety_data(safety: Safety, seconds: float) -> Row:
    return {
        "verdict": str(safety.verdict),
        "key_move": str(safety.key_move or "pass") if safety.main_line else None,
        "nodes": safety.nodes,
        "seconds": round(seconds, 3),
        "reason": safety.reason,
        "main_line": [str(move.vertex or "pass") for move in safety.main_line],
    }


def answer_data(answer: Answer) -> Row:
    problem, frame, ko = answer.problem, answer.problem.frame, answer.ko
    return {
        "to_play": str(problem.position.to_play).lower(),
        "defender": str(problem.defender).lower(),
        "group": _names(problem.group),
        "result": str(answer.result),
        "move": str(answer.move or "pass"),
        "basis": str(answer.basis),
        "ko": ko
        and {
            "takes_first": str(ko.takes_first).lower(),
            "approach_moves": ko.approach_moves,
            "approached_by": ko.approached_by and str(ko.approached_by).lower(),
        },
        "escapes": answer.escapes,
        "other_moves": _names(answer.other_moves),
        "main_line": [str(move.vertex or "pass") for move in main_line(answer)],
        "region": _names(frame.points),
        "exits": _names(frame.exits),
        "explanation": "\n".join(explanation(answer)),
        "nodes": answer.nodes,
        "seconds": round(answer.seconds, 3),
    }


def dragon_line(row: Row) -> str:
    shown = {"key_move": row["key_move"] or "-", "seconds": f"{row['seconds']:.2f}"}
    fate = row["life_and_death"] or dict.fromkeys(("result", "move", "basis"), "-")
    return _DRAGON.format_map(row | shown) + _RESULT.format_map(fate)


def problem_line(name: str, answer: Answer) -> str:
    group, seconds = str(answer.problem.targets[0]), f"{answer.seconds:.2f}"
    shown = {"name": one_line(name), "group": group, "seconds": seconds}
    return _PROBLEM.format_map(answer_data(answer) | shown)


def in_words(answer: Answer) -> Iterator[str]:
    yield ""
    yield question(answer.problem)
    for line in explanation(answer):
        yield textwrap.fill(line, WIDTH, initial_indent="  ", subsequent_indent="  ")


def _names(vertices: Iterable[Vertex]) -> list[str]:
    return [str(vertex) for vertex in reading_order(vertices)]
