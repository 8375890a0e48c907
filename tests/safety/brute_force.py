"""The safety game solved by listing every position that can be reached."""

from collections import defaultdict
from dataclasses import replace

from goterm.basics.errors import IllegalMoveError
from goterm.basics.vertex import Move, all_vertices
from tests.plain_benson import plain_pass_alive


def bare(position, defender):
    ko = position.ko if position.to_play is defender else None
    return replace(position, ko=ko, recent=(), black_captures=0, white_captures=0)


def successors(position, defender, points):
    for vertex in (None, *points):
        try:
            yield bare(position.play(Move(position.to_play, vertex)), defender)
        except IllegalMoveError:
            continue


def solve(position, target, points=None):
    """Whether the defender wins, for each position reached with moves on `points`."""
    defender, points = position[target], points or all_vertices(position.size)
    root = bare(position.with_turn(defender.opponent), defender)
    parents, needed, won, frontier = defaultdict(list), {root: 1}, [], [root]
    while frontier:
        state = frontier.pop()
        if state[target] is not defender:
            continue
        if target in plain_pass_alive(state, defender):
            won.append(state)
            continue
        children = set(successors(state, defender, points))
        needed[state] = 1 if state.to_play is defender else len(children)
        for child in children:
            parents[child].append(state)
            if child not in needed:
                needed[child] = 1
                frontier.append(child)
    for state in won:
        for parent in parents[state]:
            needed[parent] -= 1
            if needed[parent] == 0:
                won.append(parent)
    return dict.fromkeys(needed, False) | dict.fromkeys(won, True)
