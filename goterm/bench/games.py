"""Positions to measure on."""

import random

from goterm.basics.position import Position
from goterm.basics.settings import Settings
from goterm.basics.vertex import Move
from goterm.engine.network.network import Network


def self_play(moves: int, breadth: int = 1, seed: int = 0) -> list[Position]:
    """A 19x19 game, by move number. Each move is one of the network's `breadth` likeliest."""
    network, dice, game = Network(Settings()), random.Random(seed), [Position.empty(19)]
    for _ in range(moves):
        position = game[-1]
        vertices, chances = zip(*network.evaluate(position).likeliest()[:breadth], strict=True)
        game.append(position.play(Move(position.to_play, dice.choices(vertices, chances)[0])))
    return game
