"""Going over a whole game: the lead at each move, the largest mistakes, and the dragons' fates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from goterm.basics.colour import Colour
from goterm.basics.position import Position
from goterm.basics.rules import Terms
from goterm.basics.search import Control, Line
from goterm.basics.vertex import Move, Vertex
from goterm.engine.scoring.result import Estimate, lead_text
from goterm.game.game import Game
from goterm.game.node import Node
from goterm.session.engine import Engine
from goterm.session.fates import Event, Proofs, deaths

MOST_MISTAKES = 6
SUSPECTS = 12  # the moves with the largest drops in the lead, which get a closer look
LEAST_LOSS = 2.0  # points
SECONDS_FOR_A_BETTER_MOVE = 2.0
LONGEST_VARIATION = 6


@dataclass(frozen=True, slots=True)
class Mistake:
    number: int
    move: Move
    loss: float  # in points, against the better move
    better: Vertex | None  # None is a pass
    line: Line  # the play expected, starting with the better move

    def __str__(self) -> str:
        return f"{self.move} loses about {self.loss:.0f} points; {self.better or 'pass'} is better"


@dataclass(frozen=True, slots=True)
class Review:
    """The work so far. The first leads are quick ones, and are sharpened later."""

    nodes: tuple[Node, ...]  # by move number
    leads: tuple[float, ...] = ()  # Black's, by move number
    mistakes: tuple[Mistake, ...] = ()  # the largest first
    events: tuple[Event, ...] = ()
    progress: float = 0.0  # from 0 to 1
    finished: bool = False

    @property
    def total(self) -> int:
        """How many leads there will be."""
        return len(self.nodes)


def review(engine: Engine, game: Game, control: Control, quick: bool = False) -> Iterator[Review]:
    """Review the current variation. The game is read at once, and may change while this runs."""
    nodes = tuple({node.move_number: node for node in game.line()}.values())
    if nodes[0].move:  # a root with a move has no position before it
        nodes = (Node(game.size), *nodes)
    positions = [game.position_at(node) for node in nodes]
    return _Reviewer(engine, positions, game.terms, control, quick).run(Review(nodes))


def annotate(game: Game, found: Review) -> None:
    """Write a review into its game's comments and variations, as one edit."""
    with game.editing(*found.nodes):
        for number, (node, lead) in enumerate(zip(found.nodes, found.leads, strict=False)):
            notes = [f"Lead: {lead_text(lead)}"]
            notes += [f"{each}." for each in found.mistakes if each.number == number]
            notes += [f"{each.text}." for each in found.events if each.number == number]
            node.set_text("C", "\n".join(filter(None, [node.comment, *notes])))
            node.set_text("V", f"{lead:.1f}")
        for mistake in found.mistakes:
            _add_variation(found.nodes[mistake.number - 1], mistake)
            played = (node for node in found.nodes[mistake.number].ancestry() if node.move)
            if (node := next(played)) in found.nodes:
                node.set_text("BM", "1")
                if mistake.better:
                    node.set_labels({mistake.better: "A"} | node.labels)


def _add_variation(parent: Node, mistake: Mistake) -> None:
    if any(child.move == mistake.line[0] for child in parent.children):
        return
    node = parent.add_child(mistake.line[0])
    node.set_text("C", f"Better than {mistake.move}, by about {mistake.loss:.0f} points.")
    for move in mistake.line[1:]:
        node = node.add_child(move)


@dataclass(frozen=True, slots=True)
class _Reviewer:
    engine: Engine
    positions: Sequence[Position]
    terms: Terms
    control: Control
    quick: bool

    def run(self, found: Review) -> Iterator[Review]:
        estimates: list[Estimate] = []
        for position in self.positions:
            estimates.append(self._estimate(position, quick=True))
            found = replace(found, leads=(*found.leads, estimates[-1].lead))
            yield replace(found, progress=0.1 * len(estimates) / found.total)
        proofs = Proofs(self.engine.inspector, self.control)
        for number, position in enumerate(self.positions):
            if not self.quick:
                estimates[number] = self._estimate(position, quick=False)
            events = (*found.events, *proofs.newly_safe(number, position))
            found = replace(found, leads=tuple(each.lead for each in estimates), events=events)
            yield replace(found, progress=0.1 + 0.7 * (number + 1) / found.total)
        events = (*found.events, *deaths(self.engine.inspector, self.positions, self.control))
        found = replace(found, events=tuple(sorted(events, key=lambda event: event.number)))
        suspects = self._suspects(found)
        for done, (number, move) in enumerate(suspects):
            yield replace(found, progress=0.8 + 0.2 * done / len(suspects))
            if mistake := self._examine(number, move, found.leads[number : number + 2]):
                mistakes = sorted((*found.mistakes, mistake), key=lambda each: -each.loss)
                found = replace(found, mistakes=tuple(mistakes[:MOST_MISTAKES]))
        yield replace(found, progress=1.0, finished=True)

    def _estimate(self, position: Position, quick: bool) -> Estimate:
        self.control.check()
        if not quick:
            return self.engine.estimator.estimate(position, self.terms, self.control)
        return next(iter(self.engine.estimator.refine(position, self.terms, self.control)))

    def _suspects(self, found: Review) -> list[tuple[int, Move]]:
        """An estimate may not see a mistake until the opponent's next move has punished it."""
        drops = {
            (number, move): max(
                _for(move.colour, found.leads[number - 1] - after)
                for after in found.leads[number : number + 2]
            )
            for number, node in enumerate(found.nodes)
            if (move := node.move)
        }
        worst = sorted(drops, key=lambda suspect: -drops[suspect])[:SUSPECTS]
        return [suspect for suspect in worst if drops[suspect] >= LEAST_LOSS]

    def _examine(self, number: int, move: Move, leads: Sequence[float]) -> Mistake | None:
        """`leads` follow the move and its answer. The better line is estimated at the same two
        depths, so that the value of having the turn cancels."""
        before = self.positions[number - 1].with_turn(move.colour)
        allowed = Game.from_position(before, self.terms).legal_moves() - {before.ko}
        seconds = SECONDS_FOR_A_BETTER_MOVE / (4 if self.quick else 1)
        choice = self.engine.player.choose(
            before, self.terms, allowed, self.control, seconds, advice=True
        )
        if choice.move == move:
            return None
        lines = (each.line for each in choice.candidates if each.vertex == choice.vertex)
        line = next(lines, ())[:LONGEST_VARIATION] or (choice.move,)
        after, loss = before, 0.0
        for step, lead in zip(line, leads, strict=False):
            after = after.play(step, suicide=self.terms.rules.suicide)
            loss = max(loss, _for(move.colour, self._estimate(after, self.quick).lead - lead))
        return Mistake(number, move, loss, choice.vertex, line) if loss >= LEAST_LOSS else None


def _for(colour: Colour, lead: float) -> float:
    return lead if colour is Colour.BLACK else -lead
