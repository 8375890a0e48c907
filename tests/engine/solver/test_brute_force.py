"""Everything that the solver says of small enclosed problems, against brute force."""

from collections import Counter
from dataclasses import replace

from goterm.basics.colour import Colour
from goterm.basics.search import Control
from goterm.basics.vertex import Vertex, all_vertices
from goterm.engine.solver.frames.framing import whole_board
from goterm.engine.solver.result import Frame, Problem
from tests.engine.solver.cases import cases
from tests.engine.solver.problems import safety, solver, turned, verified

NODES = 100_000


def answer_to(problem, brief=True):
    return solver().solve([problem], Control(), nodes=NODES, brief=brief)


def check(problem, result):
    """Only an escape, or a seki by endless repetition, may lack a proof."""
    answer = answer_to(problem)
    assert answer.result == result, problem
    if answer.is_certain or not (answer.escapes or result == "seki"):
        verified(answer)


def walled_in():
    """Those whose frame is borne out by the stones on the board."""
    return [case for case in cases() if not case.problem.frame.assumes]


def test_the_cases_have_every_result_and_many_kos():
    tally = Counter(case.outcome.result for case in cases())
    assert min(tally[result] for result in ("alive", "ko", "dead")) >= 40
    assert tally["seki"] >= 3
    assert sum(case.problem.position.ko is not None for case in cases()) >= 10


def test_every_result_is_that_of_brute_force_and_its_proof_verifies():
    for case in cases():
        check(case.problem, case.outcome.result)


def test_the_moves_given_are_the_best_and_none_is_missing():
    for problem, outcome, after in walled_in():
        answer = answer_to(problem, brief=False)
        if answer.is_certain and not problem.position.ko:
            best = {move for move in after if after[move] == outcome}
            expected = {None} if None in best else best
            assert {verified(answer).move, *answer.other_moves} == expected, problem


def test_a_ko_that_takes_at_most_one_threat_is_described_by_who_needs_it():
    """Whoever takes first wins if nobody has a threat, unless a local threat stands in for one."""
    agreeing = Counter()
    for problem, (result, threats), _ in walled_in():
        if result == "ko":
            ko = answer_to(problem, brief=False).ko
            assert (ko.approached_by is None) == (ko.approach_moves == 0)
            if threats in (0, 1) and not ko.approach_moves:
                agreeing[ko.takes_first is (Colour.WHITE if threats else Colour.BLACK)] += 1
    assert agreeing[True] >= 20 + 5 * agreeing[False]


def test_what_comes_of_each_first_move_is_as_brute_force_says():
    for problem, _, after in walled_in()[::4]:
        found = dict(solver().first_moves(problem, Control(), seconds=600))
        expected = {move: outcome.result for move, outcome in after.items() if move}
        assert found.items() <= expected.items(), problem
        assert {expected[move] for move in expected.keys() - found} <= {"seki"}, problem


def test_the_answer_after_any_move_is_as_brute_force_says():
    for problem, _, after in walled_in()[1::5]:
        found = {move: solver().after(problem, move, Control(), 600).result for move in after}
        assert found == {move: outcome.result for move, outcome in after.items()}, problem


def test_a_string_is_safe_just_when_it_is_alive_with_the_attacker_to_move():
    verdicts = set()
    for problem, outcome, _ in walled_in():
        if len(problem.targets) == 1 and problem.position.to_play is Colour.BLACK:
            verdict = safety(problem.position, problem.targets[0]).verdict
            verdicts.add((outcome.result == "alive", verdict))
    assert verdicts - {(False, "unknown")} == {(True, "safe"), (False, "unsafe")}


def transformed(problem, symmetry):
    """The low three bits of `symmetry` turn the board, and the next swaps the colours."""
    position, frame = problem.position, problem.frame

    def point(vertex):
        return vertex and turned(vertex, position.size, symmetry)

    def colour(stone):
        return stone.opponent if stone and symmetry & 8 else stone

    stones = {point(vertex): colour(position[vertex]) for vertex in all_vertices(position.size)}
    twin = position.with_stones(stones)
    twin = replace(twin, to_play=colour(position.to_play), ko=point(position.ko))
    parts = frame.points, frame.attackers_outside, frame.defenders_outside, frame.exits
    frame = Frame(*(frozenset(map(point, part)) for part in parts), frame.assumes)
    return Problem(twin, tuple(map(point, problem.targets)), frame)


def test_turning_the_board_or_swapping_the_colours_changes_no_result():
    for symmetry, case in enumerate(cases()[::2]):
        check(transformed(case.problem, symmetry), case.outcome.result)


def test_the_whole_board_gives_the_result_of_the_frame():
    certain = Counter()
    for problem, outcome, _ in walled_in()[::3]:
        answer = answer_to(replace(problem, frame=whole_board(problem.position)))
        if answer.is_certain:
            assert verified(answer).result == outcome.result, problem
            certain[outcome.result] += 1
    assert min(certain[result] for result in ("alive", "ko", "dead")) >= 5


def test_every_frame_round_a_printed_problem_gives_the_same_result():
    """The wall is cut down to one line, so that the solver has to draw the frames itself."""
    frames = 0
    for problem, outcome, _ in walled_in()[::5]:
        if not problem.position.ko:
            for framed in solver().problems(with_thin_wall(problem), problem.targets):
                answer = answer_to(framed)
                assert not answer.is_certain or verified(answer).result == outcome.result, framed
                frames += answer.is_certain
    assert frames >= 10


def with_thin_wall(problem):
    position, points = problem.position, problem.frame.points
    height, width = (max(lines) + 1 for lines in zip(*points, strict=True))
    kept = {Vertex(row, column) for row in range(height + 1) for column in range(width + 1)}
    return position.with_stones(dict.fromkeys(set(all_vertices(position.size)) - kept))
