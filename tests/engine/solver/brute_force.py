"""The safety game solved by listing every position that can be reached."""

from collections import defaultdict
from dataclasses import replace

from goterm.basics.errors import IllegalMoveError
from goterm.basics.vertex import Move
from tests.plain_benson import plain_pass_alive


def bare(position, defender):
    ko = position.ko if position.to_play is defender else None
    return replace(position, ko=ko, recent=(), black_captures=0, white_captures=0)


def successors(position, defender):
    for vertex in (None, *position.stones(None)):
        try:
            yield bare(position.play(Move(position.to_play, vertex)), defender)
        except IllegalMoveError:
            continue


def solve(position, target):
    """Whether the defender wins, for each position that can be reached."""
    defender = position[target]
    root = bare(position.with_turn(defender.opponent), defender)
    parents, needed, won, frontier = defaultdict(list), {root: 1}, [], [root]
    while frontier:
        state = frontier.pop()
        if state[target] is not defender:
            continue
        if target in plain_pass_alive(state, defender):
            won.append(state)
            continue
        children = set(successors(state, defender))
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
