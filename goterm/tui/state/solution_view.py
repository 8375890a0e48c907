"""What the search pane shows in place of a tree: a solved problem, or the short form of a proof."""

from dataclasses import dataclass

from goterm.basics.position import Position
from goterm.basics.search import ShortProof, Variation
from goterm.engine.solver.result import Result
from goterm.session import answer_text
from goterm.session.tsumego import Attempt, Solution

RESULT_LETTERS = {Result.ALIVE: "L", Result.SEKI: "S", Result.KO: "K", Result.DEAD: "D"}
_LETTERS_KEY = "After each first move: L lives, S seki, K ko, D dies."


@dataclass(frozen=True)
class SolutionView:
    title: str
    position: Position
    variations: tuple[Variation, ...]  # the first has no moves, and stands for the position itself
    words: tuple[str, ...]  # paragraphs, the one that matters most first
    solution: Solution | None = None

    @classmethod
    def of(cls, solution: Solution, short: ShortProof | None = None) -> "SolutionView":
        from goterm.engine.solver.short_proof import short_proof_of

        answer, problem = solution.answer, solution.answer.problem
        short = short or short_proof_of(answer)
        start = Variation((), answer_text.headline(answer))
        lines = short.variations if short else answer_text.variations(answer)
        words = [answer_text.paragraph(answer), *answer_text.other_moves_text(answer)]
        words += [short.rest] if short and short.rest else []
        words.append(f"Frame: {answer_text.frame_text(problem)}")
        if solution.first_moves:
            words[1:1] = [_LETTERS_KEY, *answer_text.first_moves_text(solution)]
        if attempt := solution.attempt:
            lines = (_refutation(attempt), *lines)
            words.insert(0, answer_text.attempt_paragraph(attempt))
        title = f"{problem.targets[0]}, {problem.position.to_play} first"
        variations = (start, *(each for each in lines if each.line))
        return cls(title, problem.position, variations, tuple(words), solution)

    @classmethod
    def of_search(cls, title: str, verdict: str, short: ShortProof) -> "SolutionView":
        variations = (Variation((), verdict), *(each for each in short.variations if each.line))
        words = ("Each line has the most stubborn resistance.", *filter(None, [short.rest]))
        return cls(title, short.position, variations, words)


def _refutation(attempt: Attempt) -> Variation:
    line = (attempt.move, *answer_text.main_line(attempt.after))
    return Variation(line, f"{'wrong: ' * (attempt.loss > 0)}{attempt.after.result}")
