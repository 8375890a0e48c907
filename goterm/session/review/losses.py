"""Every move's loss: a short search of each, then deeper ones of those that seem the largest.

Of hundreds of rough figures, the largest are mostly those with the largest errors. So a figure is
discounted until fresh and deeper searches have borne it out.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from goterm.basics.errors import StoppedError
from goterm.basics.rules import KoRule
from goterm.basics.search import Control, position_after
from goterm.basics.vertex import Move, Vertex
from goterm.engine.analyst.result import Assessment
from goterm.session.review.chances import Chance, chances
from goterm.session.review.result import LEAST_LOSS, Review, ReviewedMove

if TYPE_CHECKING:
    from goterm.engine.analyst.analyst import Analyst

MOST_FINDINGS = 8
UNCHECKED_SHARE = 0.7  # of the loss that a single short search finds
SURPRISE = 2.0  # points by which a move has to beat the analyst's choice, to be learnt from
BATCH = 4  # moves that are searched again between two rankings
FEWEST_MOVES = 80  # a shorter game gets the budget of one so long


@dataclass(frozen=True, slots=True)
class Budget:
    efforts: tuple[float, ...]  # of a move's first search, its second, and so on
    suspects: float  # the share of the moves that get a second
    extra: float  # the effort for each move of the game that is then left for the largest losses
    seconds: float = 0.0  # for each move; a machine that is done sooner goes on searching
    spare_efforts: tuple[float, ...] = ()  # of the searches that only such a machine makes


FULL = Budget((1.0, 4.0, 12.0), suspects=0.08, extra=0.75, seconds=0.26, spare_efforts=(36.0,))
QUICK = Budget((0.25, 1.5), suspects=0.03, extra=0.06)


class Losses:
    def __init__(self, analyst: "Analyst", game: Review, budget: Budget, control: Control) -> None:
        self._analyst, self._game, self._budget, self._control = analyst, game, budget, control
        self._efforts = budget.efforts + budget.spare_efforts
        self._played = {n: m for n in range(1, game.total) if (m := game.node_of(n).move)}
        self._searches: dict[int, list[Assessment]] = {number: [] for number in self._played}
        self._chance_of: dict[int, Chance] = {}
        self.failures: dict[int, Exception] = {}

    @property
    def latest(self) -> dict[int, Assessment]:
        return {number: each[-1] for number, each in self._searches.items() if each}

    def search(self, pool: Executor) -> Iterator[float]:
        """Yields the share of the work that is done."""
        budget, count, size = self._budget, len(self._played), max(len(self._played), FEWEST_MOVES)
        suspects = round(budget.suspects * size)
        whole = count * budget.efforts[0] + suspects * budget.efforts[1] + budget.extra * size
        spent, start, seconds = 0.0, monotonic(), budget.seconds * count

        def deepen(numbers: Sequence[int]) -> Iterator[float]:
            nonlocal spent
            asks = [self._question(number) for number in numbers]
            for number, found in zip(numbers, pool.map(_answer, asks), strict=True):
                spent += self._efforts[len(self._searches[number])]
                if isinstance(found, Assessment):
                    self._searches[number].append(found)
                else:
                    self.failures[number] = found
                yield min(spent / whole, (monotonic() - start) / seconds if seconds else 1.0, 1.0)

        # Neighbouring moves share a search, so each thread takes a stretch of its own.
        stretch = count // self._analyst.at_once + 1
        yield from deepen(sorted(self._played, key=lambda number: number % stretch))
        self._chance_of = {number: chance for chance in chances(self.latest) for number in chance}
        yield from deepen(self._suspects()[:suspects])
        while spent < whole and (largest := self._largest_unsettled(len(budget.efforts))):
            yield from deepen(largest[:BATCH])
        while monotonic() - start < seconds and (doubtful := self._most_doubtful()):
            yield from deepen(doubtful[:BATCH])

    def moves(self) -> tuple[ReviewedMove, ...]:
        done = (n for n, searches in self._searches.items() if searches or n in self.failures)
        return tuple(map(self.move, done))

    def move(self, number: int) -> ReviewedMove:
        move, searches = self._played[number], self._searches[number]
        if not searches:
            failure = self.failures[number]
            words = str(failure) or type(failure).__name__
            return ReviewedMove(number, move, 0.0, (move,), (move,), failure=words)
        last, effort = searches[-1], self._efforts[len(searches) - 1]
        loss = self._loss(number)
        return ReviewedMove(number, move, loss, last.line, last.sequel, last.engine, effort)

    def confirmed(self) -> list[tuple[int, Chance]]:
        """The chances that were surely missed, the largest first, each with its worst miss."""
        mistakes = {n: each for n, each in self.latest.items() if self._loss(n) >= LEAST_LOSS}
        worst = [(max(chance, key=self._standing), chance) for chance in chances(mistakes)]
        checked = [each for each in worst if len(self._searches[each[0]]) > 1]
        return sorted(checked, key=lambda each: -self._loss(each[0]))[:MOST_FINDINGS]

    def _standing(self, number: int) -> tuple[int, float]:
        return len(self._searches[number]), self._loss(number)

    def _loss(self, number: int) -> float:
        """What deeper searches found of a chance holds for its other misses too."""
        depth, misses = len(self._searches[number]), self._chance_of.get(number, ())
        deeper = [self._own_loss(other) for other in misses if len(self._searches[other]) > depth]
        return min(self._own_loss(number), max(deeper, default=float("inf")))

    def _own_loss(self, number: int) -> float:
        """The last search counts, but only half of what it adds to the one before."""
        *earlier, last = self._searches[number]
        if not earlier:
            return UNCHECKED_SHARE * last.loss
        return min(last.loss, (last.loss + earlier[-1].loss) / 2)

    def _suspects(self) -> list[int]:
        """A move also comes under suspicion when the answer to it does better than expected."""
        latest = self.latest
        blame = {n: each.loss + self._surprise(n + 1) for n, each in latest.items()}
        ranked = sorted((n for n in blame if blame[n] >= LEAST_LOSS), key=lambda n: -blame[n])
        return self._one_for_each_chance(ranked)

    def _most_doubtful(self) -> list[int]:
        """For spare time: the largest losses, the suspects left over, and the largest again."""
        unchecked = [n for n in self._suspects() if self._may_deepen(n, searches=2)]
        return (
            self._largest_unsettled(len(self._budget.efforts))
            or unchecked
            or self._largest_unsettled(len(self._efforts))
        )

    def _largest_unsettled(self, searches: int) -> list[int]:
        """Of the moves that would be named now, those that have yet to have so many searches."""
        mistakes = [number for number in self.latest if self._loss(number) >= LEAST_LOSS]
        ranked = sorted(mistakes, key=lambda n: (-self._loss(n), -len(self._searches[n])))
        named = {*ranked[:MOST_FINDINGS], *self._one_for_each_chance(ranked)[:MOST_FINDINGS]}
        open_ = [n for n in ranked if n in named and self._may_deepen(n, searches)]
        return self._one_for_each_chance(open_)

    def _may_deepen(self, number: int, searches: int) -> bool:
        return len(self._searches[number]) < searches and number not in self.failures

    def _one_for_each_chance(self, ranked: Sequence[int]) -> list[int]:
        firsts: dict[Chance, int] = {}
        for number in ranked:
            firsts.setdefault(self._chance_of.get(number, (number,)), number)
        return list(firsts.values())

    def _surprise(self, number: int) -> float:
        first = self._searches.get(number, [])[:1]
        return -first[0].margin if first and first[0].margin <= -SURPRISE else 0.0

    def _question(self, number: int) -> partial[Assessment]:
        """With hindsight: a good move that the players went on to find may work here already."""
        searches, rivals, reply = self._searches[number], [], None
        if searches:
            found = [self._played[n] for n in (number + 1, number + 2) if self._surprise(n)]
            rivals = [searches[-1].best, *(move.vertex for move in found)]
            reply = self._played[number + 1] if self._surprise(number + 1) else None
        return partial(self._assess, number, self._efforts[len(searches)], rivals, reply)

    def _assess(
        self, number: int, effort: float, rivals: list[Vertex | None], reply: Move | None
    ) -> Assessment:
        game, move = self._game, self._played[number]
        before = game.positions[number - 1]
        reply = reply if reply and reply.colour is not move.colour else None
        question = before, move, game.terms, self._control, effort
        ask = partial(self._analyst.assess, *question, rivals=rivals, reply=reply)
        found = ask()
        if game.terms.rules.ko is not KoRule.SIMPLE and found.best and found.line[0] != move:
            board = position_after(before, found.line[:1]).points
            if any(board == earlier.points for earlier in game.positions[:number]):
                return ask(forbidden={found.best})
        return found


def _answer(question: partial[Assessment]) -> Assessment | Exception:
    """No single move may cost the user the review, whatever is wrong with it or with an engine."""
    try:
        return question()
    except StoppedError:
        raise
    except Exception as error:
        return error
