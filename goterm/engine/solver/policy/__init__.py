"""Internal. The small network that orders the solver's moves and guesses the cost of each proof."""
