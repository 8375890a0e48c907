"""Internal. Games and positions to and from files: SGF, diagrams, traces and pictures."""
