"""The games of docs/proofs.md, solved by listing every position that can be reached.

It shares no code with the search or the checker. Sets of points are the bits of an integer.
"""

import math
from functools import cache
from typing import NamedTuple

from goterm.basics.position import Position
from goterm.basics.vertex import Vertex, all_vertices

THE_THREATS = 6
ENDLESS = math.inf


class TooLargeError(Exception):
    pass


class State(NamedTuple):
    attackers: int
    defenders: int
    targets: int  # those still standing
    defender_to_move: bool
    ko: int = 0
    after_pass: bool = False  # kept only on the defender's turn, where it matters


class Game:
    """Every state that can be reached from a position, with either side first.

    With no `in_play` the whole board is in play. Points out of play are the attacker's outside,
    unless they are in `defender_outside`. Raises TooLargeError beyond `limit` states.
    """

    def __init__(
        self, position, targets, in_play=None, defender_outside=(), exits=(), limit=math.inf
    ):
        self.size, self.defender = position.size, position[min(targets)]
        self.board = self.bits(all_vertices(self.size))
        self.in_play = self.board if in_play is None else self.bits(in_play)
        self.defender_outside, self.exits = self.bits(defender_outside), self.bits(exits)
        self.attacker_outside = self.board & ~self.in_play & ~self.defender_outside
        self.strings, self.alive = cache(self._strings), cache(self._alive)
        self.attacker_captures = cache(self._attacker_captures)
        self.defender_lives = cache(self._defender_lives)
        self.roots = {
            colour: State(
                self.bits(position.stones(self.defender.opponent)) & self.in_play,
                self.bits(position.stones(self.defender)) & self.in_play,
                self.bits(targets),
                colour is self.defender,
                self.bits([position.ko] if position.ko and colour is position.to_play else []),
            )
            for colour in (self.defender, self.defender.opponent)
        }
        self._explore(limit)

    def bits(self, vertices):
        return sum({1 << row * (self.size + 1) + column for row, column in vertices})

    def vertices(self, points):
        return [Vertex(*divmod(point.bit_length() - 1, self.size + 1)) for point in each(points)]

    def position(self, state):
        """The state's stones in play, and its side to move."""
        attacker = self.defender.opponent
        stones = dict.fromkeys(self.vertices(state.attackers), attacker)
        stones |= dict.fromkeys(self.vertices(state.defenders), self.defender)
        colour = self.defender if state.defender_to_move else attacker
        return Position.empty(self.size).with_stones(stones).with_turn(colour)

    def result(self, first):
        """`alive`, `seki`, `ko` or `dead`, when the colour `first` moves first."""
        return self.result_at(self.roots[first])

    def result_at(self, state):
        index = self.index[state]
        if index in self.defender_lives():
            return "alive"
        if index not in self.attacker_captures(THE_THREATS):
            return "seki"
        return "dead" if index in self.attacker_captures(-THE_THREATS) else "ko"

    def _defender_lives(self):
        """The numbers of the states in which the defender wins the game for life."""
        return self._forced(True, self._living, ENDLESS, None, None)

    def _attacker_captures(self, threats):
        """The numbers of the states in which the attacker wins the game for survival.

        It has `threats`, or the defender has if that is negative. There may be no end of them.
        """
        spent = None
        if threats and abs(threats) != ENDLESS:
            spent = self.attacker_captures(threats - 1 if threats > 0 else threats + 1)
        lost = self.attacker_captures(0) if threats < 0 else None
        return self._forced(False, self._captured, threats, spent, lost)

    def _forced(self, by_defender, goals, threats, once_spent, once_lost):
        """The states from which one side can force a goal, found backwards from the goals.

        A move that changes the number of threats leads into another game, which is solved already.
        """
        missing = [
            1 if state.defender_to_move == by_defender else len(self._moves[index]) or 1
            for index, state in enumerate(self.states)
        ]
        won, leaving = list(goals), set()

        def count(index):
            missing[index] -= 1
            if missing[index] == 0:
                won.append(index)

        for parent, child, is_retake in self._special_moves:
            defender_moves = self.states[parent].defender_to_move
            if is_retake and not (threats < 0 if defender_moves else threats > 0):
                leaving.add((parent, child))
                if defender_moves != by_defender:
                    count(parent)
            elif (other_game := once_spent if is_retake else once_lost) is not None:
                leaving.add((parent, child))
                if child in other_game:
                    count(parent)
        for child in won:
            for parent in self._parents[child]:
                if (parent, child) not in leaving:
                    count(parent)
        return frozenset(won)

    def _explore(self, limit):
        self.states = list(self.roots.values())
        self.index = {state: index for index, state in enumerate(self.states)}
        self._parents, self._moves = [[] for _ in self.states], []
        self._living, self._captured, self._special_moves = [], [], []
        for index, state in enumerate(self.states):
            self._moves.append([])
            if not state.targets:
                self._captured.append(index)
            elif state.targets & self.alive(state.attackers, state.defenders):
                self._living.append(index)
            else:
                for move, after in self.moves(state):
                    child = self.index.setdefault(after, len(self.states))
                    if child == len(self.states):
                        self.states.append(after)
                        self._parents.append([])
                    self._moves[index].append(child)
                    self._parents[child].append(index)
                    if move == state.ko if move else state.after_pass:
                        self._special_moves.append((index, child, bool(move)))
            if len(self.states) > limit:
                raise TooLargeError

    def moves(self, state):
        """Each move that is not suicide, with the state that it leads to. The pass is 0."""
        attackers, defenders, targets, defending = state[:4]
        yield 0, State(attackers, defenders, targets, not defending, 0, not defending)
        own, other = (defenders, attackers) if defending else (attackers, defenders)
        outsides = self.attacker_outside, self.defender_outside
        own_outside, other_outside = outsides[defending], outsides[not defending]
        empty = self.in_play & ~(own | other)
        mortal = [(s, rim & empty) for s, rim in self.strings(other) if not rim & other_outside]
        for move in each(empty):
            captured = sum(string for string, liberties in mortal if liberties == move)
            rim = next(rim for string, rim in self.strings(own | move) if string & move)
            if not rim & (empty | captured | own_outside):
                continue
            is_ko = captured.bit_count() == 1 and not self.around(move) & ~(other | other_outside)
            left, ko = other & ~captured, captured if is_ko else 0
            stones = (left, own | move) if defending else (own | move, left)
            yield move, State(*stones, targets & ~captured, not defending, ko)

    def around(self, points):
        step = self.size + 1
        return (points << 1 | points >> 1 | points << step | points >> step) & self.board & ~points

    def _strings(self, points):
        """Each connected part, with its neighbours."""
        found = []
        while points:
            part = points & -points
            while more := self.around(part) & points:
                part |= more
            found.append((part, self.around(part)))
            points &= ~part
        return found

    def _alive(self, attackers, defenders):
        strings, regions = self.strings(defenders), self.strings(self.in_play & ~defenders)
        out = sum(s for s, rim in strings if s & self.exits or rim & self.defender_outside)
        while True:
            alive = sum(string for string, _ in strings)
            eyes = [region & ~attackers for region, wall in regions if not wall & ~alive]
            kept = [(s, rim) for s, rim in strings if sum(eye & rim == eye for eye in eyes) >= 2]
            if kept == strings:
                return alive | out
            strings = kept


def each(points):
    while points:
        yield points & -points
        points &= points - 1


def solve(position, target):
    """Whether the defender wins for life, for each position that can be reached with no ko."""
    game = Game(position, [target])
    lives = game.defender_lives()
    return {
        game.position(state): index in lives
        for index, state in enumerate(game.states)
        if state.targets and not state.ko
    }
