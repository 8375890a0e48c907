"""A session to ask for moves, repeatably and quickly."""

from goterm.basics.rules import CHINESE, Terms
from goterm.basics.settings import Settings
from goterm.commands.registry import run_line
from goterm.game.game import Game
from goterm.session.session import Session


def sitting(position, komi=0.5, rules=CHINESE, **settings):
    session = Session(Settings(**{"threads": 1, "seed": 1, "playouts": 60, **settings}))
    session.open(Game.from_position(position, Terms(rules, komi, rules_stated=True)))
    return session


def ask(session, line):
    return run_line(session, line).text


def choice(session, colour="black"):
    return run_line(session, f"genmove {colour}").result
