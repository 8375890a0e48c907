"""The checker's "no room for two eyes", against brute force."""

import random
from collections import Counter

from goterm.engine.solver.checker.death import has_no_room_for_two_eyes
from goterm.engine.solver.checker.frame import Frame
from goterm.engine.solver.checker.grid import Grid
from goterm.game.formats.showboard import draw_board
from goterm.training.solver.enclosed import enclosed
from tests.engine.solver.brute_force import ENDLESS, Game, State, TooLargeError


def try_the_rule(game, rng):
    """Ask the rule in every state, both with all the stones known and with some forgotten."""
    grid, tally = Grid(game.size), Counter()
    frame = Frame(game.in_play, game.attacker_outside, game.defender_outside, game.exits)
    captured = game.attacker_captures(-ENDLESS)
    boards = {}
    for index, state in enumerate(game.states):
        if state.targets:
            boards[state[:3]] = boards.get(state[:3], True) and index in captured
    for (attackers, defenders, targets), is_dead in boards.items():
        some = rng.getrandbits(game.board.bit_length()) | rng.getrandbits(game.board.bit_length())
        for zone in (game.in_play, some):
            said = has_no_room_for_two_eyes(
                grid, frame, attackers & zone, defenders & zone, targets
            )
            assert is_dead or not said, (
                draw_board(game.position(State(attackers, defenders, targets, True))),
                game.vertices(targets),
            )
            tally[is_dead, said] += 1
    return tally


def test_whatever_the_rule_calls_dead_is_captured_despite_endless_threats():
    tally = Counter()
    for seed in range(40):
        problem = enclosed(seed, empty=3 + seed % 3, strings=1 + seed % 2)
        try:
            tally += try_the_rule(Game(*problem, limit=4000), random.Random(seed))
        except TooLargeError:
            continue
    assert tally[True, True] > 2000
    assert tally[False, False] > 500
