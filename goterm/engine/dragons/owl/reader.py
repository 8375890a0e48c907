"""One reading of a dragon, with one side to move: the solver's if it can finish, or else owl's."""

from goterm.basics.memo import Memo
from goterm.basics.position import Position
from goterm.basics.search import Control, Search
from goterm.basics.settings import Settings
from goterm.basics.vertex import Vertex
from goterm.engine.dragons.owl.enclosed import Solution, solve_enclosed
from goterm.engine.dragons.owl.result import OwlReading
from goterm.engine.dragons.owl.search import BUDGET, OwlModels, OwlSearch
from goterm.engine.dragons.owl.surroundings import Surroundings
from goterm.engine.dragons.survey import Survey
from goterm.engine.network.network import Network
from goterm.engine.playout.weights import load_policy
from goterm.engine.solver.solver import Solver

READINGS_KEPT = 4096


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
        position = Position(position.size, position.points, position.to_play, position.ko)
        settings, stone = self._settings, min(position.string(stone))

        def read() -> OwlReading:
            surroundings = self.surroundings(position, stone)
            search = self._owl_search(position, surroundings, effort)
            solution = self._solve(position, surroundings, control, effort)
            if solution and control.observer:
                control.finish(solution.search())
            found = search.answer_from(solution) if solution else search.answer(control)
            self.nodes += found.reading.nodes
            return found

        tools = settings.disabled, settings.network_file, settings.patterns_file
        question = position, stone, effort, tools
        return read() if control.observer else self._readings.get(question, read)

    def search(self, position: Position, stone: Vertex) -> Search:
        """Whichever of the two searches `read` would take its answer from."""
        surroundings = self.surroundings(position, stone)
        solution = self._solve(position, surroundings, Control(), 1.0)
        return solution.search() if solution else self._owl_search(position, surroundings, 1.0)

    def surroundings(self, position: Position, stone: Vertex) -> Surroundings:
        survey, target = self._survey, position.string(stone)
        grouping, dragon = survey.grouping(position), survey.dragon_at(position, stone)
        return Surroundings(position, grouping, dragon, target, survey.ownership(position))

    def _solve(
        self, position: Position, surroundings: Surroundings, control: Control, effort: float
    ) -> Solution | None:
        if "owl-solver" in self._settings.disabled:
            return None
        return solve_enclosed(self._solver, position, surroundings, control, effort)

    def _owl_search(
        self, position: Position, surroundings: Surroundings, effort: float
    ) -> OwlSearch:
        dragon = self._survey.dragon_at(position, min(surroundings.target))
        policy = load_policy(self._settings.patterns_file)
        aim = "Life" if position.to_play is dragon.colour else "Death"
        title = f"{aim} of {dragon}, with {position.to_play} to play"
        models = OwlModels(self._network.weights, policy, self._settings.disabled)
        return OwlSearch(title, position, surroundings, models, max(1, round(BUDGET * effort)))
