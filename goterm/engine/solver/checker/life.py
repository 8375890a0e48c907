"""Benson's algorithm, on as much of the board as is known."""

from goterm.engine.solver.checker.grid import Grid


def pass_alive(grid: Grid, stones: int, empty: int, known: int, immortal: int = 0) -> int:
    """Those of one side's stones that live by eyes wholly within `known`, or join `immortal`."""
    regions = [(part & empty, grid.around(part)) for part in grid.parts(known & ~stones)]
    granted = grid.reach(immortal, stones | immortal)
    strings = [(string, grid.around(string)) for string in grid.parts(stones & ~granted)]
    while True:
        alive = granted | sum(string for string, _ in strings)
        eyes = [points for points, wall in regions if points and not wall & ~alive]
        kept = [(s, rim) for s, rim in strings if sum(not eye & ~rim for eye in eyes) >= 2]
        if len(kept) == len(strings):
            return alive
        strings = kept
