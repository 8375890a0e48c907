"""One reading of a dragon, with one side to move: the solver's if it can finish, or else owl's."""

from collections.abc import Callable
from dataclasses import replace

from goterm.basics.memo import Memo
from goterm.basics.position import Position
from goterm.basics.search import Control, Search, position_after
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.owl.arena import Arena
from goterm.engine.dragons.owl.life import has_two_eyes, life_of, way_out
from goterm.engine.dragons.owl.moves import likeliest, network_priors
from goterm.engine.dragons.owl.result import OwlReading
from goterm.engine.dragons.owl.search import OwlSearch
from goterm.engine.dragons.owl.solving import Solution, Solving
from goterm.engine.dragons.owl.tree import OwlTree
from goterm.engine.dragons.report import Life
from goterm.engine.dragons.survey import Survey
from goterm.engine.network.network import Network
from goterm.engine.solver.result import Basis
from goterm.engine.solver.solver import Solver
from goterm.engine.tactics.outcome import Outcome, Reading

READINGS_KEPT = 4096
SIMULATIONS, SHUT_IN_SIMULATIONS = 30, 18
SMALL_BOARD, SMALL_BOARD_FACTOR = 13, 1.5  # the network is quicker there
FEWEST_SIMULATIONS = 2
ROOT_NODES, KO_NODES = 700, 400  # of the solver's reading: before the first move, and for a ko
ROOM_TO_SOLVE = 30  # with more empty points in play, a proof is hardly ever finished in time
DOUBTFUL, HOPELESS = 0.4, 0.1  # a ko is sought if the solver gives less, and the network more
OTHER_MOVES = 2
STRIDE = 4  # simulations between two looks at whether the caller wants to stop

_ENDINGS = {
    Life.EYES: "it makes two eyes",
    Life.ESCAPE: "it runs out into the open",
    Life.CONNECTION: "it connects to a living friend",
    Life.CAPTURE: "it captures stones that surround it",
    Life.KO: "it depends on a ko",
    Life.SEKI: "it lives in seki",
    None: "it can neither make two eyes nor get out",
}


class OwlReader:
    """Each method asks about the string at `stone`, with `position.to_play` moving first."""

    def __init__(
        self, settings: Settings, survey: Survey, solver: Solver, network: Network
    ) -> None:
        self._settings, self._survey = settings, survey
        self._solver, self._network = solver, network
        self._readings = Memo[OwlReading](READINGS_KEPT)
        self.nodes = 0  # read so far

    def read(
        self, position: Position, stone: Vertex, control: Control, effort: float = 1.0
    ) -> OwlReading:
        """`effort` scales the budgets, which are counted and not timed. Raises StoppedError."""
        position, stone = _bare(position), min(position.string(stone))

        def read() -> OwlReading:
            return self._read(Arena(self._survey, position, stone), control, effort)

        question = position, stone, effort, self._settings.disabled, self._settings.network_file
        return read() if control.observer else self._readings.get(question, read)

    def search(self, position: Position, stone: Vertex) -> Search:
        """Whichever of the two searches `read` would take its answer from."""
        arena = Arena(self._survey, _bare(position), min(position.string(stone)))
        if self._solve(arena, Control(), 1.0)[1]:
            return self._solver.search(arena.problem)
        return self._owl_search(arena, 1.0, lambda: self._solve(arena, Control(), 1.0)[0])

    def _read(self, arena: Arena, control: Control, effort: float) -> OwlReading:
        (solving, found), others, nodes = self._solve(arena, control, effort), [], 0
        if found and control.observer:
            control.finish(self._solver.search(arena.problem))
        if not found:
            search = self._owl_search(arena, effort, lambda: solving)
            control.finish(search, STRIDE)
            found, nodes = _conclusion(search, solving, effort), search.nodes
            ranked = search.tree.ranked(search.tree.root)
            others = [node.move for node in ranked if node.move not in found.line[:1]]
        nodes += solving.nodes if solving else 0
        self.nodes += nodes
        moves = tuple(filter(None, (move.vertex for move in others[:OTHER_MOVES])))
        return replace(self._told(arena, found, nodes), other_moves=moves)

    def _solve(
        self, arena: Arena, control: Control, effort: float
    ) -> tuple[Solving | None, Solution | None]:
        if "owl-solver" in self._settings.disabled:
            return None, None
        position, found = arena.position, None
        solving = Solving(arena.problem, self._settings.solver_memory, control, effort)
        room = sum(not position[point] for point in arena.problem.frame.points)
        if arena.is_enclosed and room <= ROOM_TO_SOLVE:
            seen = self._network.evaluate(position)
            found = solving.solve(likeliest(network_priors(arena, position, seen)))
        if not found:
            solving.read((), round(ROOT_NODES * effort))
        elif not arena.is_walled_in:
            found = replace(found, basis=Basis.READ)
        return solving, found

    def _owl_search(
        self, arena: Arena, effort: float, solving: Callable[[], Solving | None]
    ) -> OwlSearch:
        def start() -> OwlTree:
            return OwlTree(arena, self._network, solving(), self._settings.disabled)

        usual = SHUT_IN_SIMULATIONS if arena.is_enclosed else SIMULATIONS
        effort *= SMALL_BOARD_FACTOR if arena.position.size <= SMALL_BOARD else 1
        return OwlSearch(arena, start, max(FEWEST_SIMULATIONS, round(usual * effort)))

    def _told(self, arena: Arena, found: Solution, nodes: int) -> OwlReading:
        """With how the dragon lives."""
        outcome, line, sign = found.outcome, found.line, 1 if arena.problem.defends_first else -1
        life, prey = None, None
        if outcome in (Outcome.GOOD_KO, Outcome.BAD_KO):
            life = Life.KO
        elif found.is_seki:
            life = Life.SEKI
        elif sign * outcome > 0:
            end = self._network.evaluate(position_after(arena.position, line))
            life, prey = life_of(arena, line, end.ownership * arena.defender.sign)
        if life is Life.ESCAPE:
            outcome = Outcome(sign * Outcome.ESCAPE)
        move = line[0].vertex if line and outcome.code else None
        return OwlReading(
            Reading(outcome, move, _ENDINGS[life], nodes),
            life,
            line,
            way_out(arena, line) if life is Life.ESCAPE else (),
            prey,
            found.basis,
            life is Life.EYES and not has_two_eyes(arena) and not arena.is_enclosed,
        )


def _bare(position: Position) -> Position:
    return Position(position.size, position.points, position.to_play, position.ko)


def _conclusion(search: OwlSearch, solving: Solving | None, effort: float) -> Solution:
    tree = search.tree
    best, defends = next(tree.main_line(), tree.root), tree.sign(tree.root) > 0
    judged, read = (chance if defends else 1 - chance for chance in (best.judged, best.read))
    may_be_ko = read < DOUBTFUL and judged > HOPELESS
    if solving and may_be_ko and (ko := solving.ko(round(KO_NODES * effort))):
        return ko
    works = tree.works(best) if best is not tree.root else (tree.value(best) > 0.5) == defends
    return Solution(Outcome.WIN if works else Outcome.LOSS, search.main_line())
