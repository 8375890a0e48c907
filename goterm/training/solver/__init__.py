"""Internal. The solver teaches its own policy, on problems that it cuts out of games."""
