"""What a proof takes for granted about the rest of the board."""

from dataclasses import dataclass

from goterm.engine.solver.checker.grid import Grid
from goterm.engine.solver.checker.life import pass_alive


@dataclass(frozen=True)
class Frame:
    in_play: int
    attacker_outside: int  # only the points next to those in play
    defender_outside: int
    exits: int

    def takes_nothing_for_granted(self, grid: Grid, attackers: int, defenders: int) -> bool:
        """Whether these, the real stones of the whole board, make the frame true."""
        empty, out_of_play = grid.all & ~(attackers | defenders), grid.all & ~self.in_play
        sides = (self.attacker_outside, attackers), (self.defender_outside, defenders)
        return not self.exits and not any(
            outside & ~pass_alive(grid, stones, empty, out_of_play) for outside, stones in sides
        )
