"""A solved problem as a game tree, with right and wrong lines, as in a book of problems."""

from collections.abc import Iterator

from goterm.basics.search import Control, Line, Variation, is_legal
from goterm.basics.vertex import Move, reading_order
from goterm.game.game import Game
from goterm.game.node import Node
from goterm.session.answer_text import (
    attempt_sentence,
    explanation,
    question,
    sentences,
    variations,
)
from goterm.session.engine import Engine
from goterm.session.tsumego import Attempt, Solution


def solution_tree(solution: Solution, engine: Engine, control: Control) -> Game:
    """The first moves share twice `solve_seconds`, and one that is not solved is left out."""
    answer = solution.answer
    game = Game.from_position(answer.problem.position)
    game.root.set_points("TR", answer.problem.targets)
    game.root.set_text("C", "\n".join([question(answer.problem), *explanation(answer)]))
    best = _child(game.root, (Move(answer.problem.position.to_play, answer.move),))
    if answer.move:
        for variation in variations(answer):
            _add(game.root, variation)
        _judge(best, "TE", "Correct." if answer.is_certain else "The best move found.")
    else:
        best.set_text("C", " ".join(sentences(answer)))
    attempts = list(_attempts(solution, engine, control)) if answer.is_certain else []
    for attempt in sorted(attempts, key=lambda each: each.loss):
        if attempt.loss or answer.move or attempt.after.move:
            _add_attempt(game.root, attempt)
    return game


def _attempts(solution: Solution, engine: Engine, control: Control) -> Iterator[Attempt]:
    problem = solution.problems[0]
    position = problem.position
    points = reading_order(problem.frame.points - {solution.answer.move})
    moves = [point for point in points if is_legal(position, Move(position.to_play, point))]
    for move in moves:
        seconds = 2 * engine.settings.solve_seconds / len(moves)
        attempt = solution.try_move(engine.solver, move, control, seconds)
        if attempt.after.is_certain:
            yield attempt


def _add_attempt(root: Node, attempt: Attempt) -> None:
    node = _child(root, (attempt.move,))
    for variation in variations(attempt.after)[:1]:
        _add(node, variation)
    if attempt.loss > 0:
        _judge(node, "BM", f"Wrong. {attempt_sentence(attempt)}")
    elif attempt.best.move:
        _judge(node, "TE", f"Correct. {attempt_sentence(attempt)}")
    else:
        node.set_text("C", attempt_sentence(attempt))


def _add(start: Node, variation: Variation) -> None:
    end = _child(start, variation.line)
    if variation.line and variation.ending:
        end.set_text("C", f"{variation.ending.capitalize()}.")


def _child(node: Node, line: Line) -> Node:
    """The node at the end of a line, which is added as far as it is new."""
    for move in line:
        known = next((child for child in node.children if child.move == move), None)
        node = known or node.add_child(move)
    return node


def _judge(node: Node, mark: str, words: str) -> None:
    """`mark` is SGF's TE for a good move, or BM for a bad one."""
    node.set_text(mark, "1")
    node.set_text("C", f"{words} {node.comment}".strip())
