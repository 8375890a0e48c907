"""Capturing races between two strings, with seki and ko."""

from dataclasses import dataclass

from goterm.basics.errors import GotermError
from goterm.basics.position import Position
from goterm.basics.vertex import Vertex
from goterm.board.convert import board_from
from goterm.board.points import NO_POINT, PASS, to_point
from goterm.dragons.semeai_reading import Racing, read_race, start_race
from goterm.tactics.deepening import Effort, deepen
from goterm.tactics.log import Log
from goterm.tactics.outcome import LOSS, WIN, Outcome, Reading
from goterm.tactics.reader import string_marks
from goterm.tactics.stepping import Passes, ReaderSearch, Wording
from goterm.tactics.words import Why

RACE_EFFORT = Effort(nodes=40_000, fuel=8)  # for each of up to three questions
VERDICTS = {Outcome.WIN: "holds", Outcome.LOSS: "fails"}


@dataclass(frozen=True, slots=True)
class Race:
    """The result for the side that moves first."""

    defence: Outcome  # does its own string survive?
    attack: Outcome  # is the other captured?
    move: Vertex | None  # None if no move helps, or none is needed

    @property
    def is_seki(self) -> bool:
        """Whether neither is captured: a seki, unless each lives on its own."""
        return self.defence is Outcome.WIN and self.attack is Outcome.LOSS


def race(
    position: Position, first: Vertex, second: Vertex, effort: Effort = RACE_EFFORT
) -> ReaderSearch[Race]:
    """The race between two strings, with the owner of `first` to move. Raises GotermError."""
    colour = position.owner(first)
    if position.owner(second) is colour:
        raise GotermError(f"vertices must have different colors: both are {colour}'s")
    position = position.with_turn(colour)

    def read(log: Log) -> Passes[Race]:
        board, racing = board_from(position), Racing.new()

        def ask(hunter: Vertex, prey: Vertex, first_move: int = NO_POINT) -> Passes[Reading]:
            start_race(racing, board, to_point(hunter), to_point(prey))
            racing.stack.first_move = first_move
            success = WIN if hunter == first else LOSS
            return deepen(lambda fuel: read_race(racing, board, log, fuel), log, effort, success)

        attack = yield from ask(first, second)
        if attack.outcome is Outcome.WIN:
            return Race(Outcome.WIN, Outcome.WIN, attack.move)
        defence = yield from ask(second, first, PASS)
        if defence.outcome is not Outcome.WIN:
            defence = yield from ask(second, first)
        move = attack.move if attack.outcome >= defence.outcome else defence.move or attack.move
        return Race(max(defence.outcome, attack.outcome), attack.outcome, move)

    return ReaderSearch(
        f"Race of {first} against {second}",
        position,
        read,
        Wording(Why, colour, VERDICTS),
        lambda line: string_marks(position, [first, second], line),
    )
